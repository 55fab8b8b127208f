//===- Optimizer.cpp - Additions to LLVM's optimiser ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// When LLVM inlines a call, it copies each struct argument as if it were not
// aligned at all. A LEON3 must then read it byte by byte. So the copy is made
// explicit first, with the alignment that the call states:
//
//   call @f(ptr byval(%S) align 8 %p)   =>   memcpy(align 8 %t, align 8 %p)
//                                            call @f(ptr byval(%S) align 8 %t)
//
// Where the call stays, LLVM removes that copy again.
//
// LEON users know -Os from GCC, where it asks for the smallest code. LLVM calls
// that minsize.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Leon3/Arguments.h"
#include "CodeGen/Leon3/Hooks.h"
#include "CodeGen/Leon3/Order.h"
#include "SparcSubtarget.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace perm::sparc;

static bool alignArguments(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Callee->isDeclaration() || Call->isMustTailCall())
      continue;
    for (unsigned Argument = 0; Argument != Call->arg_size(); ++Argument)
      if (Call->isByValArgument(Argument) &&
          Call->getArgOperand(Argument)->getPointerAlignment(
              F.getDataLayout()) < Call->getParamAlign(Argument).valueOrOne()) {
        copyArgument(*Call, Argument, Align(1));
        Changed = true;
      }
  }
  return Changed;
}

static bool isTuned(const Function &F, const TargetMachine &TM) {
  return TM.getSubtarget<SparcSubtarget>(F).isTunedForLeon3();
}

namespace {

struct PreparePass : PassInfoMixin<PreparePass> {
  explicit PreparePass(const TargetMachine &TM) : TM(TM) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) const {
    if (!isTuned(F, TM))
      return PreservedAnalyses::all();
    if (F.hasOptSize() && !F.hasFnAttribute(Attribute::Cold))
      F.addFnAttr(Attribute::MinSize);
    return isWanted(Part::Arguments) && alignArguments(F)
               ? PreservedAnalyses::allInSet<CFGAnalyses>()
               : PreservedAnalyses::all();
  }

  const TargetMachine &TM;
};

} // namespace

void perm::sparc::addLeon3Optimizations(const TargetMachine &TM,
                                        PassBuilder &PB) {
  PB.registerPipelineEarlySimplificationEPCallback(
      [&TM](ModulePassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(createModuleToFunctionPassAdaptor(PreparePass(TM)));
      });
  PB.registerOptimizerLastEPCallback(
      [&TM](ModulePassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(OrderPass(TM));
      });
}
