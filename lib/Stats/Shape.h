//===- Shape.h - A graph's size and shape -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_SHAPE_H
#define PERM_STATS_SHAPE_H

#include "Shuffle/Graph.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace perm::stats {

/// The edges of \p G that are not self-loops.
unsigned countTransfers(llvm::ArrayRef<Edge> G);

/// Names the components of \p G by kind and number of registers, as in
/// "cycle2+1 2*path2". Registers that only keep their value are left out.
///
///   path3      a->b->c
///   tree3      a->b a->c
///   cycle2     a->b->a
///   cycle2+1   a->b->a b->c
///   stay+1     a->a a->b
std::string describeShape(llvm::ArrayRef<Edge> G);

} // namespace perm::stats

#endif
