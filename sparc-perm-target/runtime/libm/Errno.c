//===- Errno.c - libm's functions that can fail ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// <math.h> promises errno. newlib's own wrappers set it for some functions
// only, and not always as C asks, so these stand in for them, with one rule:
//
//   a NaN that no argument brought                      EDOM
//   an infinity from finite arguments (overflow, pole)  ERANGE
//   a zero in place of a result that is not (underflow) ERANGE
//
// The file is compiled for double and, with FOR_FLOAT, for float. Each function
// is weak, since a program may have its own version of one and use the others.
//
//===----------------------------------------------------------------------===//

#include <errno.h>
#include <math.h>
#include <stdbool.h>

#ifdef FOR_FLOAT
typedef float Real;
#define NAME(Name, Tail) Name##f##Tail
#define BARE(Name, Tail) __ieee754_##Name##f##Tail
#else
typedef double Real;
#define NAME(Name, Tail) Name##Tail
#define BARE(Name, Tail) __ieee754_##Name##Tail
#endif

/// Whether \p Result is neither zero, subnormal, infinite nor a NaN.
static bool isOrdinary(Real Result) { return __builtin_isnormal(Result); }

/// Sets errno for \p Result of the arguments \p X and \p Y. \p NeverZero says
/// that the exact result for these is not zero, if they are finite.
static Real report(Real Result, Real X, Real Y, bool NeverZero) {
  if (isnan(Result) && !isnan(X) && !isnan(Y))
    errno = EDOM;
  if (isfinite(X) && isfinite(Y) &&
      (isinf(Result) || (Result == 0 && NeverZero)))
    errno = ERANGE;
  return Result;
}

// NOLINTBEGIN(bugprone-macro-parentheses): Parameters and Arguments are lists.
#define WRAP(Name, Tail, Parameters, Arguments, Second, NeverZero)             \
  Real BARE(Name, Tail) Parameters;                                            \
  __attribute__((weak)) Real NAME(Name, Tail) Parameters {                     \
    Real Result = BARE(Name, Tail) Arguments;                                  \
    return isOrdinary(Result) ? Result : report(Result, X, Second, NeverZero); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define UNARY(Name, NeverZero) WRAP(Name, , (Real X), (X), 0, NeverZero)
#define BINARY(Name, NeverZero)                                                \
  WRAP(Name, , (Real X, Real Y), (X, Y), Y, NeverZero)

UNARY(acos, false)
UNARY(acosh, false)
UNARY(asin, false)
UNARY(atanh, false)
UNARY(cos, false)
UNARY(cosh, false)
UNARY(erf, false)
UNARY(erfc, true)
UNARY(exp, true)
UNARY(expm1, false)
UNARY(j0, false)
UNARY(j1, X != 0)
UNARY(log, false)
UNARY(log10, false)
UNARY(log1p, false)
UNARY(logb, false)
UNARY(sin, false)
UNARY(sinh, false)
UNARY(sqrt, false)
UNARY(tan, false)
UNARY(tgamma, true)
UNARY(y0, false)
UNARY(y1, false)
BINARY(atan2, X != 0)
BINARY(fdim, false)
BINARY(fmod, false)
BINARY(hypot, false)
#ifndef FOR_FLOAT // powf sets errno by itself.
BINARY(pow, X != 0)
#endif
BINARY(remainder, false)
BINARY(scalb, X != 0)
WRAP(jn, , (int N, Real X), (N, X), 0, X != 0)
WRAP(yn, , (int N, Real X), (N, X), 0, false)
WRAP(lgamma, _r, (Real X, int *Sign), (X, Sign), 0, false)
WRAP(remquo, , (Real X, Real Y, int *Quotient), (X, Y, Quotient), Y, false)
WRAP(scalbn, , (Real X, int N), (X, N), 0, X != 0)

__attribute__((weak)) Real NAME(scalbln, )(Real X, long N) {
  return NAME(scalbn, )(X, N);
}

__attribute__((weak)) Real NAME(lgamma, )(Real X) {
  return NAME(lgamma, _r)(X, &signgam);
}

// Old names of lgamma.
__attribute__((weak)) Real NAME(gamma, )(Real X) { return NAME(lgamma, )(X); }
__attribute__((weak)) Real NAME(gamma, _r)(Real X, int *Sign) {
  return NAME(lgamma, _r)(X, Sign);
}

int BARE(ilogb, )(Real X);
__attribute__((weak)) int NAME(ilogb, )(Real X) {
  if (X == 0 || !isfinite(X))
    errno = EDOM;
  return BARE(ilogb, )(X);
}

Real BARE(nextafter, )(Real X, Real Y);
static Real stepToward(Real X, double Y) {
  if (isnan(X) || isnan(Y))
    return (Real)(X + Y);
  if (X == Y)
    return (Real)Y;
  Real Result = BARE(nextafter, )(X, X < Y ? INFINITY : -INFINITY);
  if (X != 0 && !isOrdinary(Result))
    errno = ERANGE;
  return Result;
}
__attribute__((weak)) Real NAME(nextafter, )(Real X, Real Y) {
  return stepToward(X, Y);
}
__attribute__((weak)) Real NAME(nexttoward, )(Real X, long double Y) {
  return stepToward(X, (double)Y);
}
