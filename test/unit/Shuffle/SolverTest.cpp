//===- SolverTest.cpp - The solver against its oracles --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Shuffle/Solver.h"
#include "Notation/Text.h"
#include "Oracles.h"
#include "PaperProgram.h"
#include "llvm/ADT/STLExtras.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perm;
using namespace perm::notation;

static Graph graph(StringRef Text) {
  return cantFail(parseGraphs(Text, "test")).at(0).Edges;
}

static std::string text(ArrayRef<Edge> G) {
  return formatGraph(G, Naming::Numbers);
}

static unsigned countOf(ArrayRef<Instruction> C, Opcode Op) {
  return count_if(C, [&](const Instruction &I) { return I.Op == Op; });
}

static unsigned countPermis(ArrayRef<Instruction> C) {
  return countOf(C, Opcode::Permi5) + countOf(C, Opcode::Permi23);
}

/// Each lowering gives right code, of the length that it predicts.
static bool isSound(ArrayRef<Edge> G) {
  for (Lowering How : {Lowering::Optimal, Lowering::Heuristic}) {
    Code C = solve(G, How);
    Decomposition D = decompose(G, How);
    if (!implements(C, G) || C.size() != length(G, How) ||
        C.size() != D.CopySet.size() + D.Sig.cost() ||
        countOf(C, Opcode::Xor) != 0)
      return false;
  }
  for (std::optional<Reg> Scratch : {std::optional<Reg>(), {40}}) {
    Code C = solve(G, Lowering::Moves, Scratch);
    if (!implements(C, G, Scratch) || countPermis(C) != 0 ||
        C.size() != length(G, Lowering::Moves, Scratch.has_value()))
      return false;
  }
  return true;
}

TEST(Shortest, EqualsBreadthFirstSearchUpToSixRegisters) {
  unsigned Graphs = 0;
  for (unsigned N = 1; N <= 6; ++N) {
    ContentSearch Search(N);
    Graphs = 0;
    forEachGraph(N, [&](const Graph &G) {
      ++Graphs;
      Code C = solve(G);
      ASSERT_EQ(C.size(), Search.shortest(G).Length) << text(G);
      ASSERT_EQ(countPermis(C), Search.shortest(G).Permis) << text(G);
      ASSERT_TRUE(isSound(G)) << text(G);
    });
  }
  EXPECT_EQ(Graphs, 117649U);
}

TEST(Shortest, EqualsEnumerationOfCopySets) {
  std::mt19937 Random(1);
  unsigned HeuristicMisses = 0;
  unsigned CyclesOpened = 0;
  auto CountCycles = [](const Decomposition &D) {
    return count_if(D.Chains, [](const Chain &C) { return C.IsCycle; });
  };
  for (unsigned I = 0; I != 100000; ++I) {
    Graph G = randomGraph(Random, 31);
    unsigned Shortest = enumerateCopySets(G, permiCost);
    ASSERT_EQ(solve(G).size(), Shortest) << text(G);
    ASSERT_TRUE(isSound(G)) << text(G);
    HeuristicMisses += length(G, Lowering::Heuristic) > Shortest;
    CyclesOpened += CountCycles(decompose(G)) <
                    CountCycles(decompose(G, Lowering::Heuristic));
  }
  // The heuristic is the planted fault here: the graphs must expose it, and
  // must reach the part of the dynamic program that opens a cycle.
  EXPECT_GT(HeuristicMisses, 1000U);
  EXPECT_GT(CyclesOpened, 1000U);
  RecordProperty("heuristic_misses", HeuristicMisses);
  RecordProperty("cycles_opened", CyclesOpened);
}

TEST(Shortest, EqualsThePapersProgram) {
  forEachGraph(5, [&](const Graph &G) {
    ASSERT_EQ(length(G), lengthByPaperProgram(G)) << text(G);
  });

  // These graphs have far too many copy sets to enumerate.
  std::mt19937 Random(8);
  unsigned HeuristicMisses = 0;
  for (unsigned I = 0; I != 1500; ++I) {
    Graph G = randomGraph(Random, 120);
    unsigned Shortest = lengthByPaperProgram(G);
    ASSERT_EQ(solve(G).size(), Shortest) << text(G);
    HeuristicMisses += length(G, Lowering::Heuristic) > Shortest;
  }
  EXPECT_GT(HeuristicMisses, 100U);
}

TEST(Shortest, SolvesTheExampleOfTheDynamicProgram) {
  Graph G = graph("r1->r2->r3 r1->r4->r5->r6 r7->r8 r9->r10");
  EXPECT_EQ(text(decompose(G).CopySet), "r1->r4");
  EXPECT_EQ(decompose(G).Sig.cost(), 2U);
  EXPECT_EQ(decompose(G, Lowering::Heuristic).Sig.cost(), 3U);
}

