//===- SparcSemantics.cpp - SPARC as the checkers see it ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/SparcSemantics.h"
#include "MCTargetDesc/SparcInstPrinter.h"
#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstr.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;
using namespace perm::verify;

bool sparc::isSave(const MachineInstr &MI) {
  return MI.getOpcode() == SP::SAVEri || MI.getOpcode() == SP::SAVErr;
}

SmallVector<Assignment, 5>
SparcSemantics::assignments(const MachineInstr &MI) const {
  // For each def in turn, the position of the register whose value it gets.
  auto Permute = [](std::initializer_list<unsigned> Sources) {
    SmallVector<Assignment, 5> All;
    unsigned FirstUse = Sources.size();
    for (unsigned Source : Sources)
      All.push_back({static_cast<unsigned>(All.size()), FirstUse + Source, {}});
    return All;
  };
  switch (MI.getOpcode()) {
  case SP::PERMI5_2:
    return Permute({1, 0});
  case SP::PERMI5_3:
    return Permute({2, 0, 1});
  case SP::PERMI5_4:
    return Permute({3, 0, 1, 2});
  case SP::PERMI5_5:
    return Permute({4, 0, 1, 2, 3});
  case SP::PERMI23_4:
    return Permute({1, 0, 3, 2});
  case SP::PERMI23_5:
    return Permute({1, 0, 4, 2, 3});
  case SP::XORrr:
    return {Assignment{0, 1, 2}};
  case SP::ORrr:
    if (MI.getOperand(1).getReg() == SP::G0)
      return {Assignment{0, 2, {}}};
    if (MI.getOperand(2).getReg() == SP::G0)
      return {Assignment{0, 1, {}}};
    return {};
  default:
    return {};
  }
}

std::optional<Branch>
SparcSemantics::directBranch(const MachineInstr &MI) const {
  unsigned Op = MI.getOpcode();
  bool Annuls = Op == SP::BCONDA || Op == SP::FBCONDA;
  bool TestsFloat = Op == SP::FBCOND || Op == SP::FBCONDA;
  if (!Annuls && !TestsFloat && Op != SP::BCOND && Op != SP::BA)
    return std::nullopt;
  Branch B;
  B.Target = MI.getOperand(0).getMBB();
  if (Op == SP::BA)
    return B;

  // The top bit of the four in the cond field negates the other three. If those
  // are zero, the condition is "never", and the annul bit always annuls.
  unsigned Field = MI.getOperand(1).getImm() % 16;
  B.Condition = Field % 8 + (TestsFloat ? 8 : 0);
  B.IsNegated = Field >= 8;
  B.RunsSlotIfTaken = !Annuls || Field % 8 != 0;
  B.RunsSlotIfNotTaken = !Annuls;
  return B;
}

bool SparcSemantics::isNop(const MachineInstr &MI) const {
  return MI.getOpcode() == SP::NOP;
}

int SparcSemantics::windowStep(const MachineInstr &MI) const {
  if (MI.getOpcode() == SP::SAVEri)
    return 1;
  return MI.getOpcode() == SP::RESTORErr && MI.getOperand(0).getReg() == SP::G0
             ? -1
             : 0;
}

unsigned SparcSemantics::nameBeforeWindow(unsigned Reg) const {
  static const SmallDenseMap<unsigned, unsigned, 32> Names = {
      {SP::I0, SP::O0},       {SP::I1, SP::O1},       {SP::I2, SP::O2},
      {SP::I3, SP::O3},       {SP::I4, SP::O4},       {SP::I5, SP::O5},
      {SP::I0_I1, SP::O0_O1}, {SP::I2_I3, SP::O2_O3}, {SP::I4_I5, SP::O4_O5}};
  bool IsInteger =
      SparcMCRegisterClasses[SP::IntRegsRegClassID].contains(Reg) ||
      SparcMCRegisterClasses[SP::IntPairRegClassID].contains(Reg);
  return !IsInteger || toLower(*SparcInstPrinter::getRegisterName(Reg)) == 'g'
             ? Reg
             : Names.lookup(Reg);
}

/// Only loads, stores, divides and the FPU can trap. LLVM gives the divides
/// side effects, and what the FPU computes goes to its own registers.
bool SparcSemantics::cannotTrap(const MachineInstr &MI) const {
  return !MI.getDesc().hasDelaySlot() &&
         !MI.isPseudo(MachineInstr::IgnoreBundle) && !MI.getDesc().mayLoad() &&
         !MI.getDesc().mayStore() && !MI.getDesc().hasUnmodeledSideEffects() &&
         all_of(MI.all_defs(), [](const MachineOperand &MO) {
           return MO.getReg() == SP::ICC ||
                  SparcMCRegisterClasses[SP::IntRegsRegClassID].contains(
                      MO.getReg());
         });
}
