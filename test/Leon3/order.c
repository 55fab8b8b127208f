// A function moves next to the one that calls it in a loop.
// RUN: %{tuned} | grep -E '^[a-z]+:' | FileCheck "%s"
// RUN: %{tuned} -mllvm -leon3-without=order | grep -E '^[a-z]+:' \
// RUN:   | FileCheck "%s" --check-prefix=WITHOUT
// CHECK: {{step|loop}}:
// CHECK-NEXT: {{step|loop}}:
// WITHOUT: step:
// WITHOUT-NEXT: other:

volatile int Port;
__attribute__((noinline)) void step(void) { Port = 1; }
#define FOUR(Statement) Statement Statement Statement Statement
void other(void) { FOUR(FOUR(FOUR(FOUR(FOUR((void)Port;))))) }
void loop(int Count) {
  while (Count--)
    step();
}
