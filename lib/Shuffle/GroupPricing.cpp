//===- GroupPricing.cpp - The cost of chains at any width -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Shuffle/GroupPricing.h"

using namespace perm;

GroupPricing::GroupPricing(InstructionSet Set, unsigned Registers, Budget Steps)
    : Set(Set), Registers(Registers), Steps(Steps) {
  ofChains({}); // Takes the default LeftoverId.
}

GroupPricing::Cost GroupPricing::ofChains(ChainCounts Chains) {
  unsigned SmallGroups = takeSmallGroups(Chains, Set);
  auto [Known, IsNew] = Ids.try_emplace(Chains, Leftovers.size());
  if (IsNew)
    Leftovers.push_back(&Known->first);
  return {Known->second, SmallGroups};
}

GroupPricing::Cost GroupPricing::ofRemainder(unsigned Remainder) {
  ChainCounts Chains{};
  Chains[Remainder] = 1;
  return ofChains(Chains);
}

GroupPricing::Cost GroupPricing::sum(Cost A, Cost B) {
  Cost Sum{A.Leftover ? A.Leftover : B.Leftover, 0};
  if (A.Leftover && B.Leftover) {
    ChainCounts Chains = *Leftovers[A.Leftover];
    for (unsigned Remainder = 0; Remainder != stride(); ++Remainder)
      Chains[Remainder] += (*Leftovers[B.Leftover])[Remainder];
    Sum = ofChains(Chains);
  }
  Sum.SmallGroups += A.SmallGroups + B.SmallGroups;
  return Sum;
}

unsigned GroupPricing::total(Cost C) {
  unsigned Larger = countFullGroups(*Leftovers[C.Leftover], Set, Steps);
  return Set.cost(Registers, C.SmallGroups + Larger);
}
