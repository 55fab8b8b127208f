// libm agrees with the host's on errno, on special values, and on ordinary
// ones: exactly where C asks for that, and otherwise to a few units in the last
// place.
//
// REDEFINE: %{flags} = -fno-builtin
// REDEFINE: %{input} = %t.judge
// RUN: "%{stock}/clang" -O1 -fno-builtin "%s" -lm -o "%t.host"
// RUN: "%t.host" > "%t.judge"
// RUN: %{both}
//
// The comparison sees an fma that is not fused, and a log that sets no errno.
// RUN: clang -O2 -fno-builtin -ffp-contract=off -DPLANTED "%s" -o "%t"
// RUN: not perm-sim --fast "%t" < "%t.judge" 2> "%t.planted"
// RUN: grep '^fma(' "%t.planted" && grep '^log(' "%t.planted"

#define _GNU_SOURCE
#pragma clang diagnostic ignored "-Wabsolute-value"
#include "Inputs/Judge.h"
#include <float.h>
#include <limits.h>
#include <math.h>

#ifdef PLANTED
double __ieee754_log(double);
#define fma(X, Y, Z) ((X) * (Y) + (Z))
#define log(X) __ieee754_log(X)
#endif

/// How far a result may be from the host's, in units in the last place. Near a
/// zero of a Bessel function or of lgamma, only the absolute error is small.
enum Tolerance { Exact = 0, Close = 4, Loose = 64, Absolute = -1 };

static double X, Y, Z;
static int N;

static bool isNear(double Value, double Right, bool IsFloat, int Tolerance) {
  if (isnan(Value) || isnan(Right))
    return isnan(Value) && isnan(Right);
  if (Tolerance == Exact || isinf(Value) || isinf(Right) ||
      (Value == 0 && Right == 0))
    return bitsOf(Value) == bitsOf(Right);
  double Scale = fabs(Right) + (IsFloat ? FLT_MIN : DBL_MIN);
  if (Tolerance == Absolute) {
    Scale += 1;
    Tolerance = Loose;
  }
  return fabs(Value - Right) / Scale <=
         Tolerance * (IsFloat ? FLT_EPSILON : DBL_EPSILON);
}

/// C lets a subnormal result set errno or not. And glibc sets none in fma, logb
/// and remquo, where ours follows the rule that <math.h> promises.
static bool errnoFits(const char *Name, double Value, double Right, int Error,
                      int RightError, bool IsFloat) {
  if (Error == RightError)
    return true;
  if (fabs(Value) < (IsFloat ? FLT_MIN : DBL_MIN) && (Value != 0 || Right != 0))
    return Error + RightError == ERANGE;
  bool HostIsSilent = !strncmp(Name, "fma", 3) || !strncmp(Name, "logb", 4) ||
                      !strncmp(Name, "remquo", 6);
  return HostIsSilent && Error == (isnan(Value) ? EDOM : ERANGE) &&
         (!isfinite(Value) || fabs(Value) <= FLT_MIN);
}

static void compare(const char *Name, double Value, bool IsFloat,
                    int Tolerance) {
  int Error = errno, RightError = (int)judged(Error);
  double Right = doubleOf(judged(bitsOf(Value)));
  if (!isNear(Value, Right, IsFloat, Tolerance) ||
      !errnoFits(Name, Value, Right, Error, RightError, IsFloat))
    DIFFERS("%s(%a, %a, %a, %d): %a, errno %d, not %a, %d\n", Name, X, Y, Z, N,
            Value, Error, Right, RightError);
}

