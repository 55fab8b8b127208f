//===- Loops.h - What the passes on loops need to know ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_LOOPS_H
#define PERM_SPARC_CODEGEN_LEON3_LOOPS_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace perm::sparc {

/// A quick test that spares most functions the cost of LoopFacts.
inline bool hasCycle(const llvm::Function &F) {
  llvm::SmallVector<
      std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>>
      Edges;
  llvm::FindFunctionBackedges(F, Edges);
  return !Edges.empty();
}

/// The pass manager would compute these for functions that are not tuned, too.
struct LoopFacts {
  explicit LoopFacts(llvm::Function &F)
      : Dominators(F), Loops(Dominators),
        Known(llvm::Triple(F.getParent()->getTargetTriple())), Library(Known),
        Assumptions(F), Evolution(F, Library, Assumptions, Dominators, Loops) {}

  /// The address of \p Access, if that is a plain load or store which runs in
  /// each round of \p L, and if its address moves by the same step each time.
  const llvm::SCEVAddRecExpr *steadyAddress(llvm::Instruction &Access,
                                            const llvm::Loop &L) {
    llvm::Value *Pointer = llvm::getLoadStorePointerOperand(&Access);
    if (!Pointer || Access.isVolatile() || Access.isAtomic() ||
        !Dominators.dominates(Access.getParent(), L.getLoopLatch()))
      return nullptr;
    const auto *Address =
        llvm::dyn_cast<llvm::SCEVAddRecExpr>(Evolution.getSCEV(Pointer));
    return Address && Address->getLoop() == &L && Address->isAffine() ? Address
                                                                      : nullptr;
  }

  /// The bytes from \p From to \p To, if that is a constant.
  std::optional<int64_t> distance(const llvm::SCEV *From,
                                  const llvm::SCEV *To) {
    const auto *Bytes =
        llvm::dyn_cast<llvm::SCEVConstant>(Evolution.getMinusSCEV(To, From));
    return Bytes ? Bytes->getAPInt().trySExtValue() : std::nullopt;
  }

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::TargetLibraryInfoImpl Known;
  llvm::TargetLibraryInfo Library;
  llvm::AssumptionCache Assumptions;
  llvm::ScalarEvolution Evolution;
};

} // namespace perm::sparc

#endif
