//===- Width.h - Shuffle code at any width ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SHUFFLE_WIDTH_H
#define PERM_SHUFFLE_WIDTH_H

#include "Shuffle/Budget.h"
#include "Shuffle/InstructionSet.h"
#include "Shuffle/Solver.h"

namespace perm {

constexpr unsigned MaxExactRegisters = 32;

struct SolverOptions {
  InstructionSet Set;
  Lowering How = Lowering::Optimal;
  /// As for solve().
  std::optional<Reg> Scratch = std::nullopt;
  /// For each of the two searches: for the copy set, and for the groups. If
  /// not given, a graph of up to MaxExactRegisters has no limit, and a larger
  /// one Budget::DefaultSteps.
  std::optional<Budget> Steps = std::nullopt;
  /// At width five, call solve(), which needs neither search. Without this the
  /// code has the same length, but may differ.
  bool UseFastCase = true;
};

/// Chains that share their instructions.
struct ChainGroup {
  /// Indices into Decomposition::Chains.
  llvm::SmallVector<unsigned, 4> Chains;
  /// The instructions have no operand to spare.
  bool IsFull = false;
};

struct Solution {
  Code Instructions;
  /// Empty under Lowering::Moves. Its signature gives the cost at width five
  /// only.
  Decomposition Split;
  /// Each chain is in one of these, unless the fast case was taken. Only the
  /// last can be other than full.
  llvm::SmallVector<ChainGroup, 2> Groups;
  /// No code of this width is shorter.
  unsigned LowerBound = 0;

  /// True under Lowering::Optimal, unless a search went past its budget.
  bool isProvedShortest() const { return Instructions.size() == LowerBound; }
};

/// Like solve(), but no instruction names more registers than the width. Up to
/// five registers an instruction is a permi, and beyond that Opcode::Permute.
Solution solveAtWidth(llvm::ArrayRef<Edge> G, const SolverOptions &Options);

/// The size of solveAtWidth()'s code, without building it.
unsigned lengthAtWidth(llvm::ArrayRef<Edge> G, const SolverOptions &Options);

} // namespace perm

#endif
