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
//===----------------------------------------------------------------------===//

#include "CodeGen/Leon3/Hooks.h"
#include "SparcSubtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static bool copyAligned(CallInst &Call, unsigned Argument) {
  const DataLayout &DL = Call.getDataLayout();
  Value *Source = Call.getArgOperand(Argument);
  Align Stated = Call.getParamAlign(Argument).valueOrOne();
  if (!Call.isByValArgument(Argument) ||
      Source->getPointerAlignment(DL) >= Stated)
    return false;

  Type *Struct = Call.getParamByValType(Argument);
  auto *Copy = new AllocaInst(Struct, DL.getAllocaAddrSpace(), nullptr, Stated,
                              "aligned", Call.getFunction()->front().begin());
  IRBuilder<> Builder(&Call);
  Builder.CreateLifetimeStart(Copy);
  Builder.CreateMemCpy(Copy, Stated, Source, Stated,
                       DL.getTypeAllocSize(Struct));
  Call.setArgOperand(Argument, Copy);
  Builder.SetInsertPoint(Call.getNextNode());
  Builder.CreateLifetimeEnd(Copy);
  return true;
}

namespace {

struct AlignArgumentsPass : PassInfoMixin<AlignArgumentsPass> {
  explicit AlignArgumentsPass(const TargetMachine &TM) : TM(TM) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) const {
    if (!TM.getSubtarget<SparcSubtarget>(F).isTunedForLeon3())
      return PreservedAnalyses::all();
    bool Changed = false;
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (Callee && !Callee->isDeclaration() && !Call->isMustTailCall())
        for (unsigned Argument = 0; Argument != Call->arg_size(); ++Argument)
          Changed |= copyAligned(*Call, Argument);
    }
    return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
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
          Passes.addPass(
              createModuleToFunctionPassAdaptor(AlignArgumentsPass(TM)));
      });
}
