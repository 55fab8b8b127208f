//===- Strides.h - Pointers that step through arrays ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   smul %l0, 80, %l3
//   add %i4, %l3, %l3     =>     ld [%l4], %l3
//   ld [%l3+%l1], %l3            add %l4, 80, %l4
//
// LLVM's strength reduction leaves a loop alone if it expects to gain nothing,
// and it then takes each address to cost one instruction. This pass gives those
// that cost more a pointer of their own.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_STRIDES_H
#define PERM_SPARC_CODEGEN_LEON3_STRIDES_H

#include "CodeGen/Leon3/IRPass.h"

namespace perm::sparc {

class StridesPass : public IRPass {
public:
  static char ID;
  StridesPass() : IRPass(ID, Part::Strides) {}

protected:
  bool mayChange(const llvm::Function &F) const override;
  bool run(llvm::Function &F) override;
};

} // namespace perm::sparc

#endif
