//===- PlantIRFaults.cpp - Wrong IR, to test the trials -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/PlantIRFaults.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<bool>
    InIR("perm-plant-ir-fault", cl::ReallyHidden,
         cl::desc("Spoil each instruction that a pass on IR has added"));

static void spoil(Instruction &I) {
  if (isa<MemCpyInst>(I)) {
    I.eraseFromParent();
  } else if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    if (Branch->isConditional())
      Branch->swapSuccessors();
  } else if (isa<GetElementPtrInst>(I) || I.getOpcode() == Instruction::Add) {
    Use &Last = *std::prev(I.op_end());
    if (auto *Number = dyn_cast<ConstantInt>(Last);
        Number && I.getNumOperands() == 2)
      Last = ConstantInt::get(Last->getType(), Number->getValue() + 4);
  } else if (isa<SExtInst>(I)) {
    I.replaceAllUsesWith(
        new ZExtInst(I.getOperand(0), I.getType(), "", I.getIterator()));
  }
}

bool perm::sparc::runWithFaults(Function &F, function_ref<bool()> Pass) {
  if (!InIR)
    return Pass();
  std::vector<WeakVH> Before;
  for (Instruction &I : instructions(F))
    Before.emplace_back(&I);
  bool Changed = Pass();
  SmallPtrSet<Value *, 32> Old(Before.begin(), Before.end());
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (!Old.contains(&I))
      spoil(I);
  return Changed;
}
