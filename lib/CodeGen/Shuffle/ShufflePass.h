//===- ShufflePass.h - The shortest code for copies -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   mov %o0, %g2
//   mov %o1, %o0   =>   permi5 %o0, %o1
//   mov %g2, %o1
//
// Gathers copies into parallel copies, and emits the shortest code for each. In
// a function that may have no permi, that code is made of movs and xors. The
// pass runs before branch relaxation and the delay-slot filler.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CODEGEN_SHUFFLE_SHUFFLEPASS_H
#define PERM_CODEGEN_SHUFFLE_SHUFFLEPASS_H

#include "CodeGen/PermPass.h"

namespace perm::codegen {

class ShufflePass : public PermPass {
public:
  static char ID;
  explicit ShufflePass(const PermTarget &Target) : PermPass(ID, Target) {}
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;

protected:
  std::unique_ptr<verify::Checker>
  makeChecker(const llvm::MachineFunction &MF) const override;
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::codegen

#endif
