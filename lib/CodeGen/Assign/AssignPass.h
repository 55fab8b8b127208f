//===- AssignPass.h - Assigns the integer registers afresh ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   mov %i2, %i5                add %i2, 4, %i2
//   add %i5, 4, %i2      =>     ld [%i2], %o0
//   ld [%i2], %o0
//
// LLVM's allocator has decided what is spilled. This pass recovers the SSA
// values from its physical registers (Extract.h), has a coalescer colour them
// (lib/Coalesce) and writes the result back (Rewrite.h).
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CODEGEN_ASSIGN_ASSIGNPASS_H
#define PERM_CODEGEN_ASSIGN_ASSIGNPASS_H

#include "CodeGen/PermPass.h"

namespace perm::codegen {

class AssignPass : public PermPass {
public:
  static char ID;
  explicit AssignPass(const PermTarget &Target) : PermPass(ID, Target) {}
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;

protected:
  bool appliesTo(const llvm::MachineFunction &MF) const override;
  std::unique_ptr<verify::Checker>
  makeChecker(const llvm::MachineFunction &MF) const override;
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::codegen

#endif
