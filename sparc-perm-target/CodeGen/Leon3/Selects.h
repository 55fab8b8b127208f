//===- Selects.h - Selects become branches or masks -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   %sum = add i32 %x, %y                  br i1 %less, label %arm, label %join
//   %r = select i1 %less,         =>     arm:
//        i32 %sum, i32 %x                  %sum = add i32 %x, %y
//
// SPARC V8 has no conditional move. A select that Carry.h can compute without a
// branch stays. Each other one becomes a branch here, so that selects on one
// condition share it, and what only one side needs is computed on that side.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_SELECTS_H
#define PERM_SPARC_CODEGEN_LEON3_SELECTS_H

#include "CodeGen/Leon3/IRPass.h"

namespace perm::sparc {

class SelectsPass : public IRPass {
public:
  static char ID;
  SelectsPass() : IRPass(ID, Part::Selects) {}

protected:
  bool mayChange(const llvm::Function &F) const override;
  bool run(llvm::Function &F) override;
};

} // namespace perm::sparc

#endif
