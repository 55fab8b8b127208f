//===- CopySet.h - Which edges become movs ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These functions take a Forest whose cycles are whole, and set Node::Kept at
// its forks.

#ifndef PERM_SHUFFLE_COPYSET_H
#define PERM_SHUFFLE_COPYSET_H

#include "Shuffle/Budget.h"
#include "Shuffle/Forest.h"
#include "Shuffle/InstructionSet.h"

namespace perm {

/// Keeps cycles whole and, at any other fork, the longest path.
void chooseHeuristicCopySet(Forest &F);

/// Keeps the edges whose permutation takes the fewest permis.
void chooseOptimalCopySet(Forest &F);

/// The same for any instruction set. Returns false, and leaves \p F alone, if
/// that takes more than \p Steps.
bool searchOptimalCopySet(Forest &F, InstructionSet Set, Budget Steps);

} // namespace perm

#endif
