//===- Order.h - The order of functions -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Two functions that lie within the same 4 KiB cannot push each other out of
// the instruction cache. So this pass moves each function next to those that it
// calls most, by LLVM's cache-directed sort. It counts the calls from the
// profile if there is one, and otherwise guesses from the depth of their loops.
// A file that fits 4 KiB keeps its order.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_ORDER_H
#define PERM_SPARC_CODEGEN_LEON3_ORDER_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace perm::sparc {

struct OrderPass : llvm::PassInfoMixin<OrderPass> {
  explicit OrderPass(const llvm::TargetMachine &TM) : TM(TM) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses) const;

private:
  const llvm::TargetMachine &TM;
};

} // namespace perm::sparc

#endif
