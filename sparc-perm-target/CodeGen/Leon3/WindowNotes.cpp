//===- WindowNotes.cpp - Call-frame notes for a moved save ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/WindowNotes.h"
#include "CodeGen/SparcSemantics.h"
#include "SparcSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/MC/MCDwarf.h"

using namespace llvm;
using namespace perm::sparc;

char WindowNotesPass::ID = 0;

/// The save of \p MBB, or its end.
static MachineBasicBlock::iterator saveOf(MachineBasicBlock &MBB) {
  return find_if(MBB, isSave);
}

bool WindowNotesPass::appliesTo(const MachineFunction &MF) const {
  return MF.getSubtarget<SparcSubtarget>().isTunedForLeon3() &&
         none_of(MF.front(), isSave);
}

bool WindowNotesPass::run(MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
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
    return false;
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
  return true;
}
