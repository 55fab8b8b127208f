// Inline assembly and register variables.
// RUN: %{levels} "%s" | FileCheck "%s" --match-full-lines

#include "Inputs/Opaque.h"
#include <stdio.h>

unsigned rounds;
OPAQUE unsigned repeat(unsigned a, unsigned b, unsigned n) {
  do {
    __asm__("addcc %0, %1, %0\n addx %0, 0, %0" : "+r"(a) : "r"(b) : "cc");
    rounds++;
  } while (--n);
  return a;
}
OPAQUE unsigned choose(unsigned a, unsigned b, int n) {
#ifndef __clang_analyzer__ // The linter is stock clang, and lacks this name.
  __asm__("addcc %0, %1, %0\n addx %0, 0, %0" : "+r"(a) : "r"(b) : "icc");
#endif
  return n < 1 ? a : a * 2;
}

OPAQUE int far(void) {
  int words[3000];
  int a;
  int b;
  words[0] = 1;
  words[1] = 20;
  __asm__("ld %2, %0\n ld %3, %1"
          : "=&r"(a), "=&r"(b)
          : "m"(words[0]), "m"(words[1]));
  return a + b;
}

// The address of a far local is computed after %g1 is loaded.
OPAQUE int inScratch(void) {
  int words[3000];
  words[0] = 300;
  register int number __asm__("g1") = 21;
  register int *address __asm__("o0") = words;
  int sum;
  __asm__("ld [%2], %0\n add %0, %1, %0"
          : "=&r"(sum)
          : "r"(number), "r"(address)
          : "memory");
  return sum;
}

register int counter __asm__("%g6");
register unsigned stack __asm__("sp");
OPAQUE void bump(void) { counter += 3; }
OPAQUE int change(void) {
  int old = counter;
  bump();
  return counter - old;
}

int main(void) {
  printf("%u %u\n", repeat(0, 1, 4), choose(1, 1, 0));
  // CHECK: 4 2

  printf("%d %d\n", far(), inScratch());
  // CHECK-NEXT: 21 321

  int high;
  __asm__("sethi %%hi(%1), %0\n add %r2, %0, %0"
          : "=r"(high)
          : "K"(0x40000), "rJ"(0));
  printf("%x\n", high);
  // CHECK-NEXT: 40000

  printf("%d %u\n", change(), stack % 8);
  // CHECK-NEXT: 3 0
}