#define TRY(Name, Tolerance, ...)                                              \
  (errno = 0, compare(#Name, Name(__VA_ARGS__), false, Tolerance), errno = 0,  \
   compare(#Name "f", Name##f(__VA_ARGS__), true, Tolerance))
#define TRY_LONG(Name, Tolerance, ...)                                         \
  (errno = 0, compare(#Name "l", LONG(Name)(__VA_ARGS__), false, Tolerance))
#ifdef __sparc__
#define LONG(Name) Name##l
#else
#define LONG(Name) Name // The host's long double is wider.
#endif
#define ALL(...) (TRY(__VA_ARGS__), TRY_LONG(__VA_ARGS__))

// clang-format off
static void unary(void) {
  ALL(acos, Close, X); ALL(acosh, Close, X); ALL(asin, Close, X);
  ALL(asinh, Close, X); ALL(atan, Close, X); ALL(atanh, Close, X);
  ALL(cbrt, Close, X); ALL(cos, Close, X); ALL(cosh, Close, X);
  ALL(erf, Close, X); ALL(erfc, Loose, X); ALL(exp, Close, X);
  ALL(exp2, Close, X); TRY(exp10, Close, X); ALL(expm1, Close, X);
  ALL(log, Close, X); ALL(log10, Close, X); ALL(log1p, Close, X);
  ALL(log2, Close, X); ALL(sin, Close, X); ALL(sinh, Close, X);
  ALL(tan, Close, X); ALL(tanh, Close, X); ALL(tgamma, Loose, X);
  ALL(lgamma, Absolute, X); TRY(gamma, Absolute, X);
  TRY(j0, Absolute, X); TRY(j1, Absolute, X); TRY(y0, Absolute, X);
  TRY(y1, Absolute, X); TRY(jn, Absolute, 3, X); TRY(yn, Absolute, 3, X);
  ALL(ceil, Exact, X); ALL(floor, Exact, X); ALL(trunc, Exact, X);
  ALL(round, Exact, X); ALL(rint, Exact, X); ALL(nearbyint, Exact, X);
  ALL(sqrt, Exact, X); ALL(logb, Exact, X); ALL(fabs, Exact, X);
  ALL(ldexp, Exact, X, N); ALL(scalbn, Exact, X, N); ALL(scalbln, Exact, X, N);
  int Exponent;
  ALL(frexp, Exact, X, &Exponent);
  if (isfinite((float)X) && (float)X != 0) {
    ALL(ilogb, Exact, X);
    compare("frexp's exponent", Exponent, false, Exact);
  }
  if (fabs(X) < 2147483000) {
    ALL(lrint, Exact, X); ALL(lround, Exact, X);
  }
  if (fabs(X) < 9e18) {
    ALL(llrint, Exact, X); ALL(llround, Exact, X);
  }
  double Whole;
  float WholeFloat;
  errno = 0;
  compare("modf", modf(X, &Whole), false, Exact);
  compare("modf's whole part", Whole, false, Exact);
  compare("modff", modff(X, &WholeFloat), true, Exact);
  compare("modff's whole part", WholeFloat, true, Exact);
}

static void binary(void) {
  ALL(atan2, Close, X, Y); ALL(hypot, Close, X, Y); ALL(pow, Close, X, Y);
  ALL(fmod, Exact, X, Y); ALL(remainder, Exact, X, Y); ALL(fdim, Exact, X, Y);
  ALL(nextafter, Exact, X, Y); ALL(nexttoward, Exact, X, Y);
  ALL(copysign, Exact, X, Y);
  if ((float)X != 0 || (float)Y != 0) { // Which zero is the greater is open.
    ALL(fmax, Exact, X, Y); ALL(fmin, Exact, X, Y);
  }
  int Quotient = 0;
  ALL(remquo, Exact, X, Y, &Quotient);
  errno = 0;
  if (isfinite(X) && !isnan(Y) && Y != 0)
    compare("the quotient", Quotient % 8, false, Exact);
}

static const double Special[] = {
    0, 0.5, 1, 1.5, 2, 2.5, 3, 0x1.fffffffffffffp-2, 171.5, 200.5, 710, 1e4,
    0x1p23 - 0.5, 0x1p31 - 1000.5, 0x1p52 - 0.5, 0x1p52 + 1, 0x1p62, 1e-200,
    FLT_TRUE_MIN, FLT_MIN, FLT_MAX, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, INFINITY, NAN};
static const int Powers[] = {1, -1, 200, -200, 1074, -1075, 60000, INT_MAX, INT_MIN};
// clang-format on
enum { Specials = 2 * sizeof Special / sizeof *Special };
static double special(int I) {
  return I % 2 ? -Special[I / 2] : Special[I / 2];
}

/// A number with few bits or many, and an exponent within \p Range of \p
/// Centre.
static double randomNumber(int Centre, int Range) {
  uint64_t Bits = randomBits() & ~(0x7ffull << 52);
  if (below(2))
    Bits &= ~0ull << below(53);
  int Field = 1023 + Centre + below(2 * Range + 1) - Range;
  Field = Field < 0 ? 0 : Field > 2046 ? 2046 : Field;
  return doubleOf(Bits | (uint64_t)Field << 52);
}

static void fused(int Round) {
  static const int Centres[] = {0, 0, -68, 63, -520, 511};
  int Centre = Centres[Round % 6];
  X = randomNumber(Centre, 15);
  Y = randomNumber(Centre, 15);
  Z = randomNumber(2 * Centre, Round % 5 ? 30 : 150);
  ALL(fma, Exact, X, Y, Z);
  Z = -(X * Y);
  ALL(fma, Exact, X, Y, Z);
  X = special(below(Specials));
  Y = special(below(Specials));
  Z = special(below(Specials));
  ALL(fma, Exact, X, Y, Z);
}

/// The host divides in long double, where no product of doubles overflows.
static void divide(int Range) {
  X = randomNumber(0, Range);
  Y = below(8) ? randomNumber(0, Range) : 0;
  Z = randomNumber(0, Range);
  double W = below(8) ? randomNumber(0, Range) : 0;
  bool IsFloat = Range < 128;
  if (IsFloat) {
    X = (float)X, Y = (float)Y;
    Z = (float)Z, W = (float)W;
  }
  _Complex double Top = __builtin_complex(X, Y),
                  Bottom = __builtin_complex(Z, W);
#ifdef __sparc__
  _Complex double Q =
      IsFloat ? (_Complex float)Top / (_Complex float)Bottom : Top / Bottom;
#else
  _Complex double Q = (_Complex long double)Top / (_Complex long double)Bottom;
  Q = IsFloat ? (_Complex float)Q : Q;
#endif
  errno = 0;
  // C leaves the sign of a zero part open.
  compare("a quotient's real part", __real__ Q + 0.0, IsFloat, Loose);
  compare("a quotient's imaginary part", __imag__ Q + 0.0, IsFloat, Loose);
}

int main(void) {
  for (int I = 0; I != 1000 * ROUNDS; ++I)
    divide(I % 2 ? 1040 : 125);
  for (int I = 0; I != 600 * ROUNDS; ++I)
    fused(I);
  Z = 0;
  for (int I = 0; I != Specials; ++I) {
    X = special(I);
    for (size_t J = 0; J != sizeof Powers / sizeof *Powers; ++J) {
      N = Powers[J];
      ALL(scalbn, Exact, X, N);
      ALL(ldexp, Exact, X, N);
    }
    unary();
    for (int J = 0; J != Specials; ++J) {
      Y = special(J);
      binary();
    }
  }
  for (int I = 0; I != 300 * ROUNDS; ++I) {
    int Centre = I % 8 == 0 ? -1040 : I % 8 == 1 ? -135 : I % 8 == 2 ? 40 : 0;
    X = randomNumber(Centre, Centre ? 25 : 8);
    Y = randomNumber(Centre, Centre ? 25 : 8);
    N = below(2200) - 1100;
    unary();
    binary();
  }
  for (int I = 0; I != 200 * ROUNDS; ++I) { // Huge powers of nearly 1.
    X = 1 + (below(41) - 20) * (I % 2 ? DBL_EPSILON : FLT_EPSILON) / 2;
    Y = randomNumber(I % 2 ? 56 : 27, 4);
    ALL(pow, Loose, X, Y);
  }
  X = -0x1.8p6;
  N = -156; // Rounds up to the least float.
  unary();
  X = 0x1.3b6c54p15; // Lies near a zero of the cosine.
  unary();
  for (N = -1074; N <= 1023; ++N)
    if (log2(ldexp(1, N)) != N)
      DIFFERS("log2 of 2^%d\n", N);
#ifdef __sparc__ // glibc's factorials are not exact.
  double Factorial = 1;
  for (N = 1; N <= 23; Factorial *= N++)
    if (tgamma(N) != Factorial || tgammaf(N) != (float)Factorial)
      DIFFERS("tgamma(%d)\n", N);
#endif
  return Differences != 0;
}
