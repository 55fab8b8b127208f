//===- TileTest.cpp - The timing and the order of a tiled machine ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guest.h"
#include "Tiles/Calendar.h"
#include "Tiles/RangeController.h"
#include "Tiles/Registers.h"
#include <random>

using namespace perm::model;
using namespace perm::model::test;
using llvm::cantFail;

namespace {

TEST(Calendar, GivesTheFirstGapThatIsLongEnough) {
  std::mt19937 Random(1);
  Calendar C;
  std::vector<bool> Busy(1 << 18);
  for (unsigned Round = 0; Round < 3000; ++Round) {
    unsigned Request = 40 * Round + Random() % 500;
    unsigned Length = 1 + Random() % (Round % 8 ? 10 : 200);
    auto Gap = std::search_n(Busy.begin() + Request, Busy.end(), Length, false);
    ASSERT_EQ(C.book(Request, Length), uint64_t(Gap - Busy.begin()));
    std::fill_n(Gap, Length, true);
  }
}

TEST(RangeController, HoldsOnlyAccessesToLinesThatAreStillToCome) {
  RangeController R(1, [](auto &, uint64_t Start) { return Start + 1; });
  EXPECT_EQ(R.submit({10, 13, 0, 0}, 0), 0U);
  EXPECT_EQ(R.admit(9, 1), 1U);
  EXPECT_EQ(R.admit(14, 1), 1U);
  EXPECT_EQ(R.admit(11, 1), 5U);
  EXPECT_EQ(R.admit(10, 5), 5U);
  EXPECT_EQ(R.submit({20, 20, 0, 0}, 5), 9U) << "the only buffer is taken";
  EXPECT_EQ(R.drain(9), 12U);
}

Code storeTo(unsigned Asi, uint32_t Address, uint32_t Value) {
  return set(Address, G1) + set(Value, G2) +
         Code{reg(STA, G1, G0, G2) | Asi << 5};
}
Code command(uint32_t Register, uint32_t Value) {
  return storeTo(PERM_TILE_ASI, Register, Value);
}
Code repeated(int Rounds, const Code &Body) {
  return Code{imm(OR, G0, Rounds, L0)} + Body +
         Code{imm(SUBCC, L0, 1, L0), branch(NotEqual, -int(Body.size()) - 1),
              Nop};
}

/// Each core runs \p Body with DataAddress in %g7 and its number in %o0, and
/// then sleeps, so that the run ends in a deadlock.
std::unique_ptr<Simulator> runEverywhere(const Code &Body,
                                         const SimulatorOptions &Options) {
  Code Shared = set(DataAddress, G7) + Body + Code{reg(WRY, G0, G0, 19), Nop};
  Code Start = command(PERM_TILE_A, RamBase);
  unsigned Cores = Options.Tiling.Cores;
  for (unsigned K = 1; K < Options.Tiling.Tiles * Cores; ++K)
    Start = Start + command(PERM_TILE_B, K) +
            command(PERM_TILE_START, K / Cores << 8 | K % Cores);
  Start = Start + set(RamBase, G1) +
          Code{reg(JMPL, G1, G0, G0), reg(OR, G0, G0, O0)};
  std::string Elf = elfOf(Shared + Start, RamBase + 4 * Shared.size());
  auto Sim = cantFail(Simulator::create({Elf, "test"}, Options));
  EXPECT_EQ(Sim->run(), Stop::Fault);
  EXPECT_EQ(Sim->diagnosis().substr(0, 8), "deadlock") << Sim->diagnosis();
  return Sim;
}

SimulatorOptions tiled(unsigned Tiles, unsigned Cores,
                       EngineKind Kind = EngineKind::Lockstep) {
  SimulatorOptions O;
  O.Kind = Kind;
  O.RamMiB = Tiles;
  O.Tiling.Tiles = Tiles;
  O.Tiling.Cores = Cores;
  return O;
}

/// Those of the slowest core, without its sleep.
uint64_t cyclesOf(const Code &Body, const SimulatorOptions &Options) {
  uint64_t Most = 0;
  TiledCounts All =
      runEverywhere(Body, Options)->tiledCounts().value_or(TiledCounts());
  for (const Counts &C : All.Cores)
    Most = std::max(Most, C.cycles() - C[Event::PowerDown]);
  return Most;
}

TEST(Tiles, AtomicsLoseNoUpdateAndTilesKeepTheirOwnVariables) {
  const Code Increment = {imm(LD, G7, 0, O1),
                          imm(ADD, O1, 1, O2),
                          reg(CASA, G7, O1, O2) | 10 << 5,
                          reg(SUBCC, O1, O2, G0),
                          branch(NotEqual, -4),
                          Nop};
  for (EngineKind Kind : {EngineKind::Fast, EngineKind::Lockstep})
    for (unsigned Quantum : {1, 7, 128}) {
      SimulatorOptions O = tiled(2, 3, Kind);
      O.Tiling.Quantum = Quantum;
      auto Sim = runEverywhere(repeated(80, Increment), O);
      for (unsigned Core : {0, 3}) {
        Sim->select(Core);
        EXPECT_EQ(Sim->peek(DataAddress + 3, 1)[0], 240);
      }
    }
}

TEST(Tiles, AStoreMakesTheOtherCoresMiss) {
  const Code Load = {imm(LD, G7, 0, O1)}, Store = {imm(ST, G7, 4, G0)};
  SimulatorOptions O = tiled(1, 2);
  O.Tiling.Quantum = 1;
  auto Misses = [&](const Code &Body) {
    return runEverywhere(repeated(100, Body), O)->counts()[Event::DCacheMisses];
  };
  EXPECT_EQ(Misses(Load), 2U);
  EXPECT_GT(Misses(Load + Store), 50U);
}

TEST(Tiles, CoresShareTheirBusAndTilesShareDram) {
  const Code Stores = repeated(200, Code(8, imm(ST, G7, 0, G0)));
  // A store takes the bus for two cycles, and a line takes DRAM for sixteen.
  EXPECT_LT(cyclesOf(Stores, tiled(4, 1)), 4U * 1600);
  EXPECT_GE(cyclesOf(Stores, tiled(1, 4)), 4U * 2 * 1600 * 9 / 10);
  const Code Misses = repeated(500, {imm(LD, G7, 0, O1), imm(ADD, G7, 32, G7)});
  EXPECT_LT(cyclesOf(Misses, tiled(2, 1)), 100U * 500);
  EXPECT_GE(cyclesOf(Misses, tiled(16, 1)), 16U * 16 * 500 * 9 / 10);
}

TEST(Tiles, EachLatencyCountsOnceForEachMiss) {
  auto Extra = [](unsigned TileOptions::*Latency) {
    auto Misses = [&](int Count, unsigned More) {
      // The second tile skips the loop.
      Code Loop = repeated(Count, {imm(LD, G7, 0, O1), imm(ADD, G7, 32, G7)});
      SimulatorOptions O = tiled(2, 1);
      O.Tiling.*Latency += More;
      return cyclesOf(Code{reg(SUBCC, O0, G0, G0),
                           branch(NotEqual, int(Loop.size()) + 2), Nop} +
                          Loop,
                      O);
    };
    return Misses(200, 5) - Misses(100, 5) - (Misses(200, 0) - Misses(100, 0));
  };
  EXPECT_EQ(Extra(&TileOptions::L2Latency), 500U);
  EXPECT_EQ(Extra(&TileOptions::DramLatency), 500U);
  EXPECT_EQ(Extra(&TileOptions::NetworkLatency), 2 * 500U);
  EXPECT_EQ(Extra(&TileOptions::DramWordCycles), 8 * 500U);
}

TEST(Tiles, ARangeWithoutWaitingHoldsBackOnlyItsOwnLines) {
  constexpr uint32_t Lines = 1000;
  auto After = [](unsigned How, uint32_t Offset) {
    Code Load = set(DataAddress + Offset, O2) + Code{imm(LD, O2, 0, O1)};
    uint32_t Value = 32 * Lines << PERM_CACHE_BYTES_SHIFT | How;
    return cyclesOf(Load + storeTo(PERM_CACHE_ASI, DataAddress, Value) + Load,
                    tiled(2, 1));
  };
  constexpr unsigned Wait = PERM_CACHE_WRITE_BACK,
                     NoWait = Wait | PERM_CACHE_NO_WAIT;
  EXPECT_GT(After(Wait, 32 * Lines), Lines);
  EXPECT_LT(After(NoWait, 32 * Lines), Lines);
  EXPECT_LT(After(NoWait, 0), Lines);
  EXPECT_GT(After(NoWait, 32 * Lines - 4), Lines) << "even though it hits";
}

} // namespace
