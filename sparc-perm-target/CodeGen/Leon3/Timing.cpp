//===- Timing.cpp - What instructions cost on a LEON3 ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Timing.h"
#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "llvm/CodeGen/MachineBasicBlock.h"

using namespace llvm;
using namespace perm::sparc;

static bool movesDoubleword(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case SP::LDDri:
  case SP::LDDrr:
  case SP::LDDFri:
  case SP::LDDFrr:
  case SP::STDri:
  case SP::STDrr:
  case SP::STDFri:
  case SP::STDFrr:
    return true;
  default:
    return false;
  }
}

unsigned timing::issue(const MachineInstr &MI) {
  if (MI.isMetaInstruction())
    return 0;
  return 1 + MI.getDesc().mayStore() + movesDoubleword(MI);
}

unsigned timing::latency(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case SP::UMULri:
  case SP::UMULrr:
  case SP::SMULri:
  case SP::SMULrr:
  case SP::L3_SET:
    return 2;
  case SP::FADDS:
  case SP::FADDD:
  case SP::FSUBS:
  case SP::FSUBD:
  case SP::FMULS:
  case SP::FMULD:
  case SP::FSMULD:
  case SP::FITOS:
  case SP::FITOD:
  case SP::FSTOI:
  case SP::FDTOI:
  case SP::FSTOD:
  case SP::FDTOS:
  case SP::L3_FMOVS:
  case SP::FNEGS:
  case SP::FABSS:
  case SP::FCMPS:
  case SP::FCMPD:
    return 4;
  case SP::FDIVS:
    return 16;
  case SP::FDIVD:
    return 17;
  case SP::FSQRTS:
    return 24;
  case SP::FSQRTD:
    return 25;
  default:
    return issue(MI) + MI.getDesc().mayLoad();
  }
}

unsigned timing::latency(const MachineInstr &MI, const MachineInstr &User,
                         Register Reg) {
  // A store reads its data a cycle after its address.
  bool IsData = User.getDesc().mayStore() &&
                User.getNumExplicitOperands() == 3 &&
                none_of(ArrayRef(User.operands_begin(), 2),
                        [&](const MachineOperand &Address) {
                          return Address.isReg() && Address.getReg() == Reg;
                        });
  bool IsLate = MI.getDesc().mayLoad() || latency(MI) > 2;
  return latency(MI) - (IsData && IsLate);
}

unsigned timing::writeBuffer(const MachineInstr &Store) {
  return movesDoubleword(Store) ? 5 : 3;
}
