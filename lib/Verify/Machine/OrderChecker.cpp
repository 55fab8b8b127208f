//===- OrderChecker.cpp - Check of a new order of instructions ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Machine/OrderChecker.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;
using namespace perm::verify;

static auto realInstrs(const MachineBasicBlock &MBB) {
  return instructionsWithoutDebug(MBB.instr_begin(), MBB.instr_end());
}

/// Whether \p A does anything that \p B must not pass.
static bool holdsBack(const MachineInstr &A, const MachineInstr &B) {
  const TargetSubtargetInfo &Subtarget = A.getMF()->getSubtarget();
  const TargetRegisterInfo &TRI = *Subtarget.getRegisterInfo();
  if (A.isCall() || A.isInlineAsm() || A.hasUnmodeledSideEffects() ||
      Subtarget.getInstrInfo()->isSchedulingBoundary(A, A.getParent(),
                                                     *A.getMF()))
    return true;
  if (A.mayLoadOrStore() && B.mayLoadOrStore() &&
      (A.hasOrderedMemoryRef() || A.mayAlias(nullptr, B, /*UseTBAA=*/false)))
    return true;
  return any_of(A.all_defs(), [&](const MachineOperand &Def) {
    Register Reg = Def.getReg();
    return !TRI.isConstantPhysReg(Reg) &&
           (B.readsRegister(Reg, &TRI) || B.modifiesRegister(Reg, &TRI));
  });
}

OrderChecker::OrderChecker(const MachineFunction &MF) : MF(MF) {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : realInstrs(MBB)) {
      unsigned Position = Before.size();
      Before[&MI] = {&MBB, Position};
    }
}

Error OrderChecker::check() const {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  size_t Count = 0;
  for (const MachineBasicBlock &MBB : MF) {
    auto Fault = [&](const MachineInstr &MI, const Twine &What) {
      return createStringError("in bb." + Twine(MBB.getNumber()) + ", " +
                               TII.getName(MI.getOpcode()) + " " + What);
    };
    SmallVector<const MachineInstr *, 32> Sorted;
    for (const MachineInstr &MI : realInstrs(MBB)) {
      Place Old = Before.lookup(&MI);
      if (Old.Block != &MBB)
        return Fault(MI, "is new");
      const MachineInstr **At = Sorted.end();
      for (; At != Sorted.begin() &&
             Before.lookup(At[-1]).Position > Old.Position;
           --At)
        if (holdsBack(MI, *At[-1]) || holdsBack(*At[-1], MI))
          return Fault(*At[-1], "has passed " + TII.getName(MI.getOpcode()));
      Sorted.insert(At, &MI);
    }
    Count += Sorted.size();
  }
  if (Count != Before.size())
    return createStringError("an instruction is gone");
  return Error::success();
}
