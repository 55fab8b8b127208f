// A variable that does not change after setjmp keeps its value, even where
// clang does not know setjmp by its name, and after the frame has grown.
//
// RUN: %{both}
// REDEFINE: %{flags} = -ffreestanding
// RUN: %{both}
// REDEFINE: %{flags} = -fno-builtin -Os
// RUN: %{both}
// RUN: perm-sim --check --interrupt-every 23 "%t"

#include "Inputs/Check.h"
#include <setjmp.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

static jmp_buf Place;
volatile int Seed = 1000, Sink;

NOINLINE static int get(int N) { return Seed + N; }

NOINLINE static void jump(int Depth, int A, int B, int C, int D) {
  if (Depth)
    jump(Depth - 1, B, C, D, A);
  Sink = A + B + C + D;
  if (Seed)
    longjmp(Place, 0);
}

NOINLINE static int keep(int Depth) {
  int Kept = get(7);
  if (setjmp(Place))
    return Kept;
  int A = get(1), B = get(2), C = get(3), D = get(4);
  jump(Depth, A, B, C, D);
  return 0;
}

NOINLINE static int keepAndGrow(int Depth) {
  int Kept = get(7);
  if (setjmp(Place) == 1)
    return Kept;
  int Size = get(0);
  char *volatile Bytes = __builtin_alloca(Size);
  memset(Bytes, 0xff, Size);
  jump(Depth, 1, 2, 3, 4);
  return 0;
}

int main(void) {
  for (int Depth = 0; Depth != 12; ++Depth)
    CHECK(keep(Depth) == 1007 && keepAndGrow(Depth) == 1007);
  return 0;
}
