//===- Check.h - -perm-verify for a whole function --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_ASSIGN_CHECK_H
#define PERM_CODEGEN_ASSIGN_CHECK_H

#include "CodeGen/Analysis/RegisterFile.h"
#include "Verify/Dataflow/Dataflow.h"
#include "Verify/Machine/Checker.h"

namespace perm::codegen::assign {

/// A function's register operands before they are renamed. It reads the machine
/// code alone, and shares nothing with the assigner.
class Snapshot final : public verify::Checker {
public:
  Snapshot(const llvm::MachineFunction &MF, const PermTarget &Target);

  llvm::StringRef subject() const override { return "register assignment"; }

  /// Checks that each operand reads the value that it read before.
  llvm::Error check() const override;

private:
  using Events = std::vector<verify::dataflow::Event>;

  /// An instruction that must survive, or the end of a block.
  struct Anchor {
    /// The movs and undefined values since the last anchor.
    Events Before;
    const llvm::MachineInstr *MI = nullptr;
    llvm::SmallVector<RegSet, 4> Operands;
  };

  llvm::SmallVector<const llvm::MachineOperand *, 4>
  operands(const llvm::MachineInstr &MI) const;
  bool addShuffleCode(const llvm::MachineInstr &MI, Events &Out) const;
  bool addAnchor(const Anchor &A, Events &Out) const;

  const llvm::MachineFunction &MF;
  RegisterFile File;
  RegSet Arguments;
  std::vector<std::vector<Anchor>> Blocks; ///< By number.
};

} // namespace perm::codegen::assign

#endif
