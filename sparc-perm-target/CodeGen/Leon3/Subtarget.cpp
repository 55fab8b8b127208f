//===- Subtarget.cpp - The back end of a tuned function -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Subtarget.h"
#include "CodeGen/Leon3/Hooks.h"
#include "CodeGen/Leon3/Timing.h"
#include "llvm/CodeGen/ScheduleDAG.h"

using namespace llvm;
using namespace perm::sparc;

void Leon3Subtarget::adjustSchedDependency(SUnit *Def, int DefOperand,
                                           SUnit *Use, int UseOperand,
                                           SDep &Dep,
                                           const TargetSchedModel *) const {
  if (!Def->isInstr() || DefOperand < 0)
    return;
  const MachineInstr &MI = *Def->getInstr();
  if (!Use->isInstr()) {
    Dep.setLatency(timing::latency(MI));
    return;
  }
  Register Reg = MI.getOperand(DefOperand).getReg();
  const MachineInstr &User = *Use->getInstr();
  if (Reg == SP::ICC && User.isBranch())
    Dep.setLatency(1 + timing::WrongPrediction);
  else if (!MI.isTransient())
    Dep.setLatency(timing::latency(MI, User, Reg));
}

std::unique_ptr<SparcSubtarget>
perm::sparc::makeLeon3Subtarget(StringRef CPU, StringRef TuneCPU,
                                StringRef Features, const TargetMachine &TM) {
  return std::make_unique<Leon3Subtarget>(CPU, TuneCPU, Features, TM);
}
