//===- Budget.h - A limit on a search ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SHUFFLE_BUDGET_H
#define PERM_SHUFFLE_BUDGET_H

#include <cstdint>

namespace perm {

/// Counts table entries and not time, so that a result is the same on any host.
class Budget {
public:
  static constexpr uint64_t DefaultSteps = 1000000;

  explicit Budget(uint64_t Steps = DefaultSteps) : Left(Steps) {}

  /// Returns whether the search may take \p Steps more. One refusal is final.
  bool spend(uint64_t Steps) {
    Exceeded |= Steps > Left;
    Left -= Exceeded ? Left : Steps;
    return !Exceeded;
  }

  uint64_t left() const { return Left; }
  bool isExceeded() const { return Exceeded; }

private:
  uint64_t Left;
  bool Exceeded = false;
};

} // namespace perm

#endif
