//===- SparcSemantics.h - SPARC as the checkers see it ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_SPARCSEMANTICS_H
#define PERM_SPARC_CODEGEN_SPARCSEMANTICS_H

#include "Verify/Machine/Semantics.h"

namespace perm::sparc {

bool isSave(const llvm::MachineInstr &MI);

class SparcSemantics final : public verify::MachineSemantics {
public:
  llvm::SmallVector<verify::Assignment, 5>
  assignments(const llvm::MachineInstr &MI) const override;
  std::optional<verify::Branch>
  directBranch(const llvm::MachineInstr &MI) const override;
  bool isNop(const llvm::MachineInstr &MI) const override;
  int windowStep(const llvm::MachineInstr &MI) const override;
  unsigned nameBeforeWindow(unsigned Reg) const override;
  bool cannotTrap(const llvm::MachineInstr &MI) const override;
};

} // namespace perm::sparc

#endif
