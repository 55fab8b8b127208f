// Tail calls that only C++ can ask for.
// RUN: %{levels} -fno-rtti -fno-exceptions "%s" | FileCheck "%s" --match-full-lines

#include "Inputs/Opaque.h"
#include <stdarg.h>
#include <stdio.h>

inline void *operator new(size_t, void *Place) noexcept { return Place; }

struct Point {
  int X, Y;
};
OPAQUE Point make(int X) { return {X, X + 1}; }
OPAQUE Point replace(Point *Slot, int X) {
  Point Old = *Slot;
  new (Slot) Point(make(X));
  return Old;
}

// A call through Second reaches Both::sum by a variadic thunk.
struct First {
  virtual void other() {}
};
struct Second {
  virtual int sum(int Count, ...) = 0;
};
struct Both : First, Second {
  int Start = 100;
  OPAQUE int sum(int Count, ...) override;
};
int Both::sum(int Count, ...) {
  va_list List;
  va_start(List, Count);
  int Sum = Start;
  while (Count-- != 0)
    Sum += va_arg(List, int);
  va_end(List);
  return Sum;
}
OPAQUE int sumThrough(Second &Base) { return Base.sum(7, 1, 2, 3, 4, 5, 6, 7); }

int main() {
  Point Current = {1, 2};
  Point Old = replace(&Current, 10);
  printf("old %d %d, new %d %d\n", Old.X, Old.Y, Current.X, Current.Y);
  // CHECK: old 1 2, new 10 11

  Both Object;
  printf("%d\n", sumThrough(Object));
  // CHECK-NEXT: 128
}
