//===- Chains.cpp - What a copy set leaves --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Shuffle/Chains.h"

using namespace llvm;
using namespace perm;

void perm::appendChain(const Forest &F, NodeId Head, unsigned Size,
                       SmallVectorImpl<Reg> &Regs) {
  for (NodeId N = Head; Size != 0; N = F[N].Kept, --Size)
    Regs.push_back(F[N].Register);
}

static bool isCopy(const Forest &F, NodeId To) {
  return F[To].Parent != NoNode && !F.isKept(To);
}

Decomposition perm::split(const Forest &F) {
  Decomposition D;
  for (NodeId To = 0; To != F.Nodes.size(); ++To)
    if (isCopy(F, To))
      D.CopySet.push_back({F[F[To].Parent].Register, F[To].Register});
  forEachChain(F, [&](NodeId Head, unsigned Size, bool IsCycle) {
    Chain &C = D.Chains.emplace_back();
    appendChain(F, Head, Size, C.Regs);
    C.IsCycle = IsCycle;
    D.Sig.addCycle(Size);
  });
  return D;
}

void perm::emitCopies(const Forest &F, Code &Out) {
  for (NodeId To = 0; To != F.Nodes.size(); ++To) {
    if (!isCopy(F, To))
      continue;
    const Node &From = F[F[To].Parent];
    Reg Holder = From.Stays ? From.Register : F[From.Kept].Register;
    Out.push_back({Opcode::Mov, {Holder, F[To].Register}});
  }
}
