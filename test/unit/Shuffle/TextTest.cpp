//===- TextTest.cpp - Reading graphs --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/Text.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace perm;
using namespace perm::notation;

/// The graphs of \p Text, each after its line number, or the error.
static std::string reread(StringRef Text) {
  auto Graphs = parseGraphs(Text, "f");
  if (!Graphs)
    return toString(Graphs.takeError());
  std::string Result;
  for (const TextGraph &G : *Graphs)
    Result +=
        std::to_string(G.Line) + "[" + formatGraph(G.Edges, G.Names) + "]";
  return Result;
}

TEST(Text, AcceptsTheWaysPeopleWriteAGraph) {
  for (const char *Text : {"r1->r2 r2->r1", "r1->r2->r1", "R1 -> R2, R2 -> R1;",
                           "r1->r2\tr2->r1\r\n", "\xEF\xBB\xBFr1->r2 r2->r1",
                           " r1\u2192r2 r2\u2192r1 # r3->r4\n\n"})
    EXPECT_EQ(reread(Text), "1[r1->r2 r2->r1]") << Text;
}

TEST(Text, CountsLinesWithAnyEnding) {
  EXPECT_EQ(reread("# c\r\n\r\nr1->r2\rr3->r4\n\nr0->r4294967295"),
            "3[r1->r2]4[r3->r4]6[r0->r4294967295]");
}

TEST(Text, KnowsSparcNames) {
  EXPECT_EQ(reread("%O0->i1 %o6->%FP r1->%r16"),
            "1[%o0->%i1 %sp->%fp %g1->%l0]");
  EXPECT_EQ(cantFail(parseRegister("%l3")), 19U);
  for (Reg R = 0; R != 40; ++R)
    EXPECT_EQ(cantFail(parseRegister(formatRegister(R, Naming::Sparc))), R);
}

TEST(Text, NamesTheCauseAndPlaceOfAnError) {
  EXPECT_EQ(reread("\nr1->r2 r3->r2"),
            "f:2:12: r2 already receives the value of r1");
  EXPECT_EQ(reread("r1 r2"), "f:1:4: expected '->' after r1");
  EXPECT_EQ(reread("r1->"), "f:1:5: expected a register after '->'");
  EXPECT_EQ(reread("%g0->%o0"),
            "f:1:1: '%g0' is the constant zero and has no edges");
  for (std::string Bad : {"%o8", "%f0", "%r32", "r4294967296", "7", "(r1)"})
    EXPECT_EQ(reread("r1->" + Bad),
              "f:1:5: expected a register such as r8 or %o0, found '" + Bad +
                  "'");
  EXPECT_EQ(reread("\xFF\xFEr"), "f:1:1: the text is UTF-16; save it as UTF-8");
}

TEST(Text, LimitsTheSizeOfAGraph) {
  std::string Path = "r0";
  for (unsigned I = 1; I <= MaxTextEdges; ++I)
    Path += "->r" + std::to_string(I);
  EXPECT_EQ(cantFail(parseGraphs(Path, "f")).at(0).Edges.size(), MaxTextEdges);
  EXPECT_TRUE(
      StringRef(reread(Path + "->r0")).ends_with("at most 10000 edges"));
}
