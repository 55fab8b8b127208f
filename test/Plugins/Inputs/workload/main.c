// Runs one permi a thousand times.
#include <stdio.h>

__attribute__((noinline)) unsigned mix(unsigned A, unsigned B, unsigned C) {
  return A * 3 + (B ^ C);
}

__attribute__((noinline)) unsigned turn(unsigned A, unsigned B, unsigned C) {
  return mix(B, C, A);
}

int main(void) {
  unsigned Sum = 0;
  for (unsigned I = 0; I != 1000; ++I)
    Sum = turn(Sum, I, Sum >> 3);
  printf("%u\n", Sum);
}
