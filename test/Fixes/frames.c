// Over-aligned frames, and leaf functions beside reserved registers.
// RUN: %{levels} "%s" | FileCheck "%s" --match-full-lines
// RUN: %{levels} "%s" -ffixed-l0 -ffixed-l7 -ffixed-g1 -fPIC \
// RUN:   | FileCheck "%s" --match-full-lines
// RUN: %{levels} "%s" -ffixed-l1 | FileCheck "%s" --match-full-lines

#include "Inputs/Opaque.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/// Fills an object, and returns by how much it is misaligned.
OPAQUE int fill(void *object, int size, int alignment) {
  memset(object, size, size);
  return (int)((uintptr_t)object % alignment);
}
OPAQUE int eight(int a, int b, int c, int d, int e, int f, int g, int h) {
  return a + b + c + d + e + f + g + h;
}

OPAQUE int page(void) {
  _Alignas(8192) char bytes[16];
  int off = fill(bytes, 16, 8192);
  return off + bytes[15];
}

jmp_buf back;
OPAQUE void leave(void) { longjmp(back, 1); }

_Thread_local int step = 1;
OPAQUE int mixed(int n) {
  _Alignas(64) char fixed[5];
  volatile int sum = fill(fixed, 5, 64);
  for (int i = 0; i != 3; i += step) {
    _Alignas(32) char varying[n + i];
    char plain[n];
    sum += fill(varying, n + i, 32) + fill(plain, n, 8);
    sum += eight(0, 0, 0, 0, 0, 0, varying[0], varying[n + i - 1]) + plain[0];
  }
  if (setjmp(back) == 0) {
    // This overwrites the registers that setjmp left on the stack.
    fill(__builtin_alloca(n * 20), n * 20, 8);
    leave();
  }
  return sum + fixed[0] + fixed[4];
}

OPAQUE int onlyAlloca(int n) {
  return fill(__builtin_alloca_with_align(n, 8 * 256), n, 256);
}

volatile int v[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
#define TEN(M) M(0) M(1) M(2) M(3) M(4) M(5) M(6) M(7) M(8) M(9)
#define LOAD(i) int x##i = v[i];
#define STORE(i) v[i] = x##i;
#define MIRROR(i) v[11 - (i)] = x##i;
OPAQUE void reverse(void){TEN(LOAD) LOAD(10) LOAD(11) TEN(MIRROR) MIRROR(10)
                              MIRROR(11)} OPAQUE void keep(void) {
  TEN(LOAD)
  reverse();
  TEN(STORE)
}

int main(void) {
  printf("%d %d %d\n", page(), mixed(10), onlyAlloca(3));
  // CHECK: 16 106 0

  keep();
  for (int i = 0; i != 12; ++i)
    printf("%d,", v[i]);
  // CHECK-NEXT: 1,2,3,4,5,6,7,8,9,10,2,1,
}
