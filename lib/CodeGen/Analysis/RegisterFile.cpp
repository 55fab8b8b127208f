//===- RegisterFile.cpp - Machine operands as register sets ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Analysis/RegisterFile.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

/// What is the same in every function.
struct RegisterFile::Numbering {
  Numbering(const PermTarget &Target, const TargetRegisterInfo &TRI)
      : Target(Target), Covered(TRI.getNumRegs()) {
    for (MCPhysReg R : Target.registers()) {
      unsigned Number = TRI.getEncodingValue(R);
      PERM_ASSERT(Number < NumRegs && !Regs[Number],
                  "each register needs a five-bit number of its own");
      Regs[Number] = R;
      for (MCPhysReg Super : TRI.superregs_inclusive(R))
        Covered[Super] |= regBit(Number);
    }
  }

  const PermTarget &Target;
  std::vector<RegSet> Covered;
  std::array<Reg, NumRegs> Regs{};
};

RegisterFile::RegisterFile(const MachineFunction &MF, const PermTarget &Target)
    : Target(Target) {
  static const Numbering Shared(Target, *MF.getSubtarget().getRegisterInfo());
  PERM_ASSERT(&Shared.Target == &Target, "a program can have one target only");
  Covered = Shared.Covered;
  Regs = Shared.Regs;
  BitVector IsWritable = Target.writable(MF);
  for (unsigned Number = 0; Number != NumRegs; ++Number)
    Writable |= RegSet(IsWritable.test(Regs[Number])) << Number;
}

RegSet RegisterFile::set(const Instruction &I) const {
  RegSet Set = 0;
  for (Reg R : I.Regs)
    Set |= set(R);
  return Set;
}

RegSet RegisterFile::exceptionRegisters() const {
  RegSet Set = 0;
  for (Reg R : Target.exceptionRegisters())
    Set |= set(R);
  return Set;
}

std::string RegisterFile::describe(ArrayRef<Edge> G) const {
  std::string Text;
  for (Edge E : G)
    Text += (Text.empty() ? "" : " ") + Target.name(reg(E.From)) + "->" +
            Target.name(reg(E.To));
  return Text.empty() ? "empty" : Text;
}

bool RegisterFile::isBookkeeping(const MachineOperand &MO) const {
  const MachineInstr &MI = *MO.getParent();
  if (MI.isKill())
    return true;
  return MO.isImplicit() && !has_single_bit(set(MO.getReg())) &&
         !MI.isInlineAsm() && !MI.getDesc().isCall() &&
         !MI.getDesc().isReturn();
}

RegSet RegisterFile::clobberedBy(const uint32_t *Mask) const {
  if (Mask != LastMask) {
    LastMask = Mask;
    LastClobbered = 0;
    for (unsigned Number = 0; Number != NumRegs; ++Number)
      if (MachineOperand::clobbersPhysReg(Mask, Regs[Number]))
        LastClobbered |= regBit(Number);
  }
  return LastClobbered;
}

Effects RegisterFile::effects(const MachineInstr &MI) const {
  Effects E;
  if (MI.isDebugInstr())
    return E;
  bool IsKill = MI.isKill();
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg()) {
      if (MO.isRegMask())
        E.Defs |= clobberedBy(MO.getRegMask());
      continue;
    }
    RegSet Set = set(MO.getReg());
    // Most operands name one register, and need no closer look.
    bool IsPair = Set & (Set - 1);
    if (LLVM_UNLIKELY(IsPair || IsKill) && isBookkeeping(MO)) {
      E.Declares |= MO.isDef() ? Set : 0;
    } else if (MO.isDef()) {
      E.Defs |= Set;
      E.Declares |= MO.isDead() ? 0 : Set;
    } else if (!MO.isUndef()) {
      E.Uses |= Set;
    }
  }
  return E;
}

RegSet RegisterFile::definedOnEntry(const MachineBasicBlock &MBB) const {
  if (!MBB.getParent()->getRegInfo().tracksLiveness())
    return ~RegSet(0);
  RegSet Defined = ~Writable;
  for (const MachineBasicBlock::RegisterMaskPair &LiveIn : MBB.liveins())
    Defined |= set(LiveIn.PhysReg);
  return Defined;
}
