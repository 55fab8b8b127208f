//===- Layout.h - The order of blocks ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   .Lstep:                       .Lloop:
//     cmp %o0, %o1                  ...
//     be .Ldone            =>     .Lstep:
//   .Lloop:                         cmp %o0, %o1
//     ...                           bne .Lloop
//     ba .Lstep                   .Ldone:
//
// LLVM places blocks so that few branches are taken. On a LEON3 a taken branch
// is free, a jump costs a cycle or two, and so does a branch that is not taken.
// This pass joins blocks into chains again, by the cycles that each
// fall-through saves, after Pettis and Hansen. The chains keep LLVM's order,
// which holds loops together and puts cold code last.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_LAYOUT_H
#define PERM_SPARC_CODEGEN_LEON3_LAYOUT_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class LayoutPass : public codegen::PermPass {
public:
  static char ID;
  explicit LayoutPass(const codegen::PermTarget &Target)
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
