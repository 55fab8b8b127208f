//===- CheckTest.cpp - Lockstep catches planted faults of memory ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guest.h"
#include "gmock/gmock.h"

using namespace perm::model;
using namespace perm::model::test;
using testing::HasSubstr;

namespace {

/// Is called after each instruction that writes, before the checker is.
struct Saboteur final : Observer {
  explicit Saboteur(std::function<void(const Retirement &)> Act)
      : Act(std::move(Act)) {}
  void retired(const Retirement &R) override {
    if (R.Access.WriteMask)
      Act(R);
  }
  std::function<void(const Retirement &)> Act;
};

const SimulatorOptions Checked = optionsFor(EngineKind::Lockstep);

TEST(Lockstep, CatchesALostStoreThatIsNeverLoaded) {
  for (Mnemonic M : {ST, STB, STH, STD, SWAP, LDSTUB}) {
    Guest G({Nop, imm(M, G7, 8, O0), Nop}, Checked);
    Saboteur Fault(
        [&](const Retirement &) { G->memory().store(DataAddress + 8, 0U); });
    G->engine().observe(Fault);
    ASSERT_EQ(G->run(), Stop::Mismatch);
    EXPECT_THAT(G->diagnosis(), HasSubstr("differ at pc 0x40002004"));
    EXPECT_THAT(
        G->diagnosis(),
        HasSubstr("the word at 0x40010008: 0x00000000 in the pipeline"));
  }
}

TEST(Lockstep, CatchesALostStoreOrAWrongLoadInATile) {
  struct Spoiler final : Observer {
    explicit Spoiler(Memory &Ram) : Ram(Ram) {}
    void retired(const Retirement &R) override {
      if (R.Access.size())
        Ram.store(R.Access.Address, uint8_t(0xa5));
    }
    Memory &Ram;
  };
  SimulatorOptions Tiled = Checked;
  Tiled.Tiling.Cores = 2;
  Tiled.Timing.IdealMemory = false;
  for (Mnemonic M : {ST, STB, STD, SWAP, LD, LDUB, LDD}) {
    Guest G({Nop, imm(M, G7, 8, O0), Nop}, Tiled);
    Spoiler Fault(G->memory());
    G->engine().observe(Fault);
    ASSERT_EQ(G->run(), Stop::Mismatch);
    EXPECT_THAT(G->diagnosis(), HasSubstr("the memory at 0x40010008: 0xa5"));
  }
}

TEST(Lockstep, CatchesAStrayStoreAtTheEnd) {
  Guest G({imm(ST, G7, 0, O0)}, Checked);
  Saboteur Fault(
      [&](const Retirement &) { G->memory().store(0x400ffffc, 7U); });
  G->engine().observe(Fault);
  ASSERT_EQ(G->run(), Stop::Mismatch);
  EXPECT_THAT(
      G->diagnosis(),
      HasSubstr(
          "the word at 0x400ffffc: 0x00000007 in the pipeline, 0x00000000 in"));
}

TEST(Lockstep, CatchesAWrongWordSentToADevice) {
  Guest G(set(0x8000010c, O1) + Code{imm(ST, O1, 0, O0)}, Checked);
  Saboteur Fault([](const Retirement &R) {
    const_cast<Retirement &>(R).Access.WriteData = 1;
  });
  G->engine().observe(Fault);
  ASSERT_EQ(G->run(), Stop::Mismatch);
  EXPECT_THAT(G->diagnosis(),
              HasSubstr("the access: wrote 0x00000001 at 0x8000010c in the "
                        "pipeline, wrote 0x08080808 at 0x8000010c in"));
}

TEST(Retirement, HasTheAddressMaskAndDataOfEachAccess) {
  struct Log final : Observer {
    void retired(const Retirement &R) override {
      if (R.Access.size())
        All.push_back(R.Access);
    }
    std::vector<MemoryAccess> All;
  };
  for (EngineKind Kind : {EngineKind::Fast, EngineKind::Pipeline}) {
    Guest G({imm(STH, G7, 2, O0), imm(LDD, G7, 0, O2), imm(LDSTUB, G7, 3, O4),
             reg(CASA, G7, G0, O5) | 10 << 5},
            optionsFor(Kind));
    Log Seen;
    G->engine().observe(Seen);
    ASSERT_TRUE(G.finishes());
    EXPECT_EQ(Seen.All, (std::vector<MemoryAccess>{
                            {DataAddress + 2, 0, 3, 0, 0x0808},
                            {DataAddress, 255, 0, 0x080800000000, 0},
                            {DataAddress + 3, 1, 1, 8, 255},
                            {DataAddress, 15, 0, 0x08ff, 0}}));
  }
}

} // namespace
