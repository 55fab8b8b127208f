//===- Problem.cpp - Values, costs and validity ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Coalesce/Problem.h"
#include "Support/Assert.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace perm::coalesce {

// Every incoming node starts as a phi, and trivial phis are removed until none
// is left. A phi with an undefined operand stays: its other operand need not be
// live on that path.
void Problem::numberValues() {
  PERM_ASSERT(Original.size() == Nodes.size(),
              "each node needs its original colour");
  for (NodeId N : seq<NodeId>(Nodes.size()))
    Nodes[N].Value = N;
  // Union-find, with Value as the parent. Each look-up halves its path.
  auto Find = [&](NodeId N) {
    while (Nodes[N].Value != N) {
      NodeId Grandparent = Nodes[Nodes[N].Value].Value;
      Nodes[N].Value = Grandparent;
      N = Grandparent;
    }
    return N;
  };
  auto SoleValue = [&](NodeId Phi) {
    NodeId Sole = NoNode;
    for (unsigned S : segmentOf(Phi).In) {
      NodeId Source = source(Shuffles[S], Phi);
      if (Source == NoNode)
        return NoNode;
      NodeId Value = Find(Source);
      if (Value == Phi || Value == Sole)
        continue;
      if (Sole != NoNode)
        return NoNode;
      Sole = Value;
    }
    return Sole;
  };

  std::vector<NodeId> Phis;
  for (const Segment &Seg : Segments)
    append_range(Phis, Seg.incoming());
  for (size_t Before = 0; Before != Phis.size();) {
    Before = Phis.size();
    erase_if(Phis, [&](NodeId Phi) {
      NodeId Sole = SoleValue(Phi);
      if (Sole != NoNode)
        Nodes[Phi].Value = Sole;
      return Sole != NoNode;
    });
  }
  std::vector<NodeId> LastHolder(Nodes.size(), NoNode);
  for (NodeId N : seq<NodeId>(Nodes.size())) {
    Nodes[N].Value = Find(N);
    NodeId Last = std::exchange(LastHolder[Nodes[N].Value], N);
    if (Last != NoNode && Nodes[Last].Segment == Nodes[N].Segment)
      Nodes[Last].HasTwin = Nodes[N].HasTwin = true;
  }
}

Transfer Problem::transfer(const Shuffle &S, const Coloring &Colors) const {
  auto HasTwinIn = [&](NodeId Source, Color C) {
    return any_of(Segments[S.From].nodes(), [&](NodeId Twin) {
      return Colors[Twin] == C && Nodes[Twin].End == Node::LiveOut &&
             Nodes[Twin].Value == Nodes[Source].Value;
    });
  };
  Transfer T;
  RegSet Stays = 0, Read = 0, Written = 0;
  forEachTransfer(S, [&](NodeId Source, NodeId N) {
    Color From = Colors[Source], To = Colors[N];
    if (From == To || (Nodes[Source].HasTwin && HasTwinIn(Source, To))) {
      Stays |= regBit(To);
    } else if (!contains(Written, To)) {
      T.G.push_back({From, To});
      Read |= regBit(From);
      Written |= regBit(To);
    }
  });
  T.Moves = T.G.size();
  T.Unused = Writable & ~(Stays | Read | Written);
  forEachReg(Stays & Read & ~Written, [&](Color C) { T.G.push_back({C, C}); });
  return T;
}

Weight Problem::cost(const Shuffle &S, const Coloring &Colors,
                     Method How) const {
  // Most shuffles move one value or none, and need no graph.
  unsigned Moves = 0;
  NodeId Moved = NoNode;
  forEachTransfer(S, [&](NodeId Source, NodeId N) {
    bool Differ = Colors[Source] != Colors[N];
    Moves += Differ;
    Moved = Differ ? Source : Moved;
  });
  unsigned Length = Moves;
  if (Moves > 1 || (Moves == 1 && Nodes[Moved].HasTwin)) {
    Transfer T = transfer(S, Colors);
    Moves = T.Moves;
    Length = Moves > 1 ? How.length(T.G, T.Unused != 0) : Moves;
  }
  if (Moves == 0)
    return 0;
  // Among equally long codes, fewer moves are nearer to a shorter one.
  return S.Frequency * (Length * OneInstruction + S.Overhead + Moves);
}

Weight Problem::cost(const Coloring &Colors, Method How) const {
  PERM_ASSERT(Colors.size() == Nodes.size(), "each node needs a colour");
  Weight Sum = 0;
  for (const Shuffle &S : Shuffles)
    Sum += cost(S, Colors, How);
  return Sum;
}

bool Problem::isValid(const Coloring &Colors) const {
  if (Colors.size() != Nodes.size())
    return false;
  for (const Segment &Seg : Segments) {
    RegSet Used = 0;
    for (NodeId N : Seg.nodes()) {
      const Node &Self = Nodes[N];
      Color C = Colors[N];
      if (C >= NumRegs || !contains(Self.Allowed, C) ||
          (Self.Partner != NoNode && Colors[Self.Partner] != otherHalf(C)))
        return false;
      if (contains(Used, C))
        for (NodeId Earlier = Seg.First; Earlier != N; ++Earlier)
          if (Colors[Earlier] == C && Self.interferes(Nodes[Earlier]))
            return false;
      Used |= regBit(C);
    }
  }
  return true;
}

} // namespace perm::coalesce
