//===- FillSlots.h - Fills delay slots from below ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//     bne .Ledge              bne,a .Lloop
//     nop                     permi5 %o0, %o1
//     ...              =>     ...
//   .Ledge:
//     ba .Lloop
//     permi5 %o0, %o1
//
// LLVM's filler looks only above a branch. This pass gives each slot that it
// left empty the first instruction of the target, annulled unless the branch
// is taken. If the branch is more likely not taken, the slot gets the first
// instruction of that way, provided that it does no harm on the other.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_FILLSLOTS_H
#define PERM_SPARC_CODEGEN_LEON3_FILLSLOTS_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class FillSlotsPass : public codegen::PermPass {
public:
  static char ID;
  explicit FillSlotsPass(const codegen::PermTarget &Target)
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
