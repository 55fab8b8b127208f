//===- Arguments.h - Copies of struct arguments -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   call @f(ptr byval(%S) %p)   =>   memcpy(%t, %p)
//                                    call @f(ptr byval(%S) %t)
//                                    "leon3-own-copies"
//
// SPARC passes a struct as the address of a copy. LLVM gives each such copy a
// place of its own in the frame, and fills it word by word. As plain variables,
// the copies share their places and are aligned for std. A variable that ends
// with the call needs no copy.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_ARGUMENTS_H
#define PERM_SPARC_CODEGEN_LEON3_ARGUMENTS_H

#include "CodeGen/Leon3/IRPass.h"
#include "llvm/IR/Instructions.h"

namespace perm::sparc {

class ArgumentsPass : public IRPass {
public:
  static char ID;
  ArgumentsPass() : IRPass(ID, Part::Arguments) {}

protected:
  bool mayChange(const llvm::Function &F) const override;
  bool run(llvm::Function &F) override;
};

/// The attribute of a call that may pass its structs where they are.
constexpr llvm::StringLiteral HasOwnCopies = "leon3-own-copies";

/// Lets \p Call pass a new variable in place of its struct \p Argument.
void copyArgument(llvm::CallInst &Call, unsigned Argument, llvm::Align AtLeast);

} // namespace perm::sparc

#endif
