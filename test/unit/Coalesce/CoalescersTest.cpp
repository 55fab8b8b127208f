//===- CoalescersTest.cpp - Colourings of made-up problems ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Coalesce/Coalescers.h"
#include "Coalesce/Registry.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace perm;
using namespace perm::coalesce;

namespace {

class Builder {
public:
  explicit Builder(unsigned NumColors) { P.Writable = regBit(NumColors) - 1; }

  /// Adds a segment whose incoming nodes have these colours.
  unsigned segment(ArrayRef<Color> Incoming) {
    Segment &Seg = P.Segments.emplace_back();
    Seg.First = Seg.End = P.Nodes.size();
    for (Color C : Incoming)
      node(C, 0, 1);
    Seg.FirstDef = Seg.End;
    return P.Segments.size() - 1;
  }

  NodeId node(Color C, uint8_t Start, uint8_t End) {
    P.Nodes.push_back({unsigned(P.Segments.size() - 1), NoNode, NoNode,
                       P.Writable, Start, End});
    P.Original.push_back(C);
    return P.Segments.back().End++;
  }

  void fix(NodeId N) { P.Nodes[N].Allowed = regBit(P.Original[N]); }

  void shuffle(unsigned From, unsigned To, ArrayRef<NodeId> Sources,
               Weight Frequency) {
    P.Segments[From].Out.push_back(P.Shuffles.size());
    P.Segments[To].In.push_back(P.Shuffles.size());
    P.Shuffles.push_back({From, To, unsigned(P.Sources.size()), Frequency, 0});
    for (NodeId Source : Sources) {
      P.Sources.push_back(Source);
      if (Source != NoNode)
        P.Nodes[Source].End = Node::LiveOut;
    }
  }

  Problem finish() {
    P.numberValues();
    return P;
  }

