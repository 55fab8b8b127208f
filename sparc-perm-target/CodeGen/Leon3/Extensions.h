//===- Extensions.h - Extensions that change nothing ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   %c = LDUBri %p, 0              %c = LDUBri %p, 0
//   ...                     =>     ...
//   %d = ANDri %c, 255             (%c in place of %d)
//
// Instruction selection sees one block at a time, so it extends a narrow value
// again in each block that uses it. This pass follows the value back through
// copies and phis, in SSA form.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_EXTENSIONS_H
#define PERM_SPARC_CODEGEN_LEON3_EXTENSIONS_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace perm::sparc {

class ExtensionsPass final : public llvm::MachineFunctionPass {
public:
  static char ID;
  ExtensionsPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
  bool runOnMachineFunction(llvm::MachineFunction &MF) override;
};

} // namespace perm::sparc

#endif