TEST(Shortest, ControlEqualsSearchOverMovsAndXors) {
  XorSearch Search;
  forEachGraph(4, [&](const Graph &G) {
    ASSERT_EQ(length(G, Lowering::Moves), Search.shortest(G, std::nullopt))
        << text(G);
  });
  forEachGraph(3, [&](const Graph &G) {
    ASSERT_EQ(length(G, Lowering::Moves, true), Search.shortest(G, 3))
        << text(G);
  });
}

TEST(Oracles, SearchCatchesAWastefulGreedy) {
  // This greedy knows no permi23, and gives each cycle its own instructions.
  ContentSearch Search(4);
  unsigned Caught = 0;
  forEachGraph(4, [&](const Graph &G) {
    Decomposition D = decompose(G);
    Caught += D.CopySet.size() + D.Sig.X + D.Sig.A2 + D.Sig.A3 !=
              Search.shortest(G).Length;
  });
  EXPECT_GT(Caught, 0U);
}

TEST(Oracles, InterpreterCatchesWrongCode) {
  Graph G = graph("r1->r2 r2->r3 r3->r1 r3->r4 r5->r5");
  Instruction Permi{Opcode::Permi5, {1, 2, 3}};
  Instruction Mov{Opcode::Mov, {1, 4}};
  EXPECT_TRUE(implements({Permi, Mov}, G));
  EXPECT_FALSE(implements({Mov, Permi}, G));
  EXPECT_FALSE(implements({{Opcode::Permi5, {3, 2, 1}}, Mov}, G));
  EXPECT_FALSE(implements({Permi, Mov, {Opcode::Mov, {1, 6}}}, G));
  EXPECT_FALSE(implements({Permi, Mov, {Opcode::Permi5, {1, 1}}}, G));
}

TEST(Solver, PrefersAMovToAPermi) {
  EXPECT_EQ(countPermis(solve(graph("r1->r2"))), 0U);
  EXPECT_EQ(countPermis(solve(graph("r1->r2 r1->r3"))), 0U);
  EXPECT_EQ(countPermis(solve(graph("r1->r2->r3 r4->r5->r6"))), 1U);
  EXPECT_EQ(countPermis(solve(graph("r1->r2 r3->r4->r3 r5->r6->r5"))), 1U);
}

TEST(Solver, HeuristicKeepsCyclesAndTheLongestPath) {
  Decomposition D =
      decompose(graph("r1->r2 r1->r3->r4 r1->r5 r6->r7->r6 r7->r8->r9->r10"),
                Lowering::Heuristic);
  EXPECT_EQ(text(D.CopySet), "r1->r2 r1->r5 r7->r8");
  EXPECT_EQ(std::tuple(D.Sig.X, D.Sig.A2, D.Sig.A3), std::tuple(0U, 1U, 2U));
}

TEST(Solver, ControlBreaksCyclesAsCheaplyAsItCan) {
  auto Control = [](StringRef Text, std::optional<Reg> Scratch = std::nullopt) {
    Code C = solve(graph(Text), Lowering::Moves, Scratch);
    return std::pair(countOf(C, Opcode::Mov), countOf(C, Opcode::Xor));
  };
  EXPECT_EQ(Control("r1->r2->r3->r1"), std::pair(0U, 6U));
  EXPECT_EQ(Control("r1->r2->r3->r1", 9), std::pair(4U, 0U));
  EXPECT_EQ(Control("r1->r2->r3->r1 r4->r4->r5"), std::pair(5U, 0U));
  EXPECT_EQ(Control("r1->r2->r3->r1 r2->r4"), std::pair(4U, 0U));
}

TEST(Solver, IgnoresHowRegistersAreNumbered) {
  std::mt19937 Random(2);
  for (unsigned I = 0; I != 1000; ++I) {
    Graph G = randomGraph(Random, 31);
    Graph Renamed;
    auto Rename = [](Reg R) { return R < 16 ? ~(R - 1) : R + 230; };
    for (Edge E : G)
      Renamed.push_back({Rename(E.From), Rename(E.To)});
    ASSERT_EQ(solve(Renamed).size(), solve(G).size()) << text(G);
  }
}

TEST(Solver, TakesLargeGraphs) {
  // A cycle with a leaf at each register: a mov for each fork, and a permi for
  // every four edges that are kept.
  constexpr unsigned Size = 100000;
  Graph G;
  for (Reg R = 0; R != Size; ++R)
    G.append({{R, (R + 1) % Size}, {R, Size + R}});
  EXPECT_EQ(solve(G).size(), Size + Size / 4);
}
