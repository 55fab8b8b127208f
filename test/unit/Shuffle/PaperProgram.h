//===- PaperProgram.h - The published dynamic program -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TEST_UNIT_SHUFFLE_PAPERPROGRAM_H
#define PERM_TEST_UNIT_SHUFFLE_PAPERPROGRAM_H

#include "Shuffle/Graph.h"
#include "llvm/ADT/ArrayRef.h"

namespace perm {

/// The length of the shortest code for \p G, in O(n^4) time.
unsigned lengthByPaperProgram(llvm::ArrayRef<Edge> G);

} // namespace perm

#endif
