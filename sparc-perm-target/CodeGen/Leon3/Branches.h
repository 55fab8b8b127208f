//===- Branches.h - Questions about branches --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_BRANCHES_H
#define PERM_SPARC_CODEGEN_LEON3_BRANCHES_H

namespace llvm {
class MachineBasicBlock;
class MachineInstr;
} // namespace llvm

namespace perm::sparc {

/// The estimated chance that control passes from one block to the other.
double chance(const llvm::MachineBasicBlock &From,
              const llvm::MachineBasicBlock &To);

/// The estimated chance that the conditional \p Branch is taken.
double chanceTaken(const llvm::MachineInstr &Branch);

/// Gives the conditional \p Branch the opposite condition.
void negate(llvm::MachineInstr &Branch);

} // namespace perm::sparc

#endif
