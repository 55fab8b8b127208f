//===- Fma.c - Fused multiply-add -----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// newlib's rounds the product. Here X * Y + Z is an exact integer of 128 bits,
// but for bits so far below the result that they only count as not being zero,
// and is rounded once.
//
//===----------------------------------------------------------------------===//

#include "../libc/Float.h"
#include <errno.h>
#include <math.h>

typedef unsigned _BitInt(128) Wide;

/// The number Magnitude * 2^Exponent.
struct Term {
  Wide Magnitude;
  int Exponent;
  bool Negative;
};

static int leadingZeros(Wide X) {
  uint64_t High = X >> 64;
  return High ? __builtin_clzll(High) : 64 + __builtin_clzll((uint64_t)X);
}

static struct Term unpack(double X) {
  union {
    double Value;
    uint64_t Bits;
  } Parts = {X};
  int Field = (int)(Parts.Bits >> 52) & 0x7ff;
  uint64_t Fraction = Parts.Bits & ((1ull << 52) - 1);
  return (struct Term){Field ? Fraction | 1ull << 52 : Fraction,
                       (Field ? Field : 1) - 1075, Parts.Bits >> 63};
}

/// Puts the leading bit of \p T, which is not zero, below the top one, which is
/// left for a carry. The lowest 21 bits are then zero.
static void normalise(struct Term *T) {
  int Shift = leadingZeros(T->Magnitude) - 1;
  T->Magnitude <<= Shift;
  T->Exponent -= Shift;
}

/// The lowest bit of the result stands for all that is shifted out.
static Wide shiftRight(Wide X, int Count) {
  if (Count >= 128)
    return 1;
  return X >> Count | ((X >> Count << Count) != X);
}

/// Bits are lost only from a term that is too small to cancel much of the
/// other.
static struct Term add(struct Term Large, struct Term Small) {
  normalise(&Large);
  normalise(&Small);
  if (Large.Exponent < Small.Exponent ||
      (Large.Exponent == Small.Exponent && Large.Magnitude < Small.Magnitude)) {
    struct Term Other = Large;
    Large = Small;
    Small = Other;
  }
  Wide Aligned = shiftRight(Small.Magnitude, Large.Exponent - Small.Exponent);
  Large.Magnitude += Large.Negative == Small.Negative ? Aligned : -Aligned;
  return Large;
}

static double fuse(double X, double Y, double Z, enum Format Format) {
  if (!isfinite(X) || !isfinite(Y) || X == 0 || Y == 0) {
    double Result = X * Y + Z; // The product is exact.
    if (isnan(Result) && !isnan(X) && !isnan(Y) && !isnan(Z))
      errno = EDOM;
    return Result;
  }
  if (!isfinite(Z))
    return Z + Z;

  struct Term A = unpack(X), B = unpack(Y);
  struct Term Sum = {A.Magnitude * B.Magnitude, A.Exponent + B.Exponent,
                     A.Negative != B.Negative};
  if (Z != 0)
    Sum = add(Sum, unpack(Z));
  if (!Sum.Magnitude)
    return 0;
  int Zeros = leadingZeros(Sum.Magnitude);
  Wide Bits = Sum.Magnitude << Zeros;
  double Result =
      __perm_round((struct Unrounded){Bits >> 64, Sum.Exponent - Zeros + 64,
                                      (uint64_t)Bits != 0},
                   Format, &errno);
  return Sum.Negative ? -Result : Result;
}

__attribute__((weak)) double fma(double X, double Y, double Z) {
  return fuse(X, Y, Z, Double);
}

__attribute__((weak)) float fmaf(float X, float Y, float Z) {
  return (float)fuse(X, Y, Z, Single);
}
