// A program for the debugger. With an argument it makes a misaligned load.

#include <stdio.h>

int Total;

__attribute__((noinline)) int combine(int High, int Middle, int Low) {
  Total += High;
  return High * 100 + Middle * 10 + Low;
}

// The variables change places with a permi.
__attribute__((noinline)) int rotate(int First, int Second, int Third) {
  int Result;
#pragma clang loop unroll(disable)
  while ((Result = combine(First, Second, Third)) < 300) {
    int Oldest = First;
    First = Second;
    Second = Third;
    Third = Oldest;
  }
  return Result + First - Second - Third;
}

// Deep enough that some frames are on the stack and others still in windows.
__attribute__((noinline)) int descend(int Depth) {
  volatile int One = 1, Two = 2, Three = 3;
  if (Depth == 0)
    return rotate(One, Two, Three) + One - 1;
  return descend(Depth - 1) + One - 1;
}

int main(int Argc, char **Argv) {
  if (Argc > 1)
    return *(volatile int *)(Argv[1] - (unsigned long)Argv[1] % 4 + 1) * 3;
  int Result = descend(11);
  printf("result %d, total %d\n", Result, Total);
  return 5;
}
