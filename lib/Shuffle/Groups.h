//===- Groups.h - The most full groups among chains -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// InstructionSet.h says why these decide the cost. Only a chain's remainder
// matters here: its size modulo the stride.

#ifndef PERM_SHUFFLE_GROUPS_H
#define PERM_SHUFFLE_GROUPS_H

#include "Shuffle/Budget.h"
#include "Shuffle/InstructionSet.h"
#include "llvm/ADT/SmallVector.h"
#include <array>

namespace perm {

/// The number of chains with each remainder.
using ChainCounts = std::array<unsigned, InstructionSet::MaxWidth - 1>;

/// The remainders of a full group's chains.
using FullGroup = llvm::SmallVector<uint8_t, 8>;

/// Removes from \p Chains the full groups of one or two chains, which some best
/// grouping always has, and the chains that are of no use to any group. Returns
/// the number of those groups, and appends them to \p Out if it is given.
unsigned takeSmallGroups(ChainCounts &Chains, InstructionSet Set,
                         llvm::SmallVectorImpl<FullGroup> *Out = nullptr);

struct Grouping {
  llvm::SmallVector<FullGroup> Groups;
  /// No grouping has more. Within the budget, this is the size of Groups.
  unsigned UpperBound = 0;
};

/// Finds the most disjoint full groups or, past the budget, as many as it can.
Grouping findFullGroups(ChainCounts Chains, InstructionSet Set, Budget Steps);

/// The most disjoint full groups. The result is void if \p Steps runs out.
unsigned countFullGroups(const ChainCounts &Chains, InstructionSet Set,
                         Budget &Steps);

} // namespace perm

#endif
