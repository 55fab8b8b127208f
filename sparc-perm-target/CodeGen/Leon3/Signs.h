//===- Signs.h - Signed characters that cross blocks ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   ldub [%o0], %o1              ldsb [%o0], %o1
//   ...                   =>     ...
//   sll %o1, 24, %o1
//   sra %o1, 24, %o1
//
// Instruction selection sees one block at a time, and loads a narrow value for
// a phi without its sign. This pass widens a phi of loads whose sign is wanted.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_SIGNS_H
#define PERM_SPARC_CODEGEN_LEON3_SIGNS_H

#include "CodeGen/Leon3/IRPass.h"

namespace perm::sparc {

class SignsPass : public IRPass {
public:
  static char ID;
  SignsPass() : IRPass(ID, Part::Extensions) {}

protected:
  bool mayChange(const llvm::Function &F) const override;
  bool run(llvm::Function &F) override;
};

} // namespace perm::sparc

#endif
