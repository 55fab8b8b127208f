//===- Chains.h - What a copy set leaves ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SHUFFLE_CHAINS_H
#define PERM_SHUFFLE_CHAINS_H

#include "Shuffle/Forest.h"
#include "Shuffle/Solver.h"

namespace perm {

/// Calls Visit(Head, Size, IsCycle) for each path and cycle of kept edges.
template <typename Visitor> void forEachChain(const Forest &F, Visitor Visit) {
  for (NodeId Head = 0; Head != F.Nodes.size(); ++Head) {
    if (F[Head].Kept == NoNode || F.isKept(Head))
      continue;
    unsigned Size = 0;
    for (NodeId N = Head; N != NoNode; N = F[N].Kept)
      ++Size;
    Visit(Head, Size, false);
  }
  for (NodeId Head : F.Cycles) {
    unsigned Size = 1;
    NodeId N = F[Head].Kept;
    for (; N != Head && N != NoNode; N = F[N].Kept)
      ++Size;
    if (N == Head)
      Visit(Head, Size, true);
  }
}

/// Appends the \p Size registers of the chain that starts at \p Head.
void appendChain(const Forest &F, NodeId Head, unsigned Size,
                 llvm::SmallVectorImpl<Reg> &Regs);

/// The copy set and the chains of \p F.
Decomposition split(const Forest &F);

/// Appends a mov for each edge of the copy set. They follow the chains' code.
void emitCopies(const Forest &F, Code &Out);

} // namespace perm

#endif
