//===- IRPass.cpp - The base of the tuning's passes on IR -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/IRPass.h"
#include "CodeGen/Leon3/Arguments.h"
#include "CodeGen/Options.h"
#include "SparcSubtarget.h"
#include "Verify/Trial/TrialChecker.h"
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
  if (!subtargetOf(F).isTunedForLeon3() || !isWanted(Of) || skipFunction(F) ||
      !mayChange(F))
    return false;
  std::optional<verify::TrialChecker> Checker;
  if (codegen::shouldVerify())
    Checker.emplace(F, HasOwnCopies);
  if (!run(F))
    return false;
  if (Error Fault = Checker ? Checker->check() : Error::success())
    F.getContext().emitError("-perm-verify: wrong " + Checker->subject() +
                             " in " + F.getName() + " after the pass '" +
                             getPassName() +
                             "': " + toString(std::move(Fault)));
  return true;
}
