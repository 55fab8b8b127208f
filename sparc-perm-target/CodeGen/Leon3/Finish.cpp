//===- Finish.cpp - The nops of the final code ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Finish.h"
#include "SparcSubtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace perm::sparc;

/// The instructions that must lie between a write of %y and its use.
static constexpr unsigned WriteDelay = 3;

char FinishPass::ID = 0;

static void waitForY(MachineBasicBlock &MBB, const TargetInstrInfo &TII) {
  for (MachineInstr &Write : MBB) {
    if (!is_contained({SP::WRASRrr, SP::WRASRri}, Write.getOpcode()) ||
        Write.getOperand(0).getReg() != SP::Y)
      continue;
    unsigned Between = 0;
    auto Next = std::next(MachineBasicBlock::iterator(Write));
    for (;
         Next != MBB.end() && Between != WriteDelay && !Next->hasDelaySlot() &&
         !Next->isInlineAsm() && !Next->readsRegister(SP::Y, nullptr) &&
         !Next->definesRegister(SP::Y, nullptr);
         ++Next)
      Between += !Next->isMetaInstruction();
    for (; Between != WriteDelay; ++Between)
      BuildMI(MBB, Next, Write.getDebugLoc(), TII.get(SP::NOP));
  }
}

static void annulEmptySlot(MachineBasicBlock &MBB, const TargetInstrInfo &TII) {
  auto Jump = MBB.getLastNonDebugInstr();
  if (Jump == MBB.end() || Jump->getOpcode() != SP::BA ||
      !Jump->isBundledWithSucc() || Jump->getNextNode()->getOpcode() != SP::NOP)
    return;
  Jump->getNextNode()->eraseFromBundle();
  Jump->setDesc(TII.get(SP::L3_BAA));
}

bool FinishPass::appliesTo(const MachineFunction &MF) const {
  return MF.getSubtarget<SparcSubtarget>().isTunedForLeon3();
}

bool FinishPass::run(MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (MachineBasicBlock &MBB : MF) {
    waitForY(MBB, TII);
    if (MF.getFunction().hasOptSize())
      annulEmptySlot(MBB, TII);
  }
  return true;
}
