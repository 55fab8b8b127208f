//===- Semantics.h - What the checkers ask of a target ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_MACHINE_SEMANTICS_H
#define PERM_VERIFY_MACHINE_SEMANTICS_H

#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class MachineBasicBlock;
class MachineInstr;
} // namespace llvm

namespace perm::verify {

/// One register's new value, by operand number: that of From, xor that of
/// XorWith if there is one.
struct Assignment {
  unsigned To;
  unsigned From;
  std::optional<unsigned> XorWith;
};

/// A branch to a known block, with one delay slot.
struct Branch {
  const llvm::MachineBasicBlock *Target = nullptr;
  /// The same number for a condition and its opposite. None for a jump.
  std::optional<unsigned> Condition;
  /// Whether the branch is taken when the condition is false.
  bool IsNegated = false;
  bool RunsSlotIfTaken = true;
  bool RunsSlotIfNotTaken = true;
};

/// Kept apart from the passes' own decoder, so that the two check each other.
class MachineSemantics {
public:
  virtual ~MachineSemantics() = default;

  /// What \p MI does, all at once, if it only moves or xors registers.
  /// Otherwise empty.
  virtual llvm::SmallVector<Assignment, 5>
  assignments(const llvm::MachineInstr &MI) const = 0;

  virtual std::optional<Branch>
  directBranch(const llvm::MachineInstr &MI) const = 0;

  virtual bool isNop(const llvm::MachineInstr &MI) const = 0;

  /// 1 if \p MI opens a register window, -1 if it closes one and computes
  /// nothing, and otherwise 0.
  virtual int windowStep(const llvm::MachineInstr &MI) const = 0;

  /// The name that \p Reg has before its window is opened, or 0 if it has none.
  virtual unsigned nameBeforeWindow(unsigned Reg) const = 0;

  /// Whether \p MI only computes its results, whatever its inputs are.
  virtual bool cannotTrap(const llvm::MachineInstr &MI) const = 0;
};

} // namespace perm::verify

#endif
