//===- Shifts.h - Shifts of 64 bits without a call --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_SHIFTS_H
#define PERM_SPARC_CODEGEN_LEON3_SHIFTS_H

#include "llvm/CodeGen/SelectionDAG.h"

namespace perm::sparc {

/// Lowers SHL_PARTS, SRL_PARTS and SRA_PARTS to shifts and masks.
llvm::SDValue lowerWideShift(llvm::SDValue Shift, llvm::SelectionDAG &DAG);

} // namespace perm::sparc

#endif
