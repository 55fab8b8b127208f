//===- Method.cpp - A lowering for an instruction set ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Shuffle/Method.h"
#include "Shuffle/Width.h"

using namespace llvm;
using namespace perm;

/// Solver.h has the answer, without the bounds that Width.h adds to it.
static bool isFastCase(Method M) { return !M.usesPermi() || M.Set.isPermi(); }

Code Method::solve(ArrayRef<Edge> G, std::optional<Reg> Scratch) const {
  return isFastCase(*this) ? perm::solve(G, How, Scratch)
                           : solveAtWidth(G, {Set, How}).Instructions;
}

unsigned Method::length(ArrayRef<Edge> G, bool HasScratch) const {
  return isFastCase(*this) ? perm::length(G, How, HasScratch)
                           : lengthAtWidth(G, {Set, How});
}

Decomposition Method::decompose(ArrayRef<Edge> G) const {
  return isFastCase(*this) ? perm::decompose(G, How)
                           : solveAtWidth(G, {Set, How}).Split;
}
