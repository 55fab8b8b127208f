//===- IRPass.h - The base of the tuning's passes on IR ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_IRPASS_H
#define PERM_SPARC_CODEGEN_LEON3_IRPASS_H

#include "CodeGen/Leon3/Parts.h"
#include "llvm/Pass.h"

namespace llvm {
class SparcSubtarget;
} // namespace llvm

namespace perm::sparc {

/// Runs on each optimised function that is tuned, unless its part is left out.
class IRPass : public llvm::FunctionPass {
public:
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const final;
  bool runOnFunction(llvm::Function &F) final;

protected:
  IRPass(char &ID, Part Of) : FunctionPass(ID), Of(Of) {}
  /// A quick test, which spares most functions the pass and its checker.
  virtual bool mayChange(const llvm::Function &F) const = 0;
  virtual bool run(llvm::Function &F) = 0;
  const llvm::SparcSubtarget &subtargetOf(const llvm::Function &F) const;

private:
  Part Of;
};

} // namespace perm::sparc

#endif
