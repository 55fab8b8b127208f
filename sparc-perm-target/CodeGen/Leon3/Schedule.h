//===- Schedule.h - The final order of instructions -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   ld [%o0], %o2           ld [%o0], %o2
//   add %o2, %o3, %o3       cmp %o0, %o1
//   add %o4, 1, %o4    =>   add %o2, %o3, %o3
//   cmp %o0, %o1            add %o4, 1, %o4
//   be .Ldone               be .Ldone
//
// LLVM schedules before registers are allocated. This pass orders the code once
// more when spills and shuffle code are in it. It keeps uses away from loads
// and stores away from each other, lifts a compare above a branch that may not
// be taken, and leaves last the instruction that should fill the delay slot.
// All of that is weighed in cycles.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_SCHEDULE_H
#define PERM_SPARC_CODEGEN_LEON3_SCHEDULE_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class SchedulePass : public codegen::PermPass {
public:
  static char ID;
  explicit SchedulePass(const codegen::PermTarget &Target)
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
