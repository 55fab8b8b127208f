//===- RangeTest.cpp - The range controller's RTL against the model -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Range1.h"
#include "Range4.h"
#include "Tiles/RangeController.h"
#include "gtest/gtest.h"
#include <random>

using namespace perm::model;

namespace {

/// The ports in one cycle.
struct Cycle {
  enum { Nothing, Submit, Access, Fence } Asks = Nothing;
  RangeController::Range Asked = {};
  /// Whether what the core asks for is granted in this cycle.
  bool IsGranted = false;
  std::optional<RangeController::Range> Offered;
  bool IsDone = false;
};

/// Runs the model with a random core and random caches.
std::vector<Cycle> runModel(unsigned Buffers, unsigned Seed) {
  std::mt19937 Random(Seed);
  std::vector<Cycle> Cycles;
  auto At = [&](uint64_t Number) -> Cycle & {
    Cycles.resize(std::max<size_t>(Cycles.size(), Number + 1));
    return Cycles[Number];
  };
  RangeController Model(Buffers, [&](auto &Range, uint64_t Start) {
    uint64_t End = Start + (Random() % 3 ? 0 : Random() % 6);
    for (uint64_t Number = Start; Number <= End; ++Number)
      At(Number).Offered = Range;
    At(End).IsDone = true;
    return End;
  });

  // The lines straddle a carry through all bits.
  constexpr uint32_t Base = (1 << 26) - 12;
  uint64_t Now = 0;
  for (unsigned Left = 3000; Left--;
       Now += 1 + (Random() % 4 ? 0 : Random() % 9)) {
    uint32_t Line = Base + Random() % 24, Choice = Left ? Random() % 32 : 0;
    RangeController::Range R = {Line, Line + uint32_t(Random() % 7),
                                uint32_t(Random() % 8), 0};
    auto Asks = Cycle::Access;
    uint64_t Granted = 0;
    if (Choice == 0) {
      Asks = Cycle::Fence;
      Granted = Model.drain(Now);
    } else if (Choice < 16) {
      Asks = Cycle::Submit;
      Granted = Model.submit(R, Now);
    } else {
      Granted = Model.admit(Line, Now);
    }
    for (uint64_t Number = Now; Number <= Granted; ++Number) {
      At(Number).Asks = Asks;
      At(Number).Asked = R;
    }
    At(Now = Granted).IsGranted = true;
  }
  return Cycles;
}

template <class Rtl> void clock(Rtl &Unit) {
  for (bool Level : {false, true}) {
    Unit.clk = Level;
    Unit.eval();
  }
}

template <class Rtl>
testing::AssertionResult agrees(const std::vector<Cycle> &Cycles) {
  Rtl Unit;
  Unit.rst = true;
  clock(Unit);
  Unit.rst = false;
  clock(Unit);
  for (const Cycle &C : Cycles) {
    Unit.submit = C.Asks == Cycle::Submit;
    Unit.first = Unit.access_line = C.Asked.Line;
    Unit.last = C.Asked.Last;
    Unit.op = C.Asked.Operation;
    Unit.line_done = C.IsDone;
    Unit.eval();
    const bool Grants[] = {false, bool(Unit.ready), !Unit.hold, !Unit.busy};
    if (Grants[C.Asks] != C.IsGranted ||
        bool(Unit.busy) != C.Offered.has_value() ||
        (C.Offered && (Unit.line != C.Offered->Line ||
                       Unit.line_op != C.Offered->Operation ||
                       bool(Unit.line_is_first) == C.Offered->HasBegun)))
      return testing::AssertionFailure()
             << "they differ in cycle " << &C - Cycles.data();
    clock(Unit);
  }
  return testing::AssertionSuccess();
}

TEST(RangeController, AgreesWithTheModelInEachCycle) {
  for (unsigned Seed = 1; Seed <= 10; ++Seed) {
    EXPECT_TRUE(agrees<Range1>(runModel(1, Seed))) << "seed " << Seed;
    EXPECT_TRUE(agrees<Range4>(runModel(4, Seed))) << "seed " << Seed;
  }
}

TEST(RangeController, AModelWithOtherBuffersIsNoticed) {
  EXPECT_FALSE(agrees<Range1>(runModel(2, 1)));
  EXPECT_FALSE(agrees<Range4>(runModel(3, 1)));
  EXPECT_FALSE(agrees<Range4>(runModel(5, 1)));
}

} // namespace
