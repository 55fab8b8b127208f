//===- CycleTypes.h - Judges of a permutation's cost ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// They share no code with lib/Shuffle.

#ifndef PERM_TEST_UNIT_SHUFFLE_CYCLETYPES_H
#define PERM_TEST_UNIT_SHUFFLE_CYCLETYPES_H

#include "Shuffle/Graph.h"
#include <map>
#include <vector>

namespace perm {

/// The sizes of a permutation's cycles, largest first.
using CycleType = std::vector<unsigned>;

/// The types of \p N registers whose cycles have at least \p Smallest.
std::vector<CycleType> allCycleTypes(unsigned N, unsigned Smallest = 1);

/// A graph with these cycles, over the registers from 0 up.
Graph graphOfType(const CycleType &Type);

/// A breadth-first search over the permutations of N registers. Those of one
/// type are alike but for the registers' names, so a state is a type.
class CycleTypeSearch {
public:
  explicit CycleTypeSearch(unsigned N);

  /// The fewest instructions of \p Width for each type.
  std::map<CycleType, unsigned> distances(unsigned Width) const;

private:
  std::vector<CycleType> Types;
  /// The fewest operands with which one instruction leads from type to type.
  std::vector<std::vector<unsigned>> Operands;
};

/// The least cost of any division of the cycles into groups, where a group of n
/// registers takes ceil((n - 1) / (Width - 1)) instructions.
class GroupEnumerator {
public:
  explicit GroupEnumerator(unsigned Width) : Width(Width) {}
  unsigned cost(const CycleType &Type);

private:
  unsigned Width;
  std::map<CycleType, unsigned> Known;
};

/// The paper's greedy, for any width. It shortens each cycle until it fits an
/// instruction. Then it fills each instruction with whole cycles, largest
/// first, and spends spare operands on shortening the largest one that is left.
unsigned greedyCost(CycleType Type, unsigned Width);

} // namespace perm

#endif
