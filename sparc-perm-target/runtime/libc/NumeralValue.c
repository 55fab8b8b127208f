//===- NumeralValue.c - The nearest float or double to a numeral ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A decimal numeral is D * 10^E, that is D * 5^E * 2^E. The power of five goes
// into the numerator or the denominator of an exact fraction, and long division
// gives the leading bits and tells whether anything is left.
//
//===----------------------------------------------------------------------===//

#include "Numeral.h"
#include <errno.h>

/// 10^309 overflows a double, and 10^-324 rounds to zero.
enum { MaxMagnitude = 309, MinMagnitude = -323 };

/// An integer, with the least word first and no leading zero words. It holds
/// 10^MaxDigits and 5^(MaxDigits - MinMagnitude), with a word to spare.
struct Big {
  int Size;
  uint32_t Words[82];
};

static void multiplyAdd(struct Big *X, uint32_t Factor, uint32_t Carry) {
  for (int I = 0; I != X->Size; ++I) {
    uint64_t Product = (uint64_t)X->Words[I] * Factor + Carry;
    X->Words[I] = Product;
    Carry = Product >> 32;
  }
  if (Carry)
    X->Words[X->Size++] = Carry;
}

static void multiplyByPower(struct Big *X, uint32_t Base, int Power) {
  while (Power > 0) {
    uint32_t Factor = 1;
    for (; Power > 0 && Factor <= UINT32_MAX / 5; --Power)
      Factor *= Base;
    multiplyAdd(X, Factor, 0);
  }
}

static int bitLength(const struct Big *X) {
  return 32 * X->Size - __builtin_clz(X->Words[X->Size - 1]);
}

static bool isLess(const struct Big *X, const struct Big *Y) {
  if (X->Size != Y->Size)
    return X->Size < Y->Size;
  int I = X->Size - 1;
  while (I > 0 && X->Words[I] == Y->Words[I])
    --I;
  return X->Words[I] < Y->Words[I];
}

/// Takes \p Times * \p Y, which is no greater, from \p X.
static void subtract(struct Big *X, const struct Big *Y, uint32_t Times) {
  uint32_t Borrow = 0;
  for (int I = 0; I != X->Size; ++I) {
    uint64_t Part = (I < Y->Size ? (uint64_t)Y->Words[I] * Times : 0) + Borrow;
    Borrow = (Part >> 32) + (X->Words[I] < (uint32_t)Part);
    X->Words[I] -= (uint32_t)Part;
  }
  while (X->Size && !X->Words[X->Size - 1])
    --X->Size;
}

static struct Unrounded divide(struct Big *Top, struct Big *Bottom) {
  // Both get the same length, with Lead bits in the leading word. That word of
  // Bottom then tells the next Step bits of the quotient, or falls one short.
  enum { Lead = 17, Step = 14, Steps = 4 };
  int TopBits = bitLength(Top), BottomBits = bitLength(Bottom);
  int Bits = TopBits > BottomBits ? TopBits : BottomBits;
  Bits += (Lead - Bits) & 31;
  multiplyByPower(Top, 2, Bits - TopBits);
  multiplyByPower(Bottom, 2, Bits - BottomBits);

  uint64_t Quotient = 0;
  int Last = Bottom->Size - 1;
  for (int I = 0; I != Steps; ++I) {
    multiplyAdd(Top, 1 << Step, 0);
    uint32_t Digit =
        Top->Size > Last ? Top->Words[Last] / (Bottom->Words[Last] + 1) : 0;
    subtract(Top, Bottom, Digit);
    for (; !isLess(Top, Bottom); ++Digit)
      subtract(Top, Bottom, 1);
    Quotient = (Quotient << Step) + Digit;
  }
  return (struct Unrounded){Quotient, TopBits - BottomBits - Step * Steps,
                            Top->Size != 0};
}

/// Whether the digits and the power of ten are both exact in \p Format, so that
/// one operation of the FPU rounds correctly. Nor does a second rounding, from
/// double to float, spoil a product or a quotient of floats.
static bool isShort(const struct Numeral *N, int Power, enum Format Format) {
  int MaxPower = Format == Single ? 10 : 22;
  return N->Count <= (Format == Single ? 7 : 15) && Power >= -MaxPower &&
         Power <= MaxPower;
}

static double shortDecimal(const struct Numeral *N, int Power,
                           enum Format Format) {
  double Digits = 0, Factor = 1;
  for (int I = 0; I != N->Count; ++I)
    Digits = Digits * 10 + N->Digits[I];
  for (int I = Power < 0 ? -Power : Power; I != 0; --I)
    Factor *= 10;
  double Value = Power < 0 ? Digits / Factor : Digits * Factor;
  return Format == Single ? (float)Value : Value;
}

static double decimal(const struct Numeral *N, int Exponent, enum Format Format,
                      int *Error) {
  int Power = N->Scale + Exponent, Magnitude = N->Count + Power;
  if (isShort(N, Power, Format))
    return shortDecimal(N, Power, Format);
  if (Magnitude > MaxMagnitude || Magnitude < MinMagnitude) {
    *Error = ERANGE;
    return Magnitude > 0 ? __builtin_inf() : 0;
  }

  struct Big Top, Bottom;
  Top.Size = Bottom.Size = 0;
  multiplyAdd(&Bottom, 1, 1);
  for (int I = 0; I != N->Count; ++I)
    multiplyAdd(&Top, 10, N->Digits[I]);
  multiplyByPower(&Top, 5, Power);
  multiplyByPower(&Bottom, 5, -Power);
  struct Unrounded Number = divide(&Top, &Bottom);
  Number.Exponent += Power;
  Number.Sticky |= N->Sticky;
  return __perm_round(Number, Format, Error);
}

static double hexadecimal(const struct Numeral *N, int Exponent,
                          enum Format Format, int *Error) {
  struct Unrounded Number = {0, 4 * N->Scale + Exponent, N->Sticky};
  for (int I = 0; I != N->Count; ++I) {
    if (I < 16) {
      Number.Significand = Number.Significand << 4 | N->Digits[I];
    } else {
      Number.Sticky |= N->Digits[I] != 0;
      Number.Exponent += 4;
    }
  }
  return __perm_round(Number, Format, Error);
}

static double magnitude(const struct Numeral *N, enum Format Format,
                        int *Error) {
  if (N->Kind == Infinity)
    return __builtin_inf();
  if (N->Kind == NotANumber)
    return __builtin_nan("");
  if (!N->Count)
    return 0;
  int Exponent = N->NegativeExponent ? -N->Exponent : N->Exponent;
  return N->Kind == Decimal ? decimal(N, Exponent, Format, Error)
                            : hexadecimal(N, Exponent, Format, Error);
}

double __perm_numeral_value(const struct Numeral *N, enum Format Format,
                            int *Error) {
  if (!N->Valid)
    return 0;
  double Value = magnitude(N, Format, Error);
  return N->Negative ? -Value : Value;
}
