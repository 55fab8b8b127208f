//===- IRPass.cpp - The base of the tuning's passes on IR -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/IRPass.h"
#include "SparcSubtarget.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace perm::sparc;

void IRPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<TargetPassConfig>();
}

const SparcSubtarget &IRPass::subtargetOf(const Function &F) const {
  return getAnalysis<TargetPassConfig>()
      .getTM<TargetMachine>()
      .getSubtarget<SparcSubtarget>(F);
}

bool IRPass::runOnFunction(Function &F) {
  return subtargetOf(F).isTunedForLeon3() && isWanted(Of) && !skipFunction(F) &&
         run(F);
}
