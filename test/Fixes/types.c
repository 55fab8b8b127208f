// Vectors and wide integers.
// RUN: %{levels} -std=c23 "%s" | FileCheck "%s" --match-full-lines

#include "Inputs/Opaque.h"
#include <stdio.h>

typedef short Shorts __attribute__((vector_size(4)));
typedef int Ints __attribute__((vector_size(8)));

OPAQUE int element(Shorts a, Shorts b, int index) { return (a + b)[index]; }
OPAQUE Ints less(Ints a, Ints b) { return (a < b) & 1; }
OPAQUE Ints mask(Ints a, Ints b) { return a < b; }

// At -Os, this becomes a loop over vectors with a mask for the last one.
OPAQUE void count(char *bytes) {
  for (int i = 0; i < 11; i++)
    bytes[i] = (char)(i ^ 88);
}

OPAQUE double third(_BitInt(100) x) {
  _BitInt(100) whole = x / 3;
  return (double)whole;
}

int main(void) {
  printf("%d\n", element((Shorts){1, 2}, (Shorts){10, 20}, 1));
  // CHECK: 22

  Ints a = {1, 5};
  Ints b = {2, 5};
  printf("%d %d %d\n", less(a, b)[0], less(a, b)[1], mask(a, b)[0]);
  // CHECK-NEXT: 1 0 -1

  char bytes[12] = "";
  count(bytes);
  puts(bytes);
  // CHECK-NEXT: XYZ[\]^_PQR

  printf("%.0f\n", third((_BitInt(100))3 << 70));
  // CHECK-NEXT: 1180591620717411303424
}
