//===- Numeral.h - Reads a floating-point number ------------------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// strtod and scanf share this reader. It takes one character at a time, and a
// numeral of any length, in constant memory.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_RUNTIME_NUMERAL_H
#define PERM_RUNTIME_NUMERAL_H

#include "Float.h"
#include <stddef.h>

/// A tie between two doubles has at most 768 significant digits. Of the digits
/// past those, it only matters whether all are zero.
enum { MaxDigits = 768 };

struct Numeral {
  /// How many characters were taken, and how many of those make a number.
  size_t Taken, Valid;

  enum {
    AtSign,
    AtFirst,
    AfterZero,
    InDigits,
    AtExponentSign,
    InExponent,
    InWord,
    InPayload,
    AtEnd
  } State;
  enum { Decimal, Hexadecimal, Infinity, NotANumber } Kind;
  bool Negative, HasDigit, HasPoint, NegativeExponent;
  /// What may still follow of "infinity" or "nan(".
  const char *Word;

  /// The digits from the first that is not zero, which make an integer. It is
  /// multiplied by the base to the power Scale, and then by what Exponent says.
  uint8_t Digits[MaxDigits];
  int Count, Scale, Exponent;
  bool Sticky;
};

void __perm_numeral_start(struct Numeral *N);

/// Takes \p Character if the numeral can go on with it.
bool __perm_numeral_take(struct Numeral *N, int Character);

/// The number that the valid characters make, rounded once. Sets \p Error to
/// ERANGE if it overflows or underflows.
double __perm_numeral_value(const struct Numeral *N, enum Format Format,
                            int *Error);

#endif
