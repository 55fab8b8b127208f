//===- CosimulationTest.cpp - The RTL checks what the pipeline uses -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rtl/sim/Cosimulation.h"
#include "../Model/Guest.h"
#include "gmock/gmock.h"

using namespace perm::model;
using namespace perm::model::test;

namespace {

/// Changes one physical register in the latches of the instruction at
/// BodyAddress + 4, and leaves the table right.
struct Saboteur final : PipelineObserver {
  void tableCycle(const TableCycle &C, const PermutationUnit &) override {
    if (Field && C.Issued && C.Issued->PC == BodyAddress + 4)
      const_cast<Slot *>(C.Issued)->*Field ^= 1;
  }
  PhysReg Slot::*Field = nullptr;
};

std::string verdictOn(uint32_t Word, PhysReg Slot::*Field) {
  Guest G({permi5({O0, O1, O2, O3}), Word}, optionsFor(EngineKind::Pipeline));
  Saboteur Fault;
  Fault.Field = Field;
  G->observe(Fault);
  auto Rtl = llvm::cantFail(rtl::Cosimulation::attach(*G, 8));
  return G->run() == Stop::Mismatch ? G->diagnosis() : "agrees";
}

TEST(Cosimulation, CatchesAWrongRegisterInThePipelinesLatches) {
  if (llvm::errorToBool(rtl::Unit::create(8).takeError()))
    GTEST_SKIP() << "this build has no unit with 8 windows";
  const struct {
    uint32_t Word;
    PhysReg Slot::*Field;
    const char *Port;
  } Cases[] = {{reg(ADD, O0, O1, O2), &Slot::Rs1, "port rs1 maps %o0"},
               {reg(ADD, O0, O1, O2), &Slot::Rs2, "port rs2 maps %o1"},
               {reg(ADD, O0, O1, O2), &Slot::Rd, "port rd maps %o2"},
               {reg(SAVE, O0, O1, L2), &Slot::Rd, "port rd maps %l2"},
               {imm(ST, G7, 0, O3), &Slot::Rd, "port rd maps %o3"},
               {imm(LDD, G7, 0, O2), &Slot::RdOdd, "port rd_odd maps %o3"},
               {imm(STD, G7, 0, O2), &Slot::RdOdd, "port rd_odd maps %o3"}};
  for (const auto &C : Cases) {
    EXPECT_EQ(verdictOn(C.Word, nullptr), "agrees");
    EXPECT_THAT(verdictOn(C.Word, C.Field), testing::HasSubstr(C.Port));
  }
}

} // namespace
