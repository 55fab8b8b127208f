//===- Gamma.c - tgamma, before errno is set ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// newlib's is exp(lgamma(x)), which loses up to ten bits, is not exact for a
// factorial, and has no NaN. That formula is good between 1 and 2, and the rule
// G(x + 1) = x * G(x) leads from there to everywhere else.
//
//===----------------------------------------------------------------------===//

#include <math.h>

double __ieee754_exp(double X);
double __ieee754_lgamma_r(double X, int *Sign);

/// Past these, the result has overflowed or is zero.
enum { Highest = 172, Lowest = -190 };

double __ieee754_tgamma(double X) {
  double Whole = floor(X);
  if (X == 0)
    return 1 / X;
  if (isnan(X) || (X < 0 && X == Whole))
    return NAN;
  if (X > Highest)
    return INFINITY;
  if (X < Lowest)
    return floor(Whole / 2) == Whole / 2 ? 0.0 : -0.0;

  int Sign;
  double Result = __ieee754_exp(__ieee754_lgamma_r(X - Whole + 1, &Sign));
  for (int I = (int)Whole - 1; I > 0; --I)
    Result *= X - I;
  for (int I = -(int)Whole; I >= 0; --I)
    Result /= X + I;
  return Result;
}

float __ieee754_tgammaf(float X) { return (float)__ieee754_tgamma(X); }
