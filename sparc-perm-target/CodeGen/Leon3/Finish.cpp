//===- Finish.cpp - What the final code still needs -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Finish.h"
#include "SparcSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/MC/MCDwarf.h"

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

/// The save of \p MBB, or its end.
static MachineBasicBlock::iterator saveOf(MachineBasicBlock &MBB) {
  return find_if(MBB, [](const MachineInstr &MI) {
    return MI.getOpcode() == SP::SAVEri || MI.getOpcode() == SP::SAVErr;
  });
}

static void noteWindows(MachineFunction &MF, const TargetInstrInfo &TII) {
  if (saveOf(MF.front()) != MF.front().end())
    return;
  SmallSetVector<MachineBasicBlock *, 16> Inside;
  SmallVector<unsigned, 3> Opening;
  for (MachineBasicBlock &MBB : MF) {
    auto Save = saveOf(MBB);
    if (Save == MBB.end())
      continue;
    Inside.insert(MBB.succ_begin(), MBB.succ_end());
    Opening.clear();
    for (const MachineInstr &MI : make_range(Save, MBB.end()))
      if (MI.isCFIInstruction())
        Opening.push_back(MI.getOperand(0).getCFIIndex());
  }
  if (Opening.empty())
    return;
  for (unsigned I = 0; I != Inside.size(); ++I)
    Inside.insert(Inside[I]->succ_begin(), Inside[I]->succ_end());

  unsigned Remember =
      MF.addFrameInst(MCCFIInstruction::createRememberState(nullptr));
  unsigned Recall =
      MF.addFrameInst(MCCFIInstruction::createRestoreState(nullptr));
  bool IsOpen = false;
  for (MachineBasicBlock &MBB : MF) {
    MachineBasicBlock::iterator At = MBB.begin();
    auto Note = [&](unsigned Index) {
      BuildMI(MBB, At, DebugLoc(), TII.get(TargetOpcode::CFI_INSTRUCTION))
          .addCFIIndex(Index);
    };
    if (IsOpen != Inside.contains(&MBB)) {
      IsOpen = !IsOpen;
      Note(IsOpen ? Remember : Recall);
      if (IsOpen)
        for_each(Opening, Note);
    }
    if (At = saveOf(MBB); At != MBB.end()) {
      ++At;
      Note(Remember);
      IsOpen = true;
    }
  }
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
  noteWindows(MF, TII);
  return true;
}
