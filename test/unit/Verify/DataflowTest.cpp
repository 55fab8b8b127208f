//===- DataflowTest.cpp - The whole-function checker ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Dataflow/Dataflow.h"
#include "gtest/gtest.h"

using namespace perm::verify::dataflow;

namespace {

bool passes(const std::vector<Block> &Function) {
  return !findWrongRead(Function);
}

bool passes(std::initializer_list<Event> Events) {
  return passes(std::vector<Block>{{Events, {}}});
}

TEST(Dataflow, ACopyMayBeDroppedWhileItsSourceLasts) {
  EXPECT_TRUE(passes({{Event::OldCopy, 1, 2}, {Event::Read, 2, 1}}));
  EXPECT_FALSE(passes(
      {{Event::OldCopy, 1, 2}, {Event::Write, 3, 1}, {Event::Read, 2, 1}}));
}

TEST(Dataflow, CatchesAStaleCopy) {
  EXPECT_FALSE(passes(
      {{Event::NewCopy, 1, 2}, {Event::Write, 1, 1}, {Event::Read, 1, 2}}));
}

TEST(Dataflow, CatchesAValueLeftWhereACallDestroysIt) {
  EXPECT_FALSE(passes({{Event::Write, 16, 8},
                       {Event::OldDestroy, 8},
                       {Event::NewDestroy, 8},
                       {Event::Read, 16, 8}}));
}

TEST(Dataflow, ALandingPadSeesTheRegistersAsAtItsCall) {
  auto ThrowsAfter = [](unsigned Events) {
    return std::vector<Block>{
        {{{Event::Write, 16, 17}, {Event::NewSwap, 16, 17}}, {}, {{Events, 1}}},
        {{{Event::Read, 16, 16}}, {}}};
  };
  EXPECT_TRUE(passes(ThrowsAfter(2)));
  EXPECT_FALSE(passes(ThrowsAfter(1)));
}

TEST(Dataflow, AnyRegisterServesForAnUndefinedValue) {
  EXPECT_TRUE(passes(
      {{Event::OldDestroy, 1}, {Event::Write, 2, 3}, {Event::Read, 1, 3}}));
  EXPECT_FALSE(passes(
      {{Event::OldDestroy, 1}, {Event::Write, 1, 2}, {Event::Read, 1, 3}}));
}

TEST(Dataflow, ThreeXorsSwapAndTwoDoNot) {
  EXPECT_TRUE(passes({{Event::NewXor, 1, 2},
                      {Event::NewXor, 2, 1},
                      {Event::NewXor, 1, 2},
                      {Event::Read, 1, 2},
                      {Event::Read, 2, 1}}));
  EXPECT_FALSE(passes(
      {{Event::NewXor, 1, 2}, {Event::NewXor, 2, 1}, {Event::Read, 1, 2}}));
}

TEST(Dataflow, CatchesAFaultThatShowsInTheSecondIteration) {
  std::vector<Block> Loop{{{}, {1}},
                          {{{Event::Read, 1, 1}, {Event::Write, 1, 2}}, {2}},
                          {{{Event::NewSwap, 1, 2}}, {1}}};
  EXPECT_TRUE(passes(Loop));
  Loop[2].Events.clear();
  std::optional<Fault> F = findWrongRead(Loop);
  EXPECT_TRUE(F && F->Block == 1 && F->Event == 0);
}

TEST(Dataflow, AValueUndefinedOnOnePathMustSurviveTheOther) {
  std::vector<Block> Diamond{{{}, {1, 2}},
                             {{{Event::OldDestroy, 1}}, {3}},
                             {{{Event::Write, 1, 2}}, {3}},
                             {{{Event::Read, 1, 2}}, {}}};
  EXPECT_TRUE(passes(Diamond));
  Diamond[3].Events = {{Event::Read, 1, 1}};
  EXPECT_FALSE(passes(Diamond));
}

} // namespace
