//===- GroupPricing.h - The cost of chains at any width ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What OptimalCopySet.cpp needs to know of an instruction set. Every copy set
// leaves chains over the same registers, so the best has the most full groups.
//
// A part of the graph is summed up by its full groups of one or two chains, and
// by the chains that these leave over. At width five the leftovers are all of
// remainder 2 or all of remainder 3, and their number is the paper's a2 - a3.

#ifndef PERM_SHUFFLE_GROUPPRICING_H
#define PERM_SHUFFLE_GROUPPRICING_H

#include "Shuffle/Groups.h"
#include <map>
#include <vector>

namespace perm {

class GroupPricing {
public:
  /// Stands for a ChainCounts. The default is that of no chain.
  using LeftoverId = unsigned;

  struct Cost {
    LeftoverId Leftover = 0;
    unsigned SmallGroups = 0;

    /// Of costs with the same leftovers, that with most groups comes first.
    auto key() const { return std::pair(Leftover, ~SmallGroups); }
    /// \p Later does not come before this one in the order of key().
    bool beats(Cost Later) const { return Leftover == Later.Leftover; }
  };

  /// The chains will hold \p Registers in all.
  GroupPricing(InstructionSet Set, unsigned Registers, Budget Steps);

  unsigned stride() const { return Set.stride(); }
  /// Whole strides change no remainder, and so no group.
  static Cost ofStrides(unsigned Count) { return {}; }
  Cost ofRemainder(unsigned Remainder);
  Cost sum(Cost A, Cost B);
  /// The instructions for a whole graph's chains.
  unsigned total(Cost C);

  bool spend(uint64_t Count) { return Steps.spend(Count); }
  bool isOverBudget() const { return Steps.isExceeded(); }

private:
  Cost ofChains(ChainCounts Chains);

  InstructionSet Set;
  unsigned Registers;
  Budget Steps;
  std::map<ChainCounts, LeftoverId> Ids;
  /// The keys of Ids, by their values.
  std::vector<const ChainCounts *> Leftovers;
};

} // namespace perm

#endif
