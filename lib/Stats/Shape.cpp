//===- Shape.cpp - A graph's size and shape -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Shape.h"
#include "Shuffle/Forest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using namespace perm;
using namespace perm::stats;

unsigned stats::countTransfers(ArrayRef<Edge> G) {
  return count_if(G, [](Edge E) { return E.From != E.To; });
}

std::string stats::describeShape(ArrayRef<Edge> G) {
  Forest F(G);
  std::map<std::string, unsigned> Components;
  SmallVector<unsigned> Descendants(F.Nodes.size());
  SmallVector<bool> ForkBelow(F.Nodes.size());

  for (NodeId N : F.LeavesFirst) {
    bool Forks = ForkBelow[N] || F[N].NumChildren > 1;
    if (NodeId Parent = F[N].Parent; Parent != NoNode) {
      Descendants[Parent] += Descendants[N] + 1;
      ForkBelow[Parent] |= Forks;
    } else if (F[N].Stays) {
      ++Components["stay+" + utostr(Descendants[N])];
    } else {
      ++Components[(Forks ? "tree" : "path") + utostr(Descendants[N] + 1)];
    }
  }

  for (NodeId First : F.Cycles) {
    unsigned Size = 1;
    unsigned Carried = Descendants[First];
    for (NodeId N = F[First].CycleNext; N != First; N = F[N].CycleNext) {
      ++Size;
      Carried += Descendants[N];
    }
    ++Components["cycle" + utostr(Size) +
                 (Carried ? "+" + utostr(Carried) : "")];
  }

  SmallVector<std::string> Parts;
  for (const auto &[Name, Number] : Components)
    Parts.push_back(Number == 1 ? Name : utostr(Number) + "*" + Name);
  return Parts.empty() ? "identity" : join(Parts, " ");
}
