//===- OrderChecker.h - Check of a new order of instructions ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_MACHINE_ORDERCHECKER_H
#define PERM_VERIFY_MACHINE_ORDERCHECKER_H

#include "Verify/Machine/Checker.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace perm::verify {

/// Checks a pass that only changes the order of instructions within blocks.
class OrderChecker final : public Checker {
public:
  explicit OrderChecker(const llvm::MachineFunction &MF);

  llvm::StringRef subject() const override { return "order of instructions"; }

  /// Sorts each block back by exchanging neighbours, and fails unless each
  /// exchange is between instructions that cannot affect each other.
  llvm::Error check() const override;

private:
  struct Place {
    const llvm::MachineBasicBlock *Block = nullptr;
    unsigned Position = 0;
  };

  const llvm::MachineFunction &MF;
  llvm::DenseMap<const llvm::MachineInstr *, Place> Before;
};

} // namespace perm::verify

#endif
