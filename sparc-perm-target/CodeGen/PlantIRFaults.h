//===- PlantIRFaults.h - Wrong IR, to test the trials -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Under the hidden option -perm-plant-ir-fault, each instruction that a pass on
// IR has added is spoilt before -perm-verify sees it: an offset or a sum is a
// little off, a branch takes the wrong way, and a sign or a copy is dropped.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_PLANTIRFAULTS_H
#define PERM_SPARC_CODEGEN_PLANTIRFAULTS_H

#include "llvm/IR/Function.h"

namespace perm::sparc {

/// Calls \p Pass on \p F, and returns its answer.
bool runWithFaults(llvm::Function &F, llvm::function_ref<bool()> Pass);

} // namespace perm::sparc

#endif
