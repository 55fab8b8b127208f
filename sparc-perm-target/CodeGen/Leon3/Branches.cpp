//===- Branches.cpp - Questions about branches ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Branches.h"
#include "Support/Assert.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace perm;

double sparc::chance(const MachineBasicBlock &From,
                     const MachineBasicBlock &To) {
  BranchProbability Chance =
      From.getSuccProbability(find(From.successors(), &To));
  return static_cast<double>(Chance.getNumerator()) /
         BranchProbability::getDenominator();
}

double sparc::chanceTaken(const MachineInstr &Branch) {
  return chance(*Branch.getParent(), *Branch.getOperand(0).getMBB());
}

void sparc::negate(MachineInstr &Branch) {
  SmallVector<MachineOperand, 2> Condition{
      MachineOperand::CreateImm(Branch.getOpcode()),
      MachineOperand::CreateImm(Branch.getOperand(1).getImm())};
  bool Failed =
      Branch.getMF()->getSubtarget().getInstrInfo()->reverseBranchCondition(
          Condition);
  PERM_ASSERT(!Failed, "each condition must have an opposite");
  Branch.getOperand(1).setImm(Condition[1].getImm());
}
