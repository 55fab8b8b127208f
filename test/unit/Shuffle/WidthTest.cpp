//===- WidthTest.cpp - The solver at any width ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Shuffle/Width.h"
#include "CycleTypes.h"
#include "Notation/Text.h"
#include "Oracles.h"
#include "Shuffle/CopySet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perm;
using namespace perm::notation;

/// Always searches, so that width five tests the search too.
static SolverOptions atWidth(unsigned Width) {
  SolverOptions Options{cantFail(InstructionSet::ofWidth(Width))};
  Options.UseFastCase = false;
  return Options;
}

static auto widthsUpTo(unsigned Last = InstructionSet::MaxWidth) {
  return seq_inclusive(InstructionSet::MinWidth, Last);
}

static std::string text(ArrayRef<Edge> G, unsigned Width) {
  return formatGraph(G, Naming::Numbers) + " at width " + std::to_string(Width);
}

/// The length of code that is right and is marked as shortest, or else none.
static std::optional<unsigned> provedLength(ArrayRef<Edge> G, unsigned Width) {
  Solution S = solveAtWidth(G, atWidth(Width));
  if (!implements(S.Instructions, G, std::nullopt, Width) ||
      !S.isProvedShortest())
    return std::nullopt;
  return S.Instructions.size();
}

TEST(Width, EqualsBreadthFirstSearchOnSmallGraphs) {
  for (unsigned Width : widthsUpTo()) {
    // From width six up, one instruction permutes any six registers.
    unsigned N = Width <= 6 ? 6 : 4;
    ContentSearch Search(N, Width);
    forEachGraph(N, [&](const Graph &G) {
      ASSERT_EQ(provedLength(G, Width), Search.shortest(G).Length)
          << text(G, Width);
    });
  }
}

TEST(Width, EqualsBreadthFirstSearchOverCycleTypes) {
  constexpr unsigned N = 18;
  CycleTypeSearch Search(N);
  std::mt19937 Random(4);
  for (unsigned Width : widthsUpTo()) {
    std::map<CycleType, unsigned> Distance = Search.distances(Width);
    ASSERT_EQ(Distance.size(), 385U);
    for (const auto &[Type, Length] : Distance)
      ASSERT_EQ(provedLength(graphOfType(Type), Width), Length)
          << text(graphOfType(Type), Width);

    auto Cost = [&](CycleType Type) {
      Type.resize(Type.size() + N - graphOfType(Type).size(), 1);
      return Distance.at(Type);
    };
    for (unsigned I = 0; I != 300; ++I) {
      Graph G = randomGraph(Random, N);
      ASSERT_EQ(provedLength(G, Width), enumerateCopySets(G, Cost))
          << text(G, Width);
    }
  }
}

TEST(Width, EqualsEnumerationOfCopySetsAndGroups) {
  std::mt19937 Random(5);
  unsigned HeuristicMisses = 0;
  for (unsigned Width : widthsUpTo()) {
    GroupEnumerator Groups(Width);
    SolverOptions Heuristic = atWidth(Width);
    Heuristic.How = Lowering::Heuristic;
    for (unsigned I = 0; I != 600; ++I) {
      Graph G = randomGraph(Random, 31);
      unsigned Shortest = enumerateCopySets(
          G, [&](const CycleType &Type) { return Groups.cost(Type); });
      ASSERT_EQ(provedLength(G, Width), Shortest) << text(G, Width);
      ASSERT_EQ(lengthAtWidth(G, atWidth(Width)), Shortest) << text(G, Width);

      Solution S = solveAtWidth(G, Heuristic);
      ASSERT_TRUE(implements(S.Instructions, G, std::nullopt, Width));
      ASSERT_LE(S.LowerBound, Shortest) << text(G, Width);
      HeuristicMisses += S.Instructions.size() > Shortest;
    }
  }
  // The heuristic is the planted fault: the graphs must expose it.
  EXPECT_GT(HeuristicMisses, 100U);
}

TEST(Width, FiveIsThePapersCase) {
  for (const CycleType &Type : allCycleTypes(32, 2)) {
    Graph G = graphOfType(Type);
    ASSERT_EQ(lengthAtWidth(G, atWidth(5)), decompose(G).Sig.cost());
  }
  std::mt19937 Random(6);
  for (unsigned I = 0; I != 10000; ++I) {
    Graph G = randomGraph(Random, 31);
    ASSERT_EQ(provedLength(G, 5), length(G)) << text(G, 5);
  }
}

