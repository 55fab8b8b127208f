//===- Scan.cpp - Colouring in dominance order ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Colours one segment after another. A node keeps its source's register if it
// can. Constraints bind only a segment's start, so once its first instruction
// is served, a register is free for every later definition: no more values are
// live than LLVM had in registers.
//
//===----------------------------------------------------------------------===//

#include "Coalesce/Coalescers.h"
#include "Coalesce/Registry.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include <array>

using namespace llvm;

namespace perm::coalesce {

constexpr Color NoColor = 255;

namespace {

/// How much each value would like each register. Values that phis connect share
/// their preferences.
class Preferences {
public:
  explicit Preferences(const Problem &P);

  Weight get(NodeId N, Color C) const { return Scores[classOf(N)][C]; }

  /// Draws the rest of N's class to the register that \p N was given.
  void follow(NodeId N, Color C) { add(N, regBit(C), frequencyOf(N)); }

private:
  unsigned classOf(NodeId N) const { return Classes[P.Nodes[N].Value]; }
  Weight frequencyOf(NodeId N) const {
    Weight Sum = 0;
    for (unsigned S : P.segmentOf(N).In)
      Sum += P.Shuffles[S].Frequency;
    return Sum ? Sum : EntryFrequency;
  }
  void add(NodeId N, RegSet Set, Weight W) {
    forEachReg(Set, [&](Color C) { Scores[classOf(N)][C] += W; });
  }

  const Problem &P;
  IntEqClasses Classes;
  std::vector<std::array<Weight, NumRegs>> Scores;
};

class Scanner {
public:
  /// With no \p Prefs, the choice is naive.
  Scanner(const Problem &P, Preferences *Prefs)
      : P(P), Prefs(Prefs), Colors(P.Nodes.size(), NoColor) {}

  Coloring run() {
    for (const Segment &Seg : P.Segments)
      if (!colorSegment(Seg))
        for (NodeId N : Seg.nodes())
          Colors[N] = P.Original[N];
    return std::move(Colors);
  }

private:
  RegSet inherited(NodeId N) const;
  RegSet available(NodeId N) const;
  bool choose(NodeId N);
  bool colorSegment(const Segment &Seg);

  const Problem &P;
  Preferences *Prefs;
  Coloring Colors;
  /// The registers that the segment's nodes would like to stay in.
  RegSet Inherited = 0;
};

} // namespace

Preferences::Preferences(const Problem &P) : P(P), Classes(P.Nodes.size()) {
  for (const Shuffle &S : P.Shuffles)
    P.forEachTransfer(S, [&](NodeId Source, NodeId N) {
      Classes.join(P.Nodes[Source].Value, N);
    });
  Classes.compress();
  Scores.resize(Classes.getNumClasses());

  for (NodeId N : seq<NodeId>(P.Nodes.size())) {
    const Node &Self = P.Nodes[N];
    if (Self.Allowed == P.Writable)
      continue;
    Weight Frequency = frequencyOf(N);
    add(N, P.Writable & ~Self.Allowed, -Frequency);
    if (Self.isFixed())
      for (NodeId M : P.segmentOf(N).nodes())
        if (Self.interferes(P.Nodes[M]))
          add(M, Self.Allowed, -Frequency);
  }
}

/// The register of N's source on the most frequent way in that is coloured, or
/// nothing. The naive choice ignores a phi's operands.
RegSet Scanner::inherited(NodeId N) const {
  const Segment &Seg = P.segmentOf(N);
  if (N >= Seg.FirstDef || (!Prefs && P.Nodes[N].Value == N))
    return 0;
  RegSet Best = 0;
  Weight Frequency = 0;
  for (unsigned In : Seg.In) {
    const Shuffle &S = P.Shuffles[In];
    NodeId Source = P.source(S, N);
    if (Source != NoNode && Colors[Source] != NoColor &&
        S.Frequency > Frequency) {
      Best = regBit(Colors[Source]);
      Frequency = S.Frequency;
    }
  }
  return Best;
}

RegSet Scanner::available(NodeId N) const {
  RegSet Set = P.Nodes[N].Allowed;
  for (NodeId M : P.segmentOf(N).nodes())
    if (Colors[M] != NoColor && P.Nodes[N].interferes(P.Nodes[M]))
      Set &= ~regBit(Colors[M]);
  return Set;
}

/// Colours \p N and its partner, if a register is left.
bool Scanner::choose(NodeId N) {
  const Node &Self = P.Nodes[N];
  if (Self.Partner != NoNode && isOddHalf(P.Original[N]))
    return choose(Self.Partner);
  SmallVector<NodeId, 2> Halves{N};
  RegSet Set = available(N);
  RegSet Wanted = inherited(N);
  if (Self.Partner != NoNode) {
    Halves.push_back(Self.Partner);
    Set &= otherHalves(available(Self.Partner));
    Wanted |= otherHalves(inherited(Self.Partner));
  }
  if (!Set)
    return false;

  // Each wish in turn narrows the choice, unless it would leave nothing.
  auto Narrow = [&](RegSet To) {
    if (Set & To)
      Set &= To;
  };
  Narrow(Wanted);
  for (NodeId M : P.segmentOf(N).incoming())
    if (Colors[M] != NoColor && P.Nodes[M].Value == Self.Value)
      Narrow(regBit(Colors[M]));
  if (Self.Partner != NoNode)
    Narrow(~(Inherited | otherHalves(Inherited)));

  Color Best = first(Set);
  if (Prefs) {
    auto Score = [&](Color C) {
      return Prefs->get(N, C) + (Self.Partner == NoNode
                                     ? 0
                                     : Prefs->get(Self.Partner, otherHalf(C)));
    };
    forEachReg(Set, [&](Color C) { Best = Score(C) > Score(Best) ? C : Best; });
  }
  for (NodeId Half : Halves) {
    Colors[Half] = Half == N ? Best : otherHalf(Best);
    if (Prefs && P.Nodes[Half].Value == Half)
      Prefs->follow(Half, Colors[Half]);
  }
  return true;
}

bool Scanner::colorSegment(const Segment &Seg) {
  Inherited = 0;
  for (NodeId N : Seg.incoming())
    Inherited |= inherited(N);

  auto ColorEach = [&](auto IsDue) {
    return all_of(Seg.nodes(), [&](NodeId N) {
      return Colors[N] != NoColor || !IsDue(N) || choose(N);
    });
  };
  // The nodes with the least freedom choose first.
  return ColorEach([&](NodeId N) {
           return P.Nodes[N].isFixed() && P.Nodes[N].Partner == NoNode;
         }) &&
         ColorEach([&](NodeId N) { return P.Nodes[N].Partner != NoNode; }) &&
         ColorEach([&](NodeId N) { return inherited(N) & available(N); }) &&
         ColorEach(
             [&](NodeId N) { return P.Nodes[N].Allowed != P.Writable; }) &&
         ColorEach([](NodeId) { return true; });
}

Coloring colorNaively(const Problem &P) { return Scanner(P, nullptr).run(); }

Coloring colorByPreference(const Problem &P) {
  Preferences Prefs(P);
  return Scanner(P, &Prefs).run();
}

static const RegisterCoalescer Naive("naive", "any free register",
                                     [](const Problem &P, Method) {
                                       return Solution{colorNaively(P)};
                                     });

static const RegisterCoalescer Biased("biased", "preference-guided",
                                      [](const Problem &P, Method) {
                                        return Solution{colorByPreference(P)};
                                      });

} // namespace perm::coalesce
