//===- Webs.cpp - The classic coalescing problem --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Coalesce/Webs.h"
#include "Support/Assert.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace perm::coalesce {

static IntEqClasses findWebs(const Problem &P, const Coloring &Colors) {
  IntEqClasses Classes(P.Nodes.size());
  auto JoinIfStays = [&](NodeId A, NodeId B) {
    if (Colors[A] == Colors[B] && P.Nodes[A].Value == P.Nodes[B].Value &&
        !P.Nodes[A].isConstrained() && !P.Nodes[B].isConstrained())
      Classes.join(A, B);
  };
  for (const Shuffle &S : P.Shuffles)
    P.forEachTransfer(S, JoinIfStays);
  for (const Segment &Seg : P.Segments)
    for (NodeId N : Seg.incoming())
      for (NodeId Twin : seq(Seg.First, N))
        JoinIfStays(N, Twin);
  Classes.compress();
  return Classes;
}

WebGraph::WebGraph(const Problem &P, const Coloring &NodeColors) {
  IntEqClasses Classes = findWebs(P, NodeColors);
  Webs.resize(Classes.getNumClasses());
  Colors.resize(Webs.size());

  DenseSet<std::pair<unsigned, unsigned>> Interfering;
  for (NodeId N : seq<NodeId>(P.Nodes.size())) {
    const Node &Self = P.Nodes[N];
    unsigned W = WebOf.emplace_back(Classes[N]);
    Colors[W] = NodeColors[N];
    Webs[W].Allowed &= Self.Allowed;
    PERM_ASSERT(contains(Webs[W].Allowed, Colors[W]),
                "webs must be built from a valid colouring");
    if (Self.Partner != NoNode)
      Webs[W].Partner = Classes[Self.Partner];
    for (NodeId M : seq(P.segmentOf(N).First, N))
      if (Self.interferes(P.Nodes[M]) &&
          Interfering.insert(std::minmax(W, WebOf[M])).second) {
        Webs[W].Neighbours.push_back(WebOf[M]);
        Webs[WebOf[M]].Neighbours.push_back(W);
      }
  }

  MapVector<std::pair<unsigned, unsigned>, Weight> Copies;
  for (const Shuffle &S : P.Shuffles) {
    SmallVector<unsigned, NumRegs> Done;
    P.forEachTransfer(S, [&](NodeId Source, NodeId N) {
      if (is_contained(Done, WebOf[N]))
        return;
      Done.push_back(WebOf[N]);
      std::pair<unsigned, unsigned> Ends = std::minmax(WebOf[Source], WebOf[N]);
      if (Ends.first != Ends.second && !Interfering.contains(Ends) &&
          (Webs[Ends.first].Allowed & Webs[Ends.second].Allowed))
        Copies[Ends] += S.Frequency;
    });
  }
  for (auto [Ends, Frequency] : Copies)
    Affinities.push_back({Ends.first, Ends.second, Frequency});
  sort(Affinities, [](const Affinity &X, const Affinity &Y) {
    if (X.Frequency != Y.Frequency)
      return X.Frequency > Y.Frequency;
    return std::tie(X.A, X.B) < std::tie(Y.A, Y.B);
  });
  for (auto [I, A] : enumerate(Affinities)) {
    Webs[A.A].Affinities.push_back(I);
    Webs[A.B].Affinities.push_back(I);
  }
}

Weight WebGraph::copies(const Coloring &WebColors) const {
  Weight Sum = 0;
  for (const Affinity &A : Affinities)
    if (WebColors[A.A] != WebColors[A.B])
      Sum += A.Frequency;
  return Sum;
}

Coloring WebGraph::expand() const {
  Coloring Result;
  for (unsigned W : WebOf)
    Result.push_back(Colors[W]);
  return Result;
}

} // namespace perm::coalesce
