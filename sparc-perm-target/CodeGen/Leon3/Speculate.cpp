//===- Speculate.cpp - What may run on the wrong way too ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Speculate.h"
#include "SparcSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

/// A register that is still undecided after so many blocks counts as live.
static constexpr unsigned MaxBlocks = 24;

namespace {
enum class Fate { Read, Overwritten, Untouched };
} // namespace

static Fate fateIn(const MachineBasicBlock &MBB, Register Reg) {
  const TargetRegisterInfo &TRI =
      *MBB.getParent()->getSubtarget().getRegisterInfo();
  // Once control can have left the block, a write no longer lies on every way.
  bool MayHaveLeft = false;
  for (const MachineInstr &MI : MBB) {
    if (MI.isDebugInstr())
      continue;
    for (const MachineOperand &MO : const_mi_bundle_ops(MI))
      if (MO.isReg() && MO.isUse() && MO.getReg() &&
          TRI.regsOverlap(MO.getReg(), Reg))
        return Fate::Read;
    MayHaveLeft |= MI.isBranch() || MI.isInlineAsm() ||
                   (MI.isCall() && MBB.hasEHPadSuccessor());
    // A move of half a pair claims to write the whole pair.
    auto Overwrites = [&](const MachineOperand &MO) {
      return MO.isRegMask() ? MO.clobbersPhysReg(Reg)
                            : MO.isReg() && MO.isDef() && MO.getReg() == Reg &&
                                  (!MO.isImplicit() || Reg == SP::ICC);
    };
    if (!MayHaveLeft && !MI.isMetaInstruction() &&
        any_of(MI.operands(), Overwrites))
      return Fate::Overwritten;
  }
  return Fate::Untouched;
}

static bool isDeadIn(const MachineBasicBlock &Entered, Register Reg) {
  SmallSetVector<const MachineBasicBlock *, 8> Reached;
  Reached.insert(&Entered);
  for (unsigned I = 0; I != Reached.size(); ++I) {
    const MachineBasicBlock &MBB = *Reached[I];
    Fate Found = fateIn(MBB, Reg);
    if (Found == Fate::Read || I == MaxBlocks)
      return false;
    if (Found == Fate::Untouched)
      Reached.insert(MBB.succ_begin(), MBB.succ_end());
  }
  return true;
}

bool perm::sparc::isHarmlessBefore(const MachineInstr &MI,
                                   const MachineBasicBlock &Entered) {
  if (MI.mayLoadOrStore() || MI.hasUnmodeledSideEffects())
    return false;
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  // This leaves out the FPU, whose instructions raise flags, and %y.
  return all_of(MI.all_defs(), [&](const MachineOperand &MO) {
    Register Reg = MO.getReg();
    bool IsOurs = Reg == SP::ICC ||
                  (SP::IntRegsRegClass.contains(Reg) && !MRI.isReserved(Reg));
    return Reg == SP::G0 || (IsOurs && isDeadIn(Entered, Reg));
  });
}
