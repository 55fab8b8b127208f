//===- Round.c - Correct rounding to float and double ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Float.h"
#include <errno.h>

static const struct {
  int Precision, MinExponent, MaxExponent;
} Formats[] = {[Single] = {24, -126, 127}, [Double] = {53, -1022, 1023}};

static double fromBits(uint64_t Bits, enum Format Format) {
  union {
    uint32_t Word;
    uint64_t Bits;
    float AsFloat;
    double AsDouble;
  } Value;
  if (Format == Single) {
    Value.Word = Bits;
    return Value.AsFloat;
  }
  Value.Bits = Bits;
  return Value.AsDouble;
}

double __perm_round(struct Unrounded Number, enum Format Format, int *Error) {
  if (!Number.Significand)
    return 0;
  int Precision = Formats[Format].Precision;
  int Min = Formats[Format].MinExponent, Max = Formats[Format].MaxExponent;
  int Zeros = __builtin_clzll(Number.Significand);
  uint64_t Bits = Number.Significand << Zeros;
  int Top = Number.Exponent + 63 - Zeros; // The leading bit is worth 2^Top.

  // A subnormal result keeps fewer bits. Rest holds the others, at its top.
  int Kept = Top < Min ? Precision - (Min - Top) : Precision;
  uint64_t Result = Kept > 0 ? Bits >> (64 - Kept) : 0;
  uint64_t Rest = Kept >= 0 ? Bits << Kept | Number.Sticky : 1;
  const uint64_t Half = 1ull << 63;
  Result += Rest > Half || (Rest == Half && (Result & 1));

  // The leading bit, and any carry out of it, add to the exponent field.
  if (Top > Min)
    Result += (uint64_t)((Top > Max ? Max + 1 : Top) - Min) << (Precision - 1);
  int Field = (int)(Result >> (Precision - 1));
  if (Field > Max - Min + 1) {
    *Error = ERANGE;
    return __builtin_inf();
  }
  if (Rest && Field == 0)
    *Error = ERANGE;
  return fromBits(Result, Format);
}
