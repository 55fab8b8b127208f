//===- Finish.h - The nops of the final code --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SPARC V8 lets a write of %y take effect up to three instructions later. LLVM
// puts the divide straight after it, and only a LEON3 waits by itself.
//
// Where size counts, a jump whose delay slot has stayed empty annuls it.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_FINISH_H
#define PERM_SPARC_CODEGEN_LEON3_FINISH_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class FinishPass : public codegen::PermPass {
public:
  static char ID;
  explicit FinishPass(const codegen::PermTarget &Target)
      : PermPass(ID, Target) {}

protected:
  bool appliesTo(const llvm::MachineFunction &MF) const override;
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::sparc

#endif
