//===- Promises.h - What IR lets a pass assume of a value -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_TRIAL_PROMISES_H
#define PERM_VERIFY_TRIAL_PROMISES_H

#include "llvm/IR/Instruction.h"

namespace perm::verify::trial {

/// Whether flags such as nsw make \p I poison for these \p Operands.
bool breaksFlags(const llvm::Instruction &I,
                 llvm::ArrayRef<llvm::Constant *> Operands);

/// Whether the attributes and the metadata of \p V let it be \p C.
bool keepsPromises(const llvm::Value &V, const llvm::Constant &C);

} // namespace perm::verify::trial

#endif
