//===- Float.h - Correct rounding to float and double -------------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PERM_RUNTIME_FLOAT_H
#define PERM_RUNTIME_FLOAT_H

#include <stdbool.h>
#include <stdint.h>

enum Format { Single, Double };

/// The number Significand * 2^Exponent, or, if Sticky, a little more than that:
/// less than one unit of the significand.
struct Unrounded {
  uint64_t Significand;
  int Exponent;
  bool Sticky;
};

/// The value of \p Format that is nearest to \p Number, with ties to even. A
/// Sticky number needs 55 significant bits or more. Sets \p Error to ERANGE on
/// overflow, and if the result is inexact and less than the least normal one.
double __perm_round(struct Unrounded Number, enum Format Format, int *Error);

#endif
