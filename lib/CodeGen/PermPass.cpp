//===- PermPass.cpp - The base of our machine passes ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/PermPass.h"
#include "CodeGen/Options.h"

using namespace llvm;
using namespace perm::codegen;

bool PermPass::doInitialization(Module &M) {
  checkOptions();
  return MachineFunctionPass::doInitialization(M);
}

void PermPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.setPreservesAll();
  MachineFunctionPass::getAnalysisUsage(AU);
}

MachineFunctionProperties PermPass::getRequiredProperties() const {
  return MachineFunctionProperties().set(
      MachineFunctionProperties::Property::NoVRegs);
}

bool PermPass::runOnMachineFunction(MachineFunction &MF) {
  if (!appliesTo(MF))
    return false;
  LLVMContext &Context = MF.getFunction().getContext();
  // LLVM checks this only if it was built with assertions.
  if (!MF.getProperties().verifyRequiredProperties(getRequiredProperties())) {
    Context.emitError("the pass '" + getPassName() + "' cannot run on " +
                      MF.getName() + " before register allocation");
    return false;
  }

  std::unique_ptr<verify::Checker> Checker =
      shouldVerify() ? makeChecker(MF) : nullptr;
  bool Changed = run(MF);
  if (Error Fault = Checker ? Checker->check() : Error::success())
    Context.emitError("-perm-verify: wrong " + Checker->subject() + " in " +
                      MF.getName() + ": " + toString(std::move(Fault)));
  return Changed;
}
