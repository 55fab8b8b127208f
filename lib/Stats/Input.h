//===- Input.h - JSON input that is checked ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_INPUT_H
#define PERM_STATS_INPUT_H

#include "llvm/Support/JSON.h"
#include <cmath>

namespace perm::stats {

/// A whole number from 0 to 2^Bits - 1. The bound keeps sums from overflowing.
template <unsigned Bits> struct Natural {
  int64_t Value = 0;
  operator int64_t() const { return Value; }
};

template <unsigned Bits>
bool fromJSON(const llvm::json::Value &V, Natural<Bits> &Out,
              llvm::json::Path P) {
  double Number = V.getAsNumber().value_or(-1);
  if (Number < 0 || Number >= std::ldexp(1, Bits) ||
      Number != std::floor(Number)) {
    P.report("expected a whole number that is not negative or too large");
    return false;
  }
  Out.Value = static_cast<int64_t>(Number);
  return true;
}

/// Parses one JSON object whose "version" is FormatVersion.
llvm::Expected<llvm::json::Value> parseVersionedObject(llvm::StringRef Text);

} // namespace perm::stats

#endif