  Problem P;
};

/// Loops, joins, forks, undefined values, pairs and fixed registers, with as
/// few as no registers to spare.
Problem randomProblem(unsigned Seed, unsigned NumSegments, unsigned NumColors) {
  std::mt19937 Random(Seed);
  Builder B(NumColors);
  std::vector<std::vector<NodeId>> AtEnd;
  for (unsigned S = 0; S != NumSegments; ++S) {
    SmallVector<Color> Incoming;
    for (Color C = 0; C != NumColors; ++C)
      if (C == 0 || Random() % 4 != 0)
        Incoming.push_back(C);
    // A pair's odd half may come first.
    llvm::shuffle(Incoming.begin(), Incoming.end(), Random);
    std::vector<NodeId> Holder(NumColors, NoNode);
    for (NodeId N : B.P.Segments[B.segment(Incoming)].incoming())
      Holder[B.P.Original[N]] = N;

    if (Random() % 3 == 0)
      B.fix(Holder[0]);
    if (Random() % 4 == 0 && Holder[2] != NoNode && Holder[3] != NoNode)
      for (Color C : {2, 3}) {
        B.P.Nodes[Holder[C]].Partner = Holder[otherHalf(C)];
        B.P.Nodes[Holder[C]].Allowed &= isOddHalf(C) ? OddHalves : EvenHalves;
      }
    for (uint8_t Time = 1; Time < 6 && Random() % 3 != 0; Time += 2) {
      Color C = Random() % NumColors;
      Holder[C] = B.node(C, Time, Time + 1);
    }
    llvm::erase(Holder, NoNode);
    AtEnd.push_back(Holder);
  }

  auto Connect = [&](unsigned From, unsigned To) {
    SmallVector<NodeId> Sources;
    for (unsigned I : seq<unsigned>(B.P.Segments[To].incoming().size())) {
      unsigned Choice = Random() % 4 == 0 ? Random() : I;
      Sources.push_back(Random() % 16 == 0
                            ? NoNode
                            : AtEnd[From][Choice % AtEnd[From].size()]);
    }
    B.shuffle(From, To, Sources, Weight(1 + Random() % 100));
  };
  for (unsigned S = 1; S != NumSegments; ++S) {
    Connect(Random() % S, S);
    if (Random() % 3 == 0)
      Connect(Random() % NumSegments, S);
  }
  return B.finish();
}

/// The fewest copies over all valid colourings of the webs from \p W on.
Weight fewestCopies(const WebGraph &G, Coloring &Colors, unsigned W = 0) {
  if (W == G.Webs.size())
    return G.copies(Colors);
  const WebGraph::Web &Web = G.Webs[W];
  RegSet Set = Web.Allowed;
  for (unsigned N : Web.Neighbours)
    if (N < W)
      Set &= ~regBit(Colors[N]);
  if (Web.Partner < W)
    Set &= regBit(otherHalf(Colors[Web.Partner]));
  Weight Best = std::numeric_limits<Weight>::max();
  forEachReg(Set, [&](Color C) {
    Colors[W] = C;
    Best = std::min(Best, fewestCopies(G, Colors, W + 1));
  });
  return Best;
}

TEST(Values, ALoopThatOnlyCarriesAValueHasNoPhi) {
  Builder B(4);
  B.segment({0, 1}); // Nodes 0 and 1.
  B.segment({0, 1}); // Nodes 2 and 3.
  NodeId Increment = B.node(1, 1, 2);
  B.shuffle(0, 1, {0, 1}, 1);
  B.shuffle(1, 1, {2, Increment}, 1);
  Problem P = B.finish();
  EXPECT_EQ(P.Nodes[2].Value, 0U);
  EXPECT_EQ(P.Nodes[3].Value, 3U);
}

TEST(Values, APhiWithAnUndefinedOperandStays) {
  Builder B(4);
  B.segment({0});
  B.segment({0});
  B.shuffle(0, 1, {0}, 1);
  B.shuffle(0, 1, {NoNode}, 1);
  EXPECT_EQ(B.finish().Nodes[1].Value, 1U);
}

TEST(Validity, CatchesPlantedFaults) {
  Builder B(4);
  B.segment({0, 2, 3});
  B.fix(0);
  B.P.Nodes[1].Partner = 2;
  B.P.Nodes[2].Partner = 1;
  NodeId Late = B.node(1, 0, 2);
  Problem P = B.finish();
  ASSERT_EQ(Late, 3U);
  EXPECT_TRUE(P.isValid({0, 2, 3, 1}));
  EXPECT_FALSE(P.isValid({1, 2, 3, 0})) << "a fixed node moved";
  EXPECT_FALSE(P.isValid({0, 1, 2, 3})) << "a pair is misaligned";
  EXPECT_FALSE(P.isValid({0, 2, 3, 0})) << "two values share a register";
  EXPECT_FALSE(P.isValid({0, 2, 3})) << "a node has no colour";
  EXPECT_FALSE(P.isValid({0, 2, 3, 33})) << "no register has this number";
}

/// Two values must get from registers 0 and 1 to 2 and 3, over two shuffles.
TEST(Refine, PutsTwoMovesIntoOnePermi) {
  Builder B(4);
  B.segment({0, 1});
  B.segment({2, 1});
  B.segment({2, 3});
  for (NodeId N : {0, 1, 4, 5})
    B.fix(N);
  B.shuffle(0, 1, {0, 1}, 10);
  B.shuffle(1, 2, {2, 3}, 10);
  Problem P = B.finish();

  auto Instructions = [&](Method How) {
    Coloring Colors = P.Original;
    refine(P, Colors, How);
    return How.length(P.transfer(P.Shuffles[0], Colors).G) +
           How.length(P.transfer(P.Shuffles[1], Colors).G);
  };
  EXPECT_EQ(Instructions(Lowering::Optimal), 1U);
  EXPECT_EQ(Instructions(Lowering::Moves), 2U);
  // The two moves name four registers.
  auto AtWidth = [](unsigned Width) {
    return Method(Lowering::Optimal, cantFail(InstructionSet::ofWidth(Width)));
  };
  EXPECT_EQ(Instructions(AtWidth(4)), 1U);
  EXPECT_EQ(Instructions(AtWidth(3)), 2U);
}

TEST(Refine, MovesACopyToTheColderPlace) {
  Builder B(4);
  for (Color C : {0, 1, 1, 1})
    B.segment({C});
  B.fix(0);
  B.fix(3);
  B.shuffle(0, 1, {0}, 100);
  B.shuffle(1, 2, {1}, 200);
  B.shuffle(2, 3, {2}, 1);
  Problem P = B.finish();
  Coloring Colors = P.Original;
  refine(P, Colors, Lowering::Optimal);
  EXPECT_EQ(Colors, Coloring({0, 0, 0, 1}));
}

TEST(Scan, OnlyTheBiasedOneLooksAhead) {
  Builder B(4);
  B.segment({});
  B.node(3, 1, 2);
  B.segment({3});
  B.fix(1);
  B.shuffle(0, 1, {0}, 1);
  Problem P = B.finish();
  EXPECT_EQ(colorNaively(P), Coloring({0, 3}));
  EXPECT_EQ(colorByPreference(P), Coloring({3, 3}));
}

TEST(Coalescers, AreValidAndNeverWorseOnRandomProblems) {
  Weight Naive = 0, Biased = 0, Recolored = 0, Refined = 0;
  for (unsigned Seed = 0; Seed != 1000; ++Seed) {
    SCOPED_TRACE(Seed);
    Problem P = randomProblem(Seed, 2 + Seed % 24, 4 + 2 * (Seed % 3));
    ASSERT_TRUE(P.isValid(P.Original));
    auto Account = [&](Weight &Sum, const Coloring &Colors) {
      EXPECT_TRUE(P.isValid(Colors));
      Sum += P.cost(Colors, Lowering::Moves);
    };
    Account(Naive, colorNaively(P));
    Coloring Start = colorByPreference(P);
    Account(Biased, Start);

    WebGraph G(P, Start);
    Weight Copies = G.copies(G.Colors);
    recolor(G);
    EXPECT_LE(G.copies(G.Colors), Copies);
    Account(Recolored, G.expand());

    for (Lowering How : {Lowering::Optimal, Lowering::Moves}) {
      Coloring Colors = Start;
      refine(P, Colors, How);
      EXPECT_TRUE(P.isValid(Colors));
      EXPECT_LE(P.cost(Colors, How), P.cost(Start, How));
      if (How == Lowering::Moves)
        Account(Refined, Colors);
    }
  }
  EXPECT_LT(Biased, Naive);
  EXPECT_LT(Recolored, Biased);
  EXPECT_LT(Refined, Biased);
}

TEST(Registry, FindsEachCoalescerByName) {
  for (StringRef Name : {"biased", "ilp", "naive", "recolor", "refine"}) {
    ASSERT_NE(findCoalescer(Name), nullptr) << Name.str();
    EXPECT_EQ(findCoalescer(Name)->Name, Name);
  }
  EXPECT_EQ(findCoalescer(NoCoalescer), nullptr);
  EXPECT_EQ(findCoalescer("Refine"), nullptr);
}

Solution keepOriginal(const Problem &P, Method) { return {P.Original}; }

/// As a file of its own would.
const RegisterCoalescer Lazy("lazy", "LLVM's registers", keepOriginal);

TEST(Registry, ListsANewCoalescerInOrder) {
  std::vector<StringRef> Names;
  for (const Coalescer &C : coalescers())
    Names.push_back(C.Name);
  EXPECT_TRUE(is_contained(Names, "lazy"));
  EXPECT_TRUE(is_sorted(Names));
}

TEST(RegistryDeathTest, RefusesANameThatIsTaken) {
  EXPECT_DEATH(RegisterCoalescer("refine", "", keepOriginal),
               "the coalescer name 'refine' is taken");
  EXPECT_DEATH(RegisterCoalescer(NoCoalescer, "", keepOriginal),
               "the coalescer name 'llvm' is taken");
}

TEST(Registry, EachCoalescerIsValidAndRepeatsItself) {
  for (const Coalescer &C : coalescers())
    for (unsigned Seed = 0; Seed != 30; ++Seed) {
      SCOPED_TRACE(C.Name.str() + ", seed " + std::to_string(Seed));
      Problem P = randomProblem(Seed, 2 + Seed % 5, 4 + 2 * (Seed % 2));
      Lowering How = Seed % 3 == 0 ? Lowering::Moves : Lowering::Optimal;
      Coloring Colors = C.Solve(P, How).Colors;
      EXPECT_TRUE(P.isValid(Colors));
      EXPECT_EQ(C.Solve(P, How).Colors, Colors);
    }
}

TEST(Optimal, EqualsExhaustiveSearch) {
  unsigned Improved = 0;
  for (unsigned Seed = 0; Seed != 150; ++Seed) {
    SCOPED_TRACE(Seed);
    Problem P = randomProblem(Seed, 3, 4);
    WebGraph G(P, colorNaively(P));
    Coloring Scratch = G.Colors;
    Weight Fewest = fewestCopies(G, Scratch);
    Improved += Fewest < G.copies(G.Colors);
    ASSERT_TRUE(colorOptimally(G, 10000000));
    EXPECT_TRUE(P.isValid(G.expand()));
    EXPECT_EQ(G.copies(G.Colors), Fewest);
  }
  EXPECT_GT(Improved, 30U);
}

TEST(Optimal, OutOfBudgetIsNotOptimalAndStillValid) {
  Problem P = randomProblem(1, 40, 8);
  for (unsigned Budget : {0, 30000}) {
    WebGraph G(P, colorNaively(P));
    Weight Copies = G.copies(G.Colors);
    EXPECT_FALSE(colorOptimally(G, Budget));
    EXPECT_TRUE(P.isValid(G.expand()));
    EXPECT_LE(G.copies(G.Colors), Copies);
  }
}

} // namespace
