//===- Hooks.h - How LLVM reaches the LEON3 tuning --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_HOOKS_H
#define PERM_SPARC_CODEGEN_LEON3_HOOKS_H

#include "llvm/ADT/StringRef.h"
#include <memory>

namespace llvm {
class Function;
class PassBuilder;
class SparcSubtarget;
class TargetMachine;
class TargetTransformInfo;
} // namespace llvm

namespace perm::sparc {

std::unique_ptr<llvm::SparcSubtarget>
makeLeon3Subtarget(llvm::StringRef CPU, llvm::StringRef TuneCPU,
                   llvm::StringRef Features, const llvm::TargetMachine &TM);

/// The costs by which LLVM's optimiser decides about \p F.
llvm::TargetTransformInfo makeLeon3CostModel(const llvm::TargetMachine &TM,
                                             const llvm::Function &F);

/// Adds passes to the optimiser. They leave a function alone that is not tuned.
void addLeon3Optimizations(const llvm::TargetMachine &TM,
                           llvm::PassBuilder &PB);

} // namespace perm::sparc

#endif
