// The registers that frame code sets aside are not ours, and the flags that
// inline assembly clobbers stay clobbered. The naive coalescer takes any
// register that is offered.
//
// RUN: clang -O2 -mperm -ffixed-g1 -emit-llvm -S "%s" -o "%t.ll"
// DEFINE: %{run} = -filetype=obj -o "%t.o" \
// DEFINE:   && clang -mperm "%t.o" -o "%t" \
// DEFINE:   && perm-sim --check --interrupt-every=97 "%t" | FileCheck "%s"
// DEFINE: %{naive} = -perm-regalloc=naive -perm-keep-cheaper=false
// RUN: %{llc} "%t.ll" %{run}
// RUN: %{llc} "%t.ll" %{naive} %{run}
// RUN: %{llc} "%t.ll" %{naive} -perm-lowering=moves %{run}
//
// The same holds for a function that has been through MIR.
// RUN: llc -stop-before=perm-assign "%t.ll" -o "%t.mir"
// RUN: %{llc} -start-before=perm-assign "%t.mir" %{naive} %{run}
//
// CHECK: 2121 0 1221 5 4

#include <stdint.h>
#include <stdio.h>

// Weak, so that the optimizer knows nothing about a callee.
#define OPAQUE __attribute__((weak))

static unsigned misalignment;
static volatile unsigned turns_taken;

OPAQUE int digits(int a, int b, int c, int d) {
  return ((a * 10 + b) * 10 + c) * 10 + d;
}

OPAQUE void put(int *where, int value, unsigned alignment) {
  misalignment += (uintptr_t)where % alignment;
  *where = value;
}

// Needs a base register.
OPAQUE int aligned(int size, int a, int b) {
  _Alignas(8192) int fixed;
  int dynamic[size];
  put(&fixed, b, 8192);
  put(&dynamic[size - 1], a, 4);
  return digits(fixed, dynamic[size - 1], b, a);
}

// Needs a scratch register other than %g1.
OPAQUE int large(int a, int b) {
  volatile int words[3000];
  words[0] = a;
  words[2999] = b;
  return digits(words[0], b, words[2999], a);
}

OPAQUE int flags(int a, int b, int turns) {
  do {
    __asm__("addcc %0, %1, %0" : "+r"(a) : "r"(b) : "cc");
    ++turns_taken;
  } while (--turns);
  return a;
}

int main(void) {
  int first = aligned(10, 1, 2);
  int sum = flags(1, 1, 4);
  printf("%d %u %d %d %u\n", first, misalignment, large(1, 2), sum,
         turns_taken);
}
