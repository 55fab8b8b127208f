//===- Gather.h - From a block's copies to parallel copies ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_SHUFFLE_GATHER_H
#define PERM_CODEGEN_SHUFFLE_GATHER_H

#include "CodeGen/Shuffle/ParallelCopy.h"
#include "Shuffle/Method.h"

namespace perm::codegen {

/// An instruction, as far as moving copies is concerned.
struct Step {
  enum Kind : uint8_t {
    Ordinary, ///< A copy that shares no written register with it may pass it.
    Barrier,  ///< No copy may pass it.
    Copy,
    FreeCopy, ///< A copy that costs nothing where it is, before a barrier.
    Hoisted,  ///< A copy that gather() has moved into an earlier group.
  };
  Kind What = Ordinary;
  uint8_t Length = 1; ///< In instructions: a swap by xor is one step of three.
  unsigned CopyIndex = 0;
  RegSet Uses = 0;
  RegSet Defs = 0;
  RegSet Writes = 0; ///< Defs, and registers that it must be ordered with.
  RegSet LiveAfter = 0;

  bool isCopy() const { return What != Ordinary && What != Barrier; }
  RegSet liveBefore() const { return (LiveAfter & ~Defs) | Uses; }
};

/// A basic block. Its last step is a barrier.
struct StepList {
  llvm::SmallVector<Step, 32> Steps;
  llvm::SmallVector<ParallelCopy, 8> Copies;
};

/// Copies that can be done together.
struct Group {
  llvm::SmallVector<unsigned, 4> Members; ///< Steps, in ascending order.
  unsigned Before = 0; ///< The step, not a copy, before which they are done.
  unsigned Length = 0; ///< Of the members, in instructions.
  RegSet LiveAfter = 0;
  Graph Edges;
  std::optional<Reg> Scratch; ///< A dead register outside the graph.
  /// Members have been moved up on the strength of shorter code, so that code
  /// must replace them. The members of any other group may be left in place.
  bool HasHoisted = false;
};

/// Puts each copy of \p Block in one group, so that \p How needs few
/// instructions in all. The groups are in the order of execution. The time is
/// linear in the number of steps.
llvm::SmallVector<Group, 4> gather(StepList &Block, RegSet Writable,
                                   Method How);

} // namespace perm::codegen

#endif
