//===- DebugValues.cpp - Variable locations while copies move -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Debug/DebugValues.h"
#include "CodeGen/Analysis/Transfers.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

/// A value is named by a hash of the instruction that made it and its register,
/// so that the xor of two names is the name of their xor.
static uint64_t valueOf(const MachineInstr *Maker, unsigned Number) {
  return hash_combine(Maker, Number);
}

void DebugValueKeeper::forEachLocation(
    function_ref<void(MachineOperand &, const Contents &)> Visit) {
  const PermTarget &Target = File.target();
  Contents Held;
  for (unsigned Number = 0; Number != NumRegs; ++Number)
    Held[Number] = valueOf(nullptr, Number);

  for (MachineInstr &MI : MBB.instrs()) {
    if (MI.isDebugValue()) {
      for (MachineOperand &MO : MI.debug_operands())
        if (MO.isReg())
          Visit(MO, Held);
    } else if (std::optional<perm::Instruction> I = Target.decode(MI)) {
      Contents Old = Held;
      forEachTransfer(*I, [&](Reg From, Reg To) {
        Held[File.number(To)] = Old[File.number(From)];
      });
    } else if (std::optional<perm::Instruction> Xor = Target.decodeXor(MI)) {
      Held[File.number(Xor->Regs[1])] ^= Held[File.number(Xor->Regs[0])];
    } else {
      forEachReg(File.effects(MI).Defs,
                 [&](unsigned Number) { Held[Number] = valueOf(&MI, Number); });
    }
  }
}

DebugValueKeeper::DebugValueKeeper(MachineBasicBlock &MBB,
                                   const RegisterFile &File)
    : MBB(MBB), File(File) {
  forEachLocation([&](MachineOperand &MO, const Contents &Held) {
    forEachReg(File.set(MO.getReg()),
               [&](unsigned Number) { Meant.push_back(Held[Number]); });
  });
}

void DebugValueKeeper::repair() {
  const uint64_t *Next = Meant.begin();
  SmallVector<MachineInstr *, 4> Lost;
  forEachLocation([&](MachineOperand &MO, const Contents &Held) {
    RegSet Stated = File.set(MO.getReg());
    forEachReg(Stated, [&](unsigned Number) {
      PERM_ASSERT(Next != Meant.end(), "no variable location may be added");
      uint64_t Value = *Next++;
      if (Held[Number] == Value)
        return;
      const uint64_t *Holder = find(Held, Value);
      if (Holder != Held.end() && has_single_bit(Stated))
        MO.setReg(File.reg(Holder - Held.begin()));
      else
        Lost.push_back(MO.getParent());
    });
  });
  PERM_ASSERT(Next == Meant.end(), "no variable location may be removed");
  for (MachineInstr *MI : Lost)
    MI->setDebugValueUndef();
}

/// Points \p DebugValue at where its values lie before \p I instead of after.
static void moveAbove(const perm::Instruction &I, MachineInstr &DebugValue) {
  const TargetRegisterInfo &TRI =
      *DebugValue.getMF()->getSubtarget().getRegisterInfo();
  bool IsLost = false;
  for (MachineOperand &MO : DebugValue.debug_operands()) {
    if (!MO.isReg() || !MO.getReg())
      continue;
    Reg Stated = MO.getReg();
    forEachTransfer(I, [&](Reg From, Reg To) {
      if (To == Stated)
        MO.setReg(From);
      else
        IsLost |= TRI.regsOverlap(To, Stated);
    });
  }
  if (IsLost)
    DebugValue.setDebugValueUndef();
}

void codegen::prepareToFillSlot(MachineInstr &Filler, MachineInstr &Delayed,
                                const PermTarget &Target) {
  if (!Target.supports(*Filler.getMF()))
    return;
  if (std::optional<perm::Instruction> I = Target.decode(Filler))
    for (MachineInstr &MI :
         make_range(Filler.getIterator(), Delayed.getIterator()))
      if (MI.isDebugValue())
        moveAbove(*I, MI);
}

void codegen::prepareToFoldRestore(MachineInstr &Restore,
                                   const PermTarget &Target) {
  MachineBasicBlock &MBB = *Restore.getParent();
  if (!Target.isEnabled(*MBB.getParent()) || &Restore == &MBB.front())
    return;
  MachineBasicBlock::iterator End = Restore.getIterator();
  MachineBasicBlock::iterator Folded = prev_nodbg(End, MBB.begin());
  if (!Target.foldsIntoRestore(*Folded))
    return;

  const TargetRegisterInfo *TRI =
      MBB.getParent()->getSubtarget().getRegisterInfo();
  std::optional<perm::Instruction> Mov = Target.decode(*Folded);
  for (MachineInstr &MI : make_range(std::next(Folded), End)) {
    if (!MI.isDebugValue())
      continue;
    if (Mov)
      moveAbove(*Mov, MI);
    else if (MI.readsRegister(Folded->getOperand(0).getReg(), TRI))
      MI.setDebugValueUndef();
  }
  MBB.splice(End, &MBB, Folded);
}
