//===- ComplexDivide.c - Division of complex numbers ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   (A + Bi) / (C + Di) = ((AC + BD) + (BC - AD)i) / (CC + DD)
//
// compiler-rt scales the divisor as a whole, so a product can still overflow or
// vanish, and a part of the quotient with it. Here each factor has its own
// scale.
//
//===----------------------------------------------------------------------===//

#include <stdbool.h>

/// compiler-rt's routine, which knows the rules for infinities and zeros.
_Complex double __perm_divdc3(double A, double B, double C, double D);

static const double Unit = 0x1p256, Limit = 0x1p128;

/// The number Value * Unit^Power.
struct Scaled {
  double Value;
  int Power;
};

/// Leaves a Value from 1 / Limit to Limit, or zero.
static struct Scaled split(double X) {
  int Power = 0;
  for (; __builtin_fabs(X) > Limit; ++Power)
    X *= 1 / Unit;
  for (; X != 0 && __builtin_fabs(X) < 1 / Limit; --Power)
    X *= Unit;
  return (struct Scaled){X, Power};
}

static double join(double Value, int Power) {
  for (; Power > 0; --Power)
    Value *= Unit;
  for (; Power < 0; ++Power)
    Value *= 1 / Unit;
  return Value;
}

/// W * X + Y * Z, in the scale of the larger product.
static struct Scaled dot(struct Scaled W, struct Scaled X, struct Scaled Y,
                         struct Scaled Z) {
  struct Scaled P = {W.Value * X.Value, W.Power + X.Power};
  struct Scaled Q = {Y.Value * Z.Value, Y.Power + Z.Power};
  bool FirstLeads = Q.Value == 0 || (P.Value != 0 && P.Power > Q.Power);
  int Power = FirstLeads ? P.Power : Q.Power;
  return (struct Scaled){
      join(P.Value, P.Power - Power) + join(Q.Value, Q.Power - Power), Power};
}

__attribute__((weak)) _Complex double __divdc3(double A, double B, double C,
                                               double D) {
  if (!__builtin_isfinite(A) || !__builtin_isfinite(B) ||
      !__builtin_isfinite(C) || !__builtin_isfinite(D) || (C == 0 && D == 0))
    return __perm_divdc3(A, B, C, D);
  struct Scaled SA = split(A), SB = split(B), SC = split(C), SD = split(D);
  struct Scaled Real = dot(SA, SC, SB, SD), Norm = dot(SC, SC, SD, SD);
  SA.Value = -SA.Value;
  struct Scaled Imaginary = dot(SB, SC, SA, SD);
  return __builtin_complex(
      join(Real.Value / Norm.Value, Real.Power - Norm.Power),
      join(Imaginary.Value / Norm.Value, Imaginary.Power - Norm.Power));
}

/// A double holds any product of two floats.
__attribute__((weak)) _Complex float __divsc3(float A, float B, float C,
                                              float D) {
  return __perm_divdc3(A, B, C, D);
}
