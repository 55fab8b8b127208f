// Tail calls, struct returns and wide returns.
// RUN: %{levels} "%s" | FileCheck "%s" --match-full-lines
// RUN: %{levels} "%s" -fPIC | FileCheck "%s" --match-full-lines

#include "Inputs/Opaque.h"
#include <stdarg.h>
#include <stdio.h>

struct Point {
  int x, y;
};
volatile int calls;

OPAQUE void unlock(void) { calls++; }
OPAQUE struct Point get(int x) {
  struct Point p = {x, x + 1};
  unlock();
  return p;
}

typedef int Wide __attribute__((vector_size(32)));
OPAQUE Wide ramp(int a) { return (Wide){a, 1, 2, 3, 4, 5, 6, a + 7}; }

// Enough values to put the last one in %o7.
volatile int v[23];
// clang-format off
#define ALL(M) \
  M(0) M(1) M(2) M(3) M(4) M(5) M(6) M(7) M(8) M(9) M(10) M(11) M(12) M(13) \
  M(14) M(15) M(16) M(17) M(18) M(19) M(20) M(21)
// clang-format on
#define LOAD(i) int x##i = v[i];
#define STORE(i) v[i] = x##i;
OPAQUE int sink(int a, int b) { return (a * 3) + b; }
OPAQUE int crowded(void) {
  ALL(LOAD)
  int last = v[22];
  ALL(STORE)
  return sink(x0, last + 7);
}

// As ordinary calls, these would overflow the stack.
OPAQUE double pong(int n, int a, int b, int c, int d, double e, double f,
                   int g);
OPAQUE double ping(int n, int a, int b, int c, int d, double e, double f,
                   int g) {
  if (n == 0)
    return (a * 1000) + (g * 100) + (e * 10) + f;
  __attribute__((musttail)) return pong(n - 1, g, b, c, d, f, e, a);
}
double pong(int n, int a, int b, int c, int d, double e, double f, int g) {
  __attribute__((musttail)) return ping(n, a, c, d, b, e, f, g);
}

typedef float Reals __attribute__((vector_size(8)));
OPAQUE float second(int n, ...) {
  va_list list;
  va_start(list, n);
  Reals reals = va_arg(list, Reals);
  va_end(list);
  return reals[1];
}

int main(void) {
  struct Point p = get(4);
  printf("%d %d %d\n", p.x, p.y, calls);
  // CHECK: 4 5 1

  Wide wide = ramp(10);
  printf("%d %d\n", wide[0], wide[7]);
  // CHECK-NEXT: 10 17

  v[0] = 1;
  v[22] = 100;
  printf("%d\n", crowded());
  // CHECK-NEXT: 110

  printf("%g\n", ping(50001, 1, 0, 0, 0, 3, 4, 2));
  // CHECK-NEXT: 2143

  printf("%g\n", second(1, (Reals){1, 2}));
  // CHECK-NEXT: 2
}
