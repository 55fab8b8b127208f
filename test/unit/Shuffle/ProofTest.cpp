//===- ProofTest.cpp - Z3's verdicts --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Proof/Proof.h"
#include "Oracles.h"
#include "Shuffle/Width.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perm;
using namespace perm::verify;

static constexpr TimeLimit Ample = std::chrono::minutes(5);

TEST(Proof, RefutesWrongCode) {
  Graph G = {{1, 2}, {2, 3}, {3, 1}, {3, 4}, {5, 5}};
  Instruction Permi{Opcode::Permi5, {1, 2, 3}};
  Instruction Mov{Opcode::Mov, {1, 4}};
  EXPECT_EQ(proveCorrect(G, {Permi, Mov}, Ample).Result, Verdict::Proved);
  EXPECT_EQ(proveCorrect(G, {{Opcode::Permi5, {3, 2, 1}}, Mov}, Ample).Result,
            Verdict::Refuted);

  CorrectnessProof Early = proveCorrect(G, {Mov, Permi}, Ample);
  EXPECT_EQ(Early.Result, Verdict::Refuted);
  EXPECT_EQ(Early.Violated.To, 4U);
  CorrectnessProof Clobber =
      proveCorrect(G, {Permi, Mov, {Opcode::Xor, {1, 5}}}, Ample);
  EXPECT_EQ(Clobber.Result, Verdict::Refuted);
  EXPECT_EQ(Clobber.Violated.To, 5U);
}

/// Z3 accepts the solver's length, and finds real code below any greater one.
static void expectTightBound(const Graph &G, InstructionSet Set = {}) {
  Code C = solveAtWidth(G, {Set}).Instructions;
  EXPECT_EQ(proveCorrect(G, C, Ample).Result, Verdict::Proved);
  EXPECT_EQ(proveShortest(G, C.size(), Ample, Set).Result, Verdict::Proved);
  ShortnessProof Padded = proveShortest(G, C.size() + 1, Ample, Set);
  EXPECT_EQ(Padded.Result, Verdict::Refuted);
  EXPECT_EQ(Padded.Shorter.size(), C.size());
  for (const Instruction &I : Padded.Shorter)
    EXPECT_LE(I.Regs.size(), Set.width());
  EXPECT_EQ(proveCorrect(G, Padded.Shorter, Ample).Result, Verdict::Proved);
}

TEST(Proof, AgreesWithTheSolverOnRandomGraphs) {
  std::mt19937 Random(3);
  for (unsigned I = 0; I != 40; ++I)
    if (Graph G = randomGraph(Random, 9); !G.empty())
      expectTightBound(G);
}

TEST(Proof, AgreesWithTheSolverAtOtherWidths) {
  std::mt19937 Random(9);
  for (unsigned Width : {2, 3, 4, 6, 7, 8, 32}) {
    InstructionSet Set = cantFail(InstructionSet::ofWidth(Width));
    expectTightBound(graphOfType({3, 2, 2}), Set);
    for (unsigned I = 0; I != 4; ++I)
      if (Graph G = randomGraph(Random, std::min(Width + 4, 9U)); !G.empty())
        expectTightBound(G, Set);
  }
}

TEST(Proof, KnowsEachFormOfPermi23) {
  expectTightBound({{1, 2}, {2, 1}, {3, 4}, {4, 3}});
  expectTightBound({{1, 2}, {2, 1}, {3, 4}, {4, 5}, {5, 3}});
  expectTightBound({{1, 2}, {2, 3}, {3, 1}, {4, 5}, {5, 4}});
}

TEST(Proof, DoesNotTakeATimeOutForAProof) {
  EXPECT_EQ(proveShortest({{1, 2}, {2, 1}}, 1, TimeLimit(0)).Result,
            Verdict::TimedOut);
  EXPECT_EQ(proveGreedyLemma(TimeLimit(0)).Result, Verdict::TimedOut);
}

TEST(GreedyLemma, Holds) {
  LemmaProof Proof = proveGreedyLemma(Ample);
  EXPECT_EQ(Proof.Result, Verdict::Proved);
  EXPECT_GT(Proof.Cases, 100U);
}

TEST(GreedyLemma, IsAboutTheSolversFormula) {
  CostFormula Formula;
  for (int A2 = 0; A2 != 50; ++A2) {
    for (int A3 = 0; A3 != 50; ++A3) {
      auto RoundedUp = [&](CostFormula::Case C) {
        return (C.PerA2 * A2 + C.PerA3 * A3 + C.Divisor - 1) / C.Divisor;
      };
      Signature Sig{7, static_cast<unsigned>(A2), static_cast<unsigned>(A3)};
      ASSERT_EQ(
          static_cast<int>(Sig.cost()),
          7 + std::max(RoundedUp(Formula.First), RoundedUp(Formula.Second)));
    }
  }
}

TEST(GreedyLemma, FailsForSixOperands) {
  EXPECT_EQ(proveGreedyLemma(Ample, 6).Result, Verdict::Refuted);
}

TEST(GreedyLemma, FailsForAFormulaThatOverprices3Cycles) {
  LemmaProof Proof = proveGreedyLemma(Ample, 5, {{1, 1, 2}, {1, 3, 3}});
  EXPECT_EQ(Proof.Result, Verdict::Refuted);
  EXPECT_NE(Proof.Counterexample.find("cycles of sizes"), std::string::npos);
}
