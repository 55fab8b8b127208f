//===- Order.cpp - The order of functions ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Order.h"
#include "CodeGen/Leon3/Parts.h"
#include "SparcSubtarget.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CodeLayout.h"
#include <numeric>

using namespace llvm;
using namespace perm::sparc;

/// The bytes of one way of the instruction cache.
static constexpr uint64_t WaySize = 4096;

/// How often \p BB runs: by the profile, or else as a guess for one call.
static uint64_t runsOf(BasicBlock &BB, FunctionAnalysisManager &Analyses) {
  Function &F = *BB.getParent();
  if (F.hasProfileData())
    return Analyses.getResult<BlockFrequencyAnalysis>(F)
        .getBlockProfileCount(&BB)
        .value_or(0);
  if (isa<UnreachableInst>(BB.getTerminator()))
    return 0;
  unsigned Depth = Analyses.getResult<LoopAnalysis>(F).getLoopDepth(&BB);
  return uint64_t(1) << (3 * std::min(Depth, 3U));
}

PreservedAnalyses OrderPass::run(Module &M,
                                 ModuleAnalysisManager &Analyses) const {
  std::vector<Function *> Functions;
  DenseMap<const Function *, uint64_t> Numbers;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasOptNone() &&
        TM.getSubtarget<SparcSubtarget>(F).isTunedForLeon3()) {
      Numbers[&F] = Functions.size();
      Functions.push_back(&F);
    }
  if (Functions.size() < 3 || !isWanted(Part::Order))
    return PreservedAnalyses::all();

  FunctionAnalysisManager &OfFunctions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<uint64_t> Sizes(Functions.size());
  std::vector<uint64_t> Runs(Functions.size(), 1);
  std::vector<codelayout::EdgeCount> Calls;
  std::vector<uint64_t> Offsets;
  for (auto [Caller, F] : enumerate(Functions))
    for (BasicBlock &BB : *F)
      for (Instruction &I : BB.instructionsWithoutDebug()) {
        Sizes[Caller] += 4;
        auto *Call = dyn_cast<CallBase>(&I);
        auto Callee = Numbers.find(Call ? Call->getCalledFunction() : nullptr);
        if (Callee == Numbers.end() || Callee->first == F)
          continue;
        if (uint64_t Count = runsOf(BB, OfFunctions)) {
          Calls.push_back({Caller, Callee->second, Count});
          Offsets.push_back(Sizes[Caller]);
          Runs[Callee->second] += Count;
        }
      }

  if (std::accumulate(Sizes.begin(), Sizes.end(), uint64_t(0)) <= WaySize)
    return PreservedAnalyses::all();

  codelayout::CDSortConfig Cache;
  Cache.CacheEntries = 16;
  Cache.CacheSize = 2 * WaySize / Cache.CacheEntries;
  for (uint64_t Number : codelayout::computeCacheDirectedLayout(
           Cache, Sizes, Runs, Calls, Offsets))
    M.getFunctionList().splice(M.end(), M.getFunctionList(),
                               Functions[Number]->getIterator());
  return PreservedAnalyses::all();
}
