//===- Steps.cpp - Instructions as the assigner sees them -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Assign/Steps.h"

using namespace llvm;

namespace perm::codegen::assign {

Role roleOf(const RegisterFile &File, const MachineOperand &MO) {
  RegSet Named = MO.isReg() ? File.set(MO.getReg()) : 0;
  if (!(Named & File.writable()))
    return Role::None;
  if (File.isBookkeeping(MO))
    return Role::Bookkeeping;
  if (MO.isUse() && MO.isUndef())
    return Role::None;

  const MCInstrDesc &Desc = MO.getParent()->getDesc();
  bool IsFree = isTargetSpecificOpcode(Desc.getOpcode()) && !Desc.isReturn() &&
                !MO.isImplicit() && MO.getOperandNo() < Desc.NumOperands &&
                !MO.isTied() && !(Named & ~File.writable());
  return IsFree ? Role::Free : Role::Fixed;
}

const MachineInstr *throwingCall(const MachineBasicBlock &MBB) {
  if (MBB.hasEHPadSuccessor())
    for (const MachineInstr &MI : reverse(MBB))
      if (MI.isCall())
        return &MI;
  return nullptr;
}

Step::Step(const RegisterFile &File, MachineInstr &MI) : MI(&MI) {
  if (MI.isDebugInstr()) {
    Kind = Debug;
    return;
  }
  for (const MachineOperand &MO : MI.operands()) {
    Role R = roleOf(File, MO);
    if (R == Role::None)
      continue;
    Kind = Operation;
    if (R == Role::Bookkeeping)
      continue;
    RegSet Named = File.set(MO.getReg()) & File.writable();
    (MO.isDef() ? Defs : Uses) |= Named;
    if (R == Role::Fixed)
      (MO.isDef() ? FixedDefs : FixedUses) |= Named;
    else if (!has_single_bit(Named))
      (MO.isDef() ? PairDefs : PairUses) |= Named;
  }
  if (MI.isCall())
    Clobbers = File.effects(MI).Defs & File.writable() & ~Defs;

  if (Clobbers) {
    Kind = Operation;
  } else if (Kind == Operation && (MI.isKill() || MI.isImplicitDef())) {
    Kind = Pseudo;
  } else if (Uses && Defs) {
    std::optional<Instruction> I = File.target().decode(MI);
    if (I && I->Op == Opcode::Mov)
      Kind = Copy;
  }
}

Steps::Steps(const RegisterFile &File, MachineFunction &MF)
    : Live(MF, File, Liveness::AsAllocated()), Writable(File.writable()),
      Ranges(MF.getNumBlockIDs()) {
  for (MachineBasicBlock &MBB : MF) {
    unsigned First = All.size();
    for (MachineInstr &MI : MBB)
      All.emplace_back(File, MI);
    Ranges[MBB.getNumber()] = {First, All.size() - First};
    RegSet Needed = liveOut(MBB);
    const MachineInstr *Throwing = throwingCall(MBB);
    for (Step &S : reverse(drop_begin(All, First))) {
      if (S.MI == Throwing)
        S.Caught =
            Live.liveAtSideExit(*S.MI) & Writable & ~(S.Defs | S.Clobbers);
      S.LiveAfter = Needed | S.Caught;
      Needed = S.liveBefore();
    }
  }
}

RegSet Steps::liveOut(const MachineBasicBlock &MBB) const {
  RegSet Needed = 0;
  for (const MachineBasicBlock *Successor : normalSuccessors(MBB))
    Needed |= liveIn(*Successor);
  return Needed;
}

} // namespace perm::codegen::assign