/// The permutations with the fewest registers on which the greedy is too long.
static std::vector<CycleType> greedyFailures(unsigned Width) {
  std::vector<CycleType> Failures;
  for (unsigned N = 2; N <= 24 && Failures.empty(); ++N)
    for (const CycleType &Type : allCycleTypes(N, 2))
      if (greedyCost(Type, Width) != provedLength(graphOfType(Type), Width))
        Failures.push_back(Type);
  return Failures;
}

TEST(Width, TheGreedyFailsFromSevenUp) {
  using Types = std::vector<CycleType>;
  for (unsigned Width : widthsUpTo(6))
    EXPECT_EQ(greedyFailures(Width), Types()) << Width;
  EXPECT_EQ(greedyFailures(7), (Types{{3, 3, 2, 2, 2, 2}}));
  EXPECT_EQ(greedyFailures(8), (Types{{4, 3, 3, 2, 2, 2}}));
  for (unsigned Width : seq_inclusive(9, 12))
    EXPECT_EQ(graphOfType(greedyFailures(Width).at(0)).size(), 2 * Width);
}

TEST(Width, TheHardestKnownGraphOf32RegistersTakesFewSteps) {
  // Hill climbing on the steps found it: a cycle of 18 that carries 14 edges.
  Graph G;
  for (Reg From :
       {1,  28, 17, 12, 31, 29, 23, 30, 7, 6,  29, 20, 7,  30, 2,  19,
        14, 19, 17, 1,  10, 25, 23, 14, 7, 20, 2,  21, 12, 9,  31, 21})
    G.push_back({From, static_cast<Reg>(G.size())});
  for (unsigned Width : {7, 15, 31}) {
    Forest F(G);
    EXPECT_TRUE(searchOptimalCopySet(F, atWidth(Width).Set, Budget())) << Width;
  }
}

TEST(Width, PastTheBudgetTheCodeIsRightAndTheBoundHolds) {
  std::mt19937 Random(7);
  std::vector<CycleType> Types = allCycleTypes(40, 2);
  unsigned Unproved = 0;
  unsigned TooLong = 0;
  for (unsigned I = 0; I != 4000; ++I) {
    Graph G = I % 2 ? randomGraph(Random, 31)
                    : graphOfType(Types[Random() % Types.size()]);
    unsigned Width = 2 + Random() % 12;
    SolverOptions Options = atWidth(Width);
    Options.Steps = Budget(Random() % (I % 2 ? 200 : 10));
    Solution S = solveAtWidth(G, Options);
    std::optional<unsigned> Shortest = provedLength(G, Width);
    ASSERT_TRUE(implements(S.Instructions, G, std::nullopt, Width));
    ASSERT_LE(S.LowerBound, Shortest) << text(G, Width);
    Unproved += !S.isProvedShortest();
    TooLong += S.Instructions.size() > Shortest;
  }
  EXPECT_GT(TooLong, 10U);
  EXPECT_GE(Unproved, TooLong);
}

TEST(Width, PrefersAMovToASwap) {
  Graph Path = {{1, 2}, {2, 3}, {3, 4}};
  for (const Instruction &I : solveAtWidth(Path, atWidth(2)).Instructions)
    EXPECT_EQ(I.Op, Opcode::Mov);
  for (unsigned Width : widthsUpTo())
    EXPECT_EQ(solveAtWidth({{1, 2}}, atWidth(Width)).Instructions[0].Op,
              Opcode::Mov);
}

TEST(Width, FillsAllThirtyTwoOperands) {
  for (const CycleType &Type : {CycleType{32}, CycleType(16, 2)})
    EXPECT_EQ(provedLength(graphOfType(Type), 32), 1U);
}

TEST(Width, IsRefusedOutOfRange) {
  for (int64_t Width : {-1L, 0L, 1L, 33L, (1L << 32) + 5})
    EXPECT_EQ(toString(InstructionSet::ofWidth(Width).takeError()),
              "the width must be from 2 to 32, not " + std::to_string(Width));
}

TEST(Oracles, InterpreterCatchesAnInstructionThatIsTooWide) {
  Graph G = graphOfType({4, 3});
  Code C = solveAtWidth(G, atWidth(7)).Instructions;
  EXPECT_TRUE(implements(C, G, std::nullopt, 7));
  EXPECT_FALSE(implements(C, G, std::nullopt, 6));
  C.front().CycleEnds = 1 << 6;
  EXPECT_FALSE(implements(C, G, std::nullopt, 7));
}
