//===- Duktape.c - A large program that needs no input --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "duktape.c" // NOLINT(bugprone-suspicious-include)

static const char Script[] =
    "var out = [], seed = 1;"
    "function random() { return seed = seed * 16807 % 2147483647; }"
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }"
    "out.push(fib(15));"
    "var words = [];"
    "while (words.length < 150) words.push(random().toString(36));"
    "var text = words.sort().join(' ');"
    "out.push(text.replace(/([a-f]+)(\\d)/g, '$2<$1>').toUpperCase());"
    "var table = {};"
    "words.forEach(function (w, i) {"
    "  table[w[1]] = [Math.sqrt(i), Math.sin(i)]; });"
    "out.push(JSON.stringify(JSON.parse(JSON.stringify(table)), null, 1));"
    "try { null.x; } catch (e) { out.push(e.name); }"
    "out.push(new Date(1e12).toISOString(), eval('(0.1 + 0.2).toFixed(18)'));"
    "out.join('\\n');";

int main(void) {
  duk_context *Context = duk_create_heap_default();
  int Status = duk_peval_string(Context, Script);
  puts(duk_safe_to_string(Context, -1));
  duk_destroy_heap(Context);
  return Status;
}
