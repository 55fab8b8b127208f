//===- Arguments.cpp - Copies of struct arguments -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Arguments.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

char ArgumentsPass::ID = 0;

void sparc::copyArgument(CallInst &Call, unsigned Argument, Align AtLeast) {
  const DataLayout &DL = Call.getDataLayout();
  Type *Struct = Call.getParamByValType(Argument);
  Align Stated = Call.getParamAlign(Argument).valueOrOne();
  auto *Copy = new AllocaInst(Struct, DL.getAllocaAddrSpace(), nullptr,
                              std::max(Stated, AtLeast), "argument",
                              Call.getFunction()->front().begin());
  IRBuilder<> Builder(&Call);
  Builder.CreateLifetimeStart(Copy);
  Builder.CreateMemCpy(Copy, Copy->getAlign(), Call.getArgOperand(Argument),
                       Stated, DL.getTypeAllocSize(Struct));
  Call.setArgOperand(Argument, Copy);
  Builder.SetInsertPoint(Call.getNextNode());
  Builder.CreateLifetimeEnd(Copy);
}

namespace {

/// Finds out whether anything but the function itself can reach a variable.
struct Escape final : CaptureTracker {
  bool IsPossible = false;

  void tooManyUses() override { IsPossible = true; }
  bool captured(const Use *U) override {
    const auto *Call = dyn_cast<CallBase>(U->getUser());
    IsPossible = !Call || !Call->isArgOperand(U) ||
                 !Call->isByValArgument(U->getOperandNo());
    return IsPossible;
  }
};

} // namespace

/// Whether the callee can have the original, since nothing else will read it.
static bool endsWithCall(const CallInst &Call, unsigned Argument) {
  const auto *Variable = dyn_cast<AllocaInst>(Call.getArgOperand(Argument));
  if (!Variable ||
      Variable->getAlign() < Call.getParamAlign(Argument).valueOrOne())
    return false;
  auto MayName = [&](const Use &Other) {
    const Value *Object = getUnderlyingObject(Other);
    return Other.getOperandNo() != Argument &&
           Other->getType()->isPointerTy() &&
           (Object == Variable || (!isIdentifiedObject(Object) &&
                                   !isa<llvm::Argument, Constant>(Object)));
  };
  if (any_of(Call.args(), MayName))
    return false;
  for (const Instruction *I = Call.getNextNonDebugInstruction();
       I->isLifetimeStartOrEnd(); I = I->getNextNonDebugInstruction()) {
    if (cast<IntrinsicInst>(I)->getIntrinsicID() != Intrinsic::lifetime_end ||
        I->getOperand(1) != Variable)
      continue;
    Escape Tracker;
    PointerMayBeCaptured(Variable, &Tracker);
    return !Tracker.IsPossible;
  }
  return false;
}

static bool passesStructs(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && !Call->isMustTailCall() && !Call->isInlineAsm() &&
         Call->hasByValArgument();
}

bool ArgumentsPass::mayChange(const Function &F) const {
  return any_of(instructions(F), passesStructs);
}

bool ArgumentsPass::run(Function &F) {
  for (Instruction &I : make_filter_range(instructions(F), passesStructs)) {
    auto *Call = cast<CallInst>(&I);
    for (unsigned Argument = 0; Argument != Call->arg_size(); ++Argument)
      if (Call->isByValArgument(Argument) && !endsWithCall(*Call, Argument))
        copyArgument(*Call, Argument, Align(8));
    Call->addFnAttr(Attribute::get(F.getContext(), HasOwnCopies));
    Call->setTailCall(false);
  }
  return true;
}
