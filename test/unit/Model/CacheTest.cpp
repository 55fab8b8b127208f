//===- CacheTest.cpp - Line fills, the bus and the control register -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// test/Model/calibration.test holds the figures of the real LEON3. These tests
// isolate what those programs do not.
//
//===----------------------------------------------------------------------===//

#include "Guest.h"
#include <numeric>
#include <random>

using namespace perm::model;
using namespace perm::model::test;

namespace {

using Answer = InstructionCache::Answer;

class Fetches : public testing::Test {
protected:
  Answer fetch(uint32_t Offset, uint64_t Now, bool Turns = false,
               bool IsSpeculative = false) {
    return Cache.fetch({RamBase + Offset, true, IsSpeculative, Turns}, Now);
  }
  /// Fetches one word and turns away, long after the fetch before.
  Answer::Kind visit(uint32_t Offset, bool IsSpeculative = false) {
    return fetch(Offset, Time += 100, true, IsSpeculative).Outcome;
  }

  BusArbiter Arbiter{1};
  InstructionCache Cache{{}, Arbiter, nullptr};
  uint64_t Time = 0;
};

TEST_F(Fetches, ThePipelineRunsWhileALineFills) {
  EXPECT_EQ(fetch(20, 0).Resume, 4U);
  EXPECT_EQ(fetch(24, 4).Resume, 6U);
  EXPECT_EQ(fetch(28, 6).Resume, 9U);
  EXPECT_FALSE(Cache.isFilling());
}

TEST_F(Fetches, APipelineThatFallsBehindWaitsForTheEnd) {
  EXPECT_EQ(fetch(0, 0).Resume, 4U);
  EXPECT_EQ(Cache.skip(4, false), 5U);
  EXPECT_EQ(Cache.skip(5, false), 3U + 8 * 2);
}

TEST_F(Fetches, OnlyTheWordsFromTheMissOnBecomeValid) {
  EXPECT_EQ(visit(16), Answer::Miss);
  EXPECT_EQ(visit(28), Answer::Hit);
  EXPECT_FALSE(Cache.Tags.hitsLatestLine(RamBase + 12));
  EXPECT_EQ(visit(12), Answer::Miss);
  EXPECT_EQ(visit(16), Answer::Hit);
  Cache.Bursts = false;
  EXPECT_EQ(visit(64), Answer::Miss);
  EXPECT_EQ(visit(64), Answer::Hit);
  EXPECT_FALSE(Cache.Tags.hitsLatestLine(RamBase + 68));
  EXPECT_EQ(visit(68), Answer::Miss);
}

TEST_F(Fetches, ARefusedMissTakesNoBusButCountsAsAUseOfTheFirstWay) {
  visit(0);
  visit(4096);
  EXPECT_EQ(visit(8192, /*IsSpeculative=*/true), Answer::Refused);
  EXPECT_EQ(Arbiter.transfer(Time, 1), Time + 2);
  EXPECT_EQ(visit(8192), Answer::Miss);
  EXPECT_EQ(visit(0), Answer::Hit);
  EXPECT_EQ(visit(4096), Answer::Miss);
}

TEST_F(Fetches, AMissDoesNotSeeTheUseInTheCycleBefore) {
  visit(0);
  visit(4096);
  EXPECT_EQ(fetch(0, Time += 100).Outcome, Answer::Hit);
  EXPECT_EQ(fetch(8192, Time + 1, /*Turns=*/true).Outcome, Answer::Miss);
  EXPECT_EQ(visit(4096), Answer::Hit);
}

TEST_F(Fetches, AStoreAndAFillWaitForEachOther) {
  DataCache Data({}, Arbiter, nullptr);
  EXPECT_EQ(Data.write(RamBase, 2, 0).Ready, 5U);
  EXPECT_EQ(fetch(24, 1).Resume, 8U);
  EXPECT_EQ(Data.write(RamBase, 1, 8).Ready, 11U);
}

TEST(Tags, KeepTheOrderOfUseForAnyNumberOfWays) {
  for (unsigned Ways = 1; Ways <= 8; ++Ways) {
    TagStore Tags({Ways, 1, 16});
    std::vector<unsigned> OldestFirst(Ways);
    std::iota(OldestFirst.begin(), OldestFirst.end(), 0);
    std::mt19937 Random(Ways);
    for (unsigned Round = 0; Round < 200; ++Round) {
      ASSERT_EQ(Tags.oldestWay(5), OldestFirst.front());
      unsigned Way = Random() % Ways;
      Tags.touch(5, Way);
      llvm::erase(OldestFirst, Way);
      OldestFirst.push_back(Way);
    }
  }
}

class CacheControl : public testing::TestWithParam<EngineKind> {
protected:
  CacheControl() { Options.Timing.IdealMemory = false; }
  static Code write(uint32_t Value) {
    return set(Value, O5) + Code{reg(STA, G0, G0, O5) | 2 << 5};
  }
  static Code read(int Offset, unsigned Rd) {
    return {imm(OR, G0, Offset, Rd), reg(LDA, Rd, G0, Rd) | 2 << 5};
  }

  SimulatorOptions Options = optionsFor(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Engines, CacheControl,
                         testing::Values(EngineKind::Fast,
                                         EngineKind::Lockstep));

TEST_P(CacheControl, ReadsBackAndDescribesTheCaches) {
  Guest G(read(0, L0) + read(8, L1) + read(12, L2) + write(0x34) + read(0, L3),
          Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[L0], 0x1000fU);
  EXPECT_EQ(G[L1], 0x11230000U);
  EXPECT_EQ(G[L2], 0x00220000U);
  EXPECT_EQ(G[L3], 0x34U);
}

TEST_P(CacheControl, AFlushIsPendingForAWhile) {
  Guest G(write(0x61000f) + read(0, L0) + Code(300, Nop) + read(0, L1),
          Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[L0], 0x1c00fU);
  EXPECT_EQ(G[L1], 0x1000fU);
}

TEST_P(CacheControl, AnInterruptFreezesTheCachesThatAskForIt) {
  Options.InterruptEvery = 1000;
  Guest G(write(0x2f) + Code(1000, Nop) + read(0, L0), Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[L0], 0x27U);
}

TEST(CacheModes, DecideWhatHits) {
  SimulatorOptions Options = optionsFor(EngineKind::Lockstep);
  Options.Timing.IdealMemory = false;
  const uint32_t Old = imm(LD, G7, 0, O0), New = imm(LD, G7, 64, O0);
  auto MissesAfter = [&](const Code &Change) {
    Guest G(Code{Old} + Change + Code{Old, Old, New, New}, Options);
    EXPECT_TRUE(G.finishes());
    return G.count(Event::DCacheMisses) - 1;
  };
  auto Control = [](int Value) {
    return Code{imm(OR, G0, Value, O5), reg(STA, G0, G0, O5) | 2 << 5};
  };
  EXPECT_EQ(MissesAfter(Control(0xf)), 1U);
  EXPECT_EQ(MissesAfter(Control(0x7)), 2U) << "frozen";
  EXPECT_EQ(MissesAfter(Control(0x3)), 4U) << "disabled";
  EXPECT_EQ(MissesAfter(Code{imm(FLUSH, G7, 0, G0)}), 4U) << "still flushing";
  EXPECT_EQ(
      MissesAfter(Code{reg(STA, G0, G0, G0) | 0x11 << 5} + Code(300, Nop)), 2U);
  EXPECT_EQ(MissesAfter({reg(LDA, G7, G0, O0) | 1 << 5}), 2U) << "forced miss";
}

} // namespace
