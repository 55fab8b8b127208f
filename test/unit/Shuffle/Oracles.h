//===- Oracles.h - Slow, plain judges of the solver -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// They share no code with lib/Shuffle.

#ifndef PERM_TEST_UNIT_SHUFFLE_ORACLES_H
#define PERM_TEST_UNIT_SHUFFLE_ORACLES_H

#include "CycleTypes.h"
#include "Shuffle/Code.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <random>
#include <vector>

namespace perm {

/// Whether \p C is well formed at \p Width, implements \p G, and writes no
/// register that has a self-loop or that is outside \p G and not \p Scratch.
/// Registers are below 64.
bool implements(llvm::ArrayRef<Instruction> C, llvm::ArrayRef<Edge> G,
                std::optional<Reg> Scratch = std::nullopt, unsigned Width = 5);

/// Visits all (N + 1)^N graphs over the registers 0 to N - 1.
void forEachGraph(unsigned N, llvm::function_ref<void(const Graph &)> Visit);

/// A graph over at most \p MaxRegs registers, rich in forks and in cycles that
/// carry trees. They are numbered from 1 to 31, or to \p MaxRegs if that is
/// more.
Graph randomGraph(std::mt19937 &Random, unsigned MaxRegs);

/// The shortest length over all copy sets, those that drop a self-loop too.
/// \p Cost gives the instructions for the chains that one leaves.
unsigned
enumerateCopySets(llvm::ArrayRef<Edge> G,
                  llvm::function_ref<unsigned(const CycleType &)> Cost);

/// The paper's formula for permi5 and permi23.
unsigned permiCost(const CycleType &Type);

/// A breadth-first search over the contents of N registers, with every mov and
/// every permutation of up to Width registers as a step.
class ContentSearch {
public:
  struct Distance {
    unsigned Length = ~0U;
    unsigned Permis = ~0U; ///< The fewest among the codes of that length.
  };

  explicit ContentSearch(unsigned N, unsigned Width = 5);
  Distance shortest(llvm::ArrayRef<Edge> G) const;

private:
  unsigned N;
  /// Indexed by N digits: a register's value, or N for any value.
  std::vector<Distance> Best;
};

/// The same for movs and xors on four registers, whose contents are the rows of
/// a bit matrix.
class XorSearch {
public:
  XorSearch();
  /// Registers that \p G does not name must keep their values, except \p Free.
  unsigned shortest(llvm::ArrayRef<Edge> G, std::optional<Reg> Free) const;

private:
  std::vector<unsigned> Steps;
};

} // namespace perm

#endif
