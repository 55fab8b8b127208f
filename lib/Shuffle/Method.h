//===- Method.h - A lowering for an instruction set -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SHUFFLE_METHOD_H
#define PERM_SHUFFLE_METHOD_H

#include "Shuffle/InstructionSet.h"
#include "Shuffle/Solver.h"

namespace perm {

/// All that decides which code a graph gets. A compiler prices and emits its
/// copies through one of these, so the two cannot disagree about the width.
struct Method {
  Lowering How;
  InstructionSet Set;

  Method(Lowering How, InstructionSet Set = {}) : How(How), Set(Set) {}

  bool usesPermi() const { return How != Lowering::Moves; }

  /// The most registers that one instruction of the code writes.
  unsigned mostWritten() const { return usesPermi() ? Set.width() : 1; }

  /// These are as their namesakes in Solver.h.
  Code solve(llvm::ArrayRef<Edge> G,
             std::optional<Reg> Scratch = std::nullopt) const;
  unsigned length(llvm::ArrayRef<Edge> G, bool HasScratch = false) const;
  Decomposition decompose(llvm::ArrayRef<Edge> G) const;
};

} // namespace perm

#endif
