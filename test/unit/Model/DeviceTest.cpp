//===- DeviceTest.cpp - The UART's receiver, and power-down ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Devices/TimerUnit.h"
#include "Guest.h"
#include "gmock/gmock.h"
#include <unistd.h>

using namespace perm::model;
using namespace perm::model::test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

class Board : public testing::TestWithParam<EngineKind> {
protected:
  /// Makes \p Text all of the guest's stdin.
  void type(llvm::StringRef Text) {
    int Ends[2];
    ASSERT_EQ(pipe(Ends), 0);
    Input = Descriptor(Ends[0]);
    Descriptor Writer(Ends[1]);
    ASSERT_EQ(write(Writer.get(), Text.data(), Text.size()),
              ssize_t(Text.size()));
    Options.Host.Input = Input.get();
  }

  SimulatorOptions Options = optionsFor(GetParam());
  Descriptor Input;
};
INSTANTIATE_TEST_SUITE_P(Engines, Board,
                         testing::Values(EngineKind::Fast,
                                         EngineKind::Lockstep));

const Code Base = set(0x80000000, G1);
constexpr uint32_t PowerDown = reg(WRY, G0, G0, 19);

Code put(int Value, int Offset) {
  return {imm(OR, G0, Value, G2), imm(ST, G1, Offset, G2)};
}

TEST_P(Board, TheUartReceivesOnceItIsEnabled) {
  type("a\r");
  Guest G(Base + Code{imm(LD, G1, 0x104, L0)} + put(1, 0x108) +
              Code{imm(LD, G1, 0x104, L1), imm(LD, G1, 0x100, L2),
                   imm(LD, G1, 0x104, L3), imm(LDUB, G1, 0x103, L4),
                   imm(LD, G1, 0x104, L5)},
          Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_THAT((Code{G[L0], G[L1], G[L2], G[L3], G[L4], G[L5]}),
              ElementsAre(6, 7, 'a', 7, '\r', 6));
}

TEST_P(Board, EachByteWakesTheCoreUntilTheInputEnds) {
  type("xyz");
  Guest G(Base + put(1 << 3, 0x240) + put(5, 0x108) +
              Code{PowerDown, branch(Always, -1), Nop},
          Options,
          {imm(LD, G1, 0x100, G3), imm(STB, G7, 0, G3), imm(ADD, G7, 1, G7)});
  ASSERT_EQ(G->run(), Stop::Fault);
  EXPECT_EQ(G.word(DataAddress), 0x78797a00U);
  EXPECT_THAT(
      G->diagnosis(),
      HasSubstr("power-down at pc 0x40002018, and no interrupt can end it"));
}

Code sleepFor(int Cycles) {
  return Base + put(1 << 6, 0x240) + put(Cycles, 0x314) + put(0xf, 0x318) +
         Code{PowerDown};
}

TEST_P(Board, PowerDownLastsUntilTheTimerInterrupts) {
  auto Run = [&](int Cycles) {
    Guest G(sleepFor(Cycles) + Code{permi5({O0, O1})}, Options,
            {imm(ST, G7, 0, L1)});
    EXPECT_TRUE(G.finishes());
    EXPECT_EQ(G.word(DataAddress), BodyAddress + 4 * sleepFor(0).size());
    EXPECT_EQ(G[O1], initial(O0));
    EXPECT_EQ(G->counts().cycles(), G->engine().cycles());
    return G->counts();
  };
  Counts Short = Run(1000), Long = Run(4000);
  EXPECT_EQ(Long.Instructions, Short.Instructions);
  EXPECT_EQ(Long[Event::PowerDown], Short[Event::PowerDown] + 3000);
}

TEST_P(Board, ASleepCanBeCutAtAnyCycle) {
  Guest Whole(sleepFor(500), Options), Cut(sleepFor(500), Options);
  ASSERT_TRUE(Whole.finishes());
  for (uint64_t Cycle = 7; Cut->runUntil(Cycle) == Stop::Limit;)
    Cycle += 7;
  EXPECT_EQ(Cut->counts().Events, Whole->counts().Events);
}

TEST_P(Board, PowerDownBehindThePilIsAFaultAndNoHang) {
  Options.InterruptEvery = 100000;
  Guest G(Code{imm(WRPSR, G0, 0xea0, G0)} + sleepFor(100), Options);
  ASSERT_EQ(G->run(), Stop::Fault);
  EXPECT_EQ(G->engine().fault().Why, Fault::NeverWakes);
}

TEST_P(Board, PowerDownIsPrivileged) {
  Guest G({imm(WRPSR, G0, 0x20, G0), PowerDown}, Options);
  G.logTraps();
  ASSERT_TRUE(G.finishes());
  EXPECT_THAT(G.traps(), ElementsAre(Trap::PrivilegedInstruction));
}

TEST_P(Board, ANarrowStoreFillsADevicesWord) {
  Guest G(Base + Code{imm(OR, G0, 0x12, G2), imm(STB, G1, 0x314, G2),
                      imm(LD, G1, 0x314, L0)},
          Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[L0], 0x12121212U);
}

TEST(Timer, AWriteOfTheReloadValueLoadsTheScaler) {
  TimerUnit Timers;
  Timers.write(0x00, 60000);
  Timers.write(0x04, 9);
  EXPECT_EQ(Timers.read(0x00), 9U);
}

} // namespace
