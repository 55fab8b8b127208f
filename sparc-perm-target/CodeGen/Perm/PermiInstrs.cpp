//===- PermiInstrs.cpp - Permis as machine instructions -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Perm/PermiInstrs.h"
#include "MC/PermiWidth.h"
#include "SparcSubtarget.h"
#include "Support/Assert.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace perm;

namespace {

/// There is one machine opcode for each number of registers.
struct Form {
  unsigned MachineOpcode;
  Opcode Op;
  unsigned NumRegs;
};

constexpr Form Forms[] = {
    {SP::PERMI5_2, Opcode::Permi5, 2},   {SP::PERMI5_3, Opcode::Permi5, 3},
    {SP::PERMI5_4, Opcode::Permi5, 4},   {SP::PERMI5_5, Opcode::Permi5, 5},
    {SP::PERMI23_4, Opcode::Permi23, 4}, {SP::PERMI23_5, Opcode::Permi23, 5}};

} // namespace

static const Form *findForm(unsigned MachineOpcode) {
  for (const Form &F : Forms)
    if (F.MachineOpcode == MachineOpcode)
      return &F;
  return nullptr;
}

bool sparc::isPermi(unsigned MachineOpcode) {
  return findForm(MachineOpcode) != nullptr;
}

std::optional<perm::Instruction> sparc::decodePermi(const MachineInstr &MI) {
  const Form *F = findForm(MI.getOpcode());
  if (!F)
    return std::nullopt;
  perm::Instruction I{F->Op, {}};
  for (const MachineOperand &MO : MI.defs())
    I.Regs.push_back(MO.getReg());
  return I;
}

MachineInstr &sparc::emitPermi(MachineBasicBlock &MBB,
                               MachineBasicBlock::iterator At,
                               const DebugLoc &DL, const perm::Instruction &I) {
  const auto &Subtarget = MBB.getParent()->getSubtarget<SparcSubtarget>();
  PERM_ASSERT(Subtarget.hasPerm(), "a permi needs the perm feature");
  PERM_ASSERT(I.Regs.size() <= instructionSet(Subtarget).width(),
              "a permi must not be wider than its subtarget allows");
  const Form *F = find_if(Forms, [&](const Form &Candidate) {
    return Candidate.Op == I.Op && Candidate.NumRegs == I.Regs.size();
  });
  PERM_ASSERT(F != std::end(Forms), "no permi has this number of registers");

  MachineInstrBuilder Permi =
      BuildMI(MBB, At, DL, Subtarget.getInstrInfo()->get(F->MachineOpcode));
  for (Reg R : I.Regs) {
    PERM_ASSERT(count(I.Regs, R) == 1, "a permi must name no register twice");
    Permi.addDef(R);
  }
  for (Reg R : I.Regs)
    Permi.addUse(R);
  return *Permi;
}
