//===- Builtins.c - Runs a test of the torture suite's builtins folder ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

void runTest(void) __asm__("main_test");

/// While this is set, a test's library aborts at a call that GCC would fold.
int Armed __asm__("inside_main");

int main(void) {
  runTest();
  return 0;
}
