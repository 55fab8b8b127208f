//===- Invert.h - Branches that are usually taken ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//     cmp %o2, %o1            cmp %o2, %o1
//     be .Lrare               bne .Lusual
//     nop              =>     nop
//   .Lusual:                  ba .Lrare
//                             nop
//                           .Lusual:
//
// LLVM lays blocks out so that the likely way falls through. A LEON3 predicts
// each branch taken, and so loses up to two cycles on that way. This pass turns
// such a branch round where the cycles that it saves outweigh the jump. A short
// block that nothing else reaches moves up in place of the jump.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_INVERT_H
#define PERM_SPARC_CODEGEN_LEON3_INVERT_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class InvertPass : public codegen::PermPass {
public:
  static char ID;
  explicit InvertPass(const codegen::PermTarget &Target)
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
