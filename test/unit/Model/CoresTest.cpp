//===- CoresTest.cpp - Several cores on one bus and one clock -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Fast/FastEngine.h"
#include "Core/Pipeline/Pipeline.h"
#include "Devices/Devices.h"
#include "Guest.h"

using namespace perm::model;
using namespace perm::model::test;
using llvm::cantFail;

namespace {

constexpr int Rounds = 100;

class Board {
public:
  Board(const Code &Words, unsigned CoreCount, EngineKind Kind) {
    for (auto [Index, Word] : llvm::enumerate(Words))
      Ram->store(RamBase + 4 * Index, Word);
    for (unsigned Index = 0; Index < CoreCount; ++Index) {
      CoreParts Parts{{*Ram, Io, Arbiter},
                      cantFail(CodeCache::reserve(Ram->size())),
                      8,
                      Index};
      if (Kind == EngineKind::Fast)
        Cores.push_back(
            std::make_unique<FastEngine>(std::move(Parts), MemoryOptions()));
      else
        Cores.push_back(
            std::make_unique<Pipeline>(std::move(Parts), PipelineOptions()));
      Cores.back()->state().PC = RamBase;
      Cores.back()->state().NPC = RamBase + 4;
      Cores.back()->setReg(G7, DataAddress);
    }
  }

  /// Runs the cores cycle by cycle, and returns when the last one halted.
  uint64_t run() {
    for (uint64_t Cycle = 1; Cycle < 1000000; ++Cycle) {
      unsigned Halted = 0;
      for (const std::unique_ptr<Engine> &Core : Cores)
        Halted += Core->runUntil(Cycle) == Stop::Exit;
      if (Halted == Cores.size())
        return Cycle;
    }
    ADD_FAILURE() << "the cores do not halt";
    return 0;
  }

  uint32_t counter() const {
    uint32_t Value = 0;
    Ram->load(DataAddress, Value);
    return Value;
  }

  std::unique_ptr<Memory> Ram = cantFail(Memory::create(1 << 20));
  Host TheHost = cantFail(Host::create({}));
  Devices Io{*Ram, TheHost, 0};
  BusArbiter Arbiter{1};
  std::vector<std::unique_ptr<Engine>> Cores;
};

Code repeated(const Code &Body) {
  return Code{imm(OR, G0, Rounds, L0)} + Body +
         Code{imm(SUBCC, L0, 1, L0), branch(NotEqual, -int(Body.size()) - 1),
              Nop, ta(0)};
}

const Code Increment = {imm(LD, G7, 0, O1), imm(ADD, O1, 1, O2),
                        imm(ST, G7, 0, O2)};

class Cores : public testing::TestWithParam<EngineKind> {};
INSTANTIATE_TEST_SUITE_P(Engines, Cores,
                         testing::Values(EngineKind::Fast,
                                         EngineKind::Pipeline));

TEST_P(Cores, AtomicsLoseNoUpdate) {
  Board Racing(repeated(Increment), 3, GetParam());
  Racing.run();
  EXPECT_LT(Racing.counter(), 3U * Rounds) << "the cores must interleave";

  for (const Code &Body :
       {Code{imm(LDSTUB, G7, 4, O3), reg(SUBCC, O3, G0, G0),
             branch(NotEqual, -2), Nop} +
            Increment + Code{imm(STB, G7, 4, G0)},
        Code{imm(LD, G7, 0, O1), imm(ADD, O1, 1, O2),
             reg(CASA, G7, O1, O2) | 10 << 5, reg(SUBCC, O1, O2, G0),
             branch(NotEqual, -4), Nop}}) {
    Board B(repeated(Body), 3, GetParam());
    B.run();
    EXPECT_EQ(B.counter(), 3U * Rounds);
  }
}

TEST_P(Cores, EachKnowsItsIndexAndKeepsItsOwnCounts) {
  Board B({reg(RDY, 17, G0, O0), ta(0)}, 3, GetParam());
  B.run();
  for (auto [Index, Core] : llvm::enumerate(B.Cores)) {
    EXPECT_EQ(Core->exitStatus(), Index << 28 | 0x107);
    EXPECT_EQ(countAll(Core->code(), Core->events()).Instructions, 1U);
  }
}

TEST_P(Cores, OneSeesTheCodeThatAnotherWrites) {
  // Core 0 spins on a branch, which core 1 replaces.
  Board B(Code{reg(RDY, 17, G0, O0), imm(SRL, O0, 28, O0),
               reg(SUBCC, O0, G0, G0), branch(Equal, 0), Nop} +
              Code(50, Nop) + set(Nop, O1) + set(RamBase, O2) +
              Code{imm(ST, O2, 12, O1), ta(0)},
          2, GetParam());
  EXPECT_GT(B.run(), 50U);
}

TEST(SharedBus, CoresSlowEachOtherDown) {
  const Code Stores = repeated(Code(8, imm(ST, G7, 0, G0)));
  // A store takes the bus for two cycles.
  EXPECT_LT(Board(Stores, 1, EngineKind::Pipeline).run(), 4U * 8 * Rounds);
  EXPECT_GE(Board(Stores, 4, EngineKind::Pipeline).run(), 4U * 2 * 8 * Rounds);
}

} // namespace
