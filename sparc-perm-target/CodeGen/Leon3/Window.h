//===- Window.h - No window on the ways that need none ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//     save %sp, -96, %sp          cmp %o0, 0
//     cmp %i0, 0                  bne .Lwork
//     bne .Lwork                  nop
//     nop                  =>     retl
//     ret                         nop
//     restore                   .Lwork:
//   .Lwork:                       save %sp, -96, %sp
//
// A call that returns early then saves the save, and above all the traps that a
// window too many can cause. LLVM's own shrink wrapping cannot do this, since a
// save renames the registers: the blocks above it must say %o for %i.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_WINDOW_H
#define PERM_SPARC_CODEGEN_LEON3_WINDOW_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class WindowPass : public codegen::PermPass {
public:
  static char ID;
  explicit WindowPass(const codegen::PermTarget &Target)
      : PermPass(ID, Target) {}
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;

protected:
  bool appliesTo(const llvm::MachineFunction &MF) const override;
  std::unique_ptr<verify::Checker>
  makeChecker(const llvm::MachineFunction &MF) const override;
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::sparc

#endif
