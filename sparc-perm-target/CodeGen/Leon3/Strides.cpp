//===- Strides.cpp - Pointers that step through arrays --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Strides.h"
#include "CodeGen/Leon3/Loops.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace perm::sparc;

/// A loop with so many variables of its own gets no more.
static constexpr unsigned MaxVariables = 8;
/// How far up to follow the computation of an address.
static constexpr unsigned MaxDepth = 4;

char StridesPass::ID = 0;

/// The cycles in each round of \p L that go into \p V and nothing else.
static unsigned cyclesOf(const Value &V, const Loop &L, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || !L.contains(I) || !isa<BinaryOperator, GetElementPtrInst>(I) ||
      Depth == MaxDepth || (Depth != 0 && !I->hasOneUse()))
    return 0;
  unsigned Cycles = 0;
  for (const Value *Operand : I->operands())
    Cycles += cyclesOf(*Operand, L, Depth + 1);
  if (isa<BinaryOperator>(I))
    return Cycles + 1 + (I->getOpcode() == Instruction::Mul);
  for (auto It = gep_type_begin(I); It != gep_type_end(I); ++It) {
    if (isa<Constant>(It.getOperand()))
      continue;
    uint64_t Scale = It.getSequentialElementStride(I->getDataLayout());
    Cycles += 1 + (Scale != 1) + !isPowerOf2_64(Scale);
  }
  return Cycles;
}

static bool addPointers(Loop &L, LoopFacts &Facts) {
  BasicBlock *Header = L.getHeader();
  BasicBlock *Preheader = L.getLoopPreheader();
  if (!L.isInnermost() || !Preheader || !L.getLoopLatch())
    return false;
  SCEVExpander Expander(Facts.Evolution, Header->getDataLayout(), "stride");
  Expander.disableCanonicalMode();
  SmallVector<std::pair<const SCEV *, Value *>> Pointers;
  SmallVector<WeakTrackingVH> Replaced;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Access : *BB) {
      const SCEVAddRecExpr *Address = Facts.steadyAddress(Access, L);
      Value *Old = getLoadStorePointerOperand(&Access);
      // The access adds two terms itself, and the new pointer costs a cycle.
      if (!Address || cyclesOf(*Old, L, 0) <= 2 ||
          !Expander.isSafeToExpandAt(Address, &*Header->getFirstInsertionPt()))
        continue;
      auto *Near = find_if(Pointers, [&](const auto &Known) {
        return isInt<13>(
            Facts.distance(Known.first, Address).value_or(INT32_MAX));
      });
      if (Near == Pointers.end()) {
        if (range_size(Header->phis()) >= MaxVariables)
          continue;
        Near = &Pointers.emplace_back(
            Address, Expander.expandCodeFor(Address, Old->getType(),
                                            Header->getFirstInsertionPt()));
      }
      IRBuilder<> Builder(&Access);
      int64_t Offset = Facts.distance(Near->first, Address).value_or(0);
      Access.setOperand(
          isa<StoreInst>(Access),
          Builder.CreatePtrAdd(Near->second, Builder.getInt32(Offset)));
      Replaced.emplace_back(Old);
    }
  Expander.clear();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
  DeleteDeadPHIs(Header);
  return !Pointers.empty();
}

bool StridesPass::mayChange(const Function &F) const {
  return !F.hasOptSize() && hasCycle(F);
}

bool StridesPass::run(Function &F) {
  LoopFacts Facts(F);
  bool Changed = false;
  for (Loop *L : Facts.Loops.getLoopsInPreorder())
    Changed |= addPointers(*L, Facts);
  return Changed;
}
