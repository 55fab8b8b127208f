//===- Carry.h - Comparisons through the carry flag -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   x + (a < b), unsigned:      cmp a, b
//                               addx x, 0, x
//
//   a < b ? x : 0:              cmp a, b
//                               subx %g0, 0, mask
//                               and x, mask, x
//
//   if (a < b), 64 bits:        cmp alow, blow
//                               subxcc ahigh, bhigh, %g0
//                               bl .Lthen
//
// SPARC V8 has no conditional move, and a branch that is not taken costs two
// cycles more. But a compare leaves "less, unsigned" in the carry flag, which
// addx and subx can read. Each function returns no value if it does not apply.
// test/Leon3/proofs.test proves their code right for all inputs.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_CARRY_H
#define PERM_SPARC_CODEGEN_LEON3_CARRY_H

#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/Support/KnownBits.h"

namespace perm::sparc {

/// For a SELECT_CC between two constants, or between a value and zero.
llvm::SDValue lowerSelectByCarry(llvm::SDValue Select, llvm::SelectionDAG &DAG);

/// For an ADD or SUB of what lowerSelectByCarry gave.
llvm::SDValue foldIntoCarry(llvm::SDNode *Sum, llvm::SelectionDAG &DAG);

/// For an ADDX or SUBX.
llvm::KnownBits knownBitsWithCarry(llvm::SDValue Op);

/// For a SETCC that orders two 64-bit values, and for a BRCOND on one.
llvm::SDValue lowerWideCompare(llvm::SDValue Compare, llvm::SelectionDAG &DAG);
llvm::SDValue lowerWideBranch(llvm::SDNode *Branch, llvm::SelectionDAG &DAG);

} // namespace perm::sparc

#endif
