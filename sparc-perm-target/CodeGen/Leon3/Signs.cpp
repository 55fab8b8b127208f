//===- Signs.cpp - Signed characters that cross blocks --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Signs.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace perm::sparc;

char SignsPass::ID = 0;

static bool wantsSign(const User *U) {
  const auto *Compare = dyn_cast<ICmpInst>(U);
  return isa<SExtInst>(U) || (Compare && Compare->isSigned());
}

static bool isWorthWidening(const PHINode &Phi) {
  return (Phi.getType()->isIntegerTy(8) || Phi.getType()->isIntegerTy(16)) &&
         any_of(Phi.users(), wantsSign) &&
         none_of(Phi.users(), IsaPred<ZExtInst>) &&
         all_of(Phi.incoming_values(), IsaPred<LoadInst, ConstantInt>);
}

/// Lets extensions of \p Narrow, and its comparisons with constants, use
/// \p Wide. Extending both sides with their signs keeps every comparison.
static void useWide(Value &Narrow, Value &Wide) {
  for (User *U : SmallVector<User *>(Narrow.users())) {
    auto *Compare = dyn_cast<ICmpInst>(U);
    if (auto *Limit =
            Compare ? dyn_cast<ConstantInt>(U->getOperand(1)) : nullptr) {
      U->setOperand(0, &Wide);
      U->setOperand(
          1, ConstantInt::getSigned(Wide.getType(), Limit->getSExtValue()));
    } else if (U != &Wide && isa<SExtInst>(U) &&
               U->getType() == Wide.getType()) {
      U->replaceAllUsesWith(&Wide);
      cast<Instruction>(U)->eraseFromParent();
    }
  }
}

static void widen(PHINode &Phi) {
  IRBuilder<> Builder(&Phi);
  Type *Word = Builder.getInt32Ty();
  PHINode *Wide = Builder.CreatePHI(Word, Phi.getNumIncomingValues());
  SmallDenseMap<Value *, Value *> Extended;
  for (auto [Narrow, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Value *&Each = Extended[Narrow];
    if (auto *Load = dyn_cast<LoadInst>(Narrow); Load && !Each) {
      Builder.SetInsertPoint(Load->getNextNode());
      Each = Builder.CreateSExt(Load, Word);
      useWide(*Load, *Each);
    }
    Wide->addIncoming(Each ? Each : Builder.CreateSExt(Narrow, Word), From);
  }
  useWide(Phi, *Wide);
  Builder.SetInsertPoint(Phi.getParent()->getFirstInsertionPt());
  Phi.replaceAllUsesWith(Builder.CreateTrunc(Wide, Phi.getType()));
  Phi.eraseFromParent();
}

bool SignsPass::mayChange(const Function &F) const {
  return any_of(F, [](const BasicBlock &BB) {
    return any_of(BB.phis(), isWorthWidening);
  });
}

bool SignsPass::run(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    for (PHINode &Phi : make_early_inc_range(BB.phis()))
      if (isWorthWidening(Phi)) {
        widen(Phi);
        Changed = true;
      }
  return Changed;
}
