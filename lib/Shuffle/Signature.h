//===- Signature.h - What a permutation costs -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SHUFFLE_SIGNATURE_H
#define PERM_SHUFFLE_SIGNATURE_H

#include "Shuffle/InstructionSet.h"
#include <algorithm>

namespace perm {

/// All that the length of a permutation's shortest code depends on, at the
/// width of a permi. Its cost is that of InstructionSet::cost, in closed form.
struct Signature {
  static constexpr unsigned Stride = InstructionSet().stride();
  static_assert(Stride == 4, "the closed form has the remainders 2 and 3 only");

  unsigned X = 0;  ///< The sum of floor(size / 4) over the cycles.
  unsigned A2 = 0; ///< Cycles whose size is 2 modulo 4.
  unsigned A3 = 0; ///< Cycles whose size is 3 modulo 4.

  void addCycle(unsigned Size) {
    X += Size / Stride;
    A2 += Size % Stride == 2;
    A3 += Size % Stride == 3;
  }

  void removeCycle(unsigned Size) {
    X -= Size / Stride;
    A2 -= Size % Stride == 2;
    A3 -= Size % Stride == 3;
  }

  /// The number of permis that the greedy decomposition emits.
  unsigned cost() const {
    return X + std::max((A2 + A3 + 1) / 2, (A2 + 2 * A3 + 2) / 3);
  }
};

} // namespace perm

#endif
