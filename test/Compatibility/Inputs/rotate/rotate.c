// Prints a number that a permi5 and a permi23 help to compute.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <unistd.h>

#define KEEP __attribute__((noinline))

KEEP int weigh(int a, int b, int c, int d, int e) {
  return a + 2 * b + 3 * c + 5 * d + 7 * e;
}
KEEP int cycle(int a, int b, int c, int d, int e) {
  return weigh(b, c, d, e, a);
}
KEEP int swaps(int a, int b, int c, int d, int e) {
  return weigh(b, a, d, e, c);
}

int main(void) {
  unsigned sum = 0;
  for (int i = 0; i != 100; ++i)
    sum += cycle(i, 1, 2, 3, 4) + swaps(5, i, 6, 7, i);

  char text[] = "000000\n";
  for (char *digit = text + 5; sum != 0; sum /= 10)
    *digit-- += sum % 10;
  return write(1, text, 7) != 7;
}
