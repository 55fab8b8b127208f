//===- RewriteChecker.h - Symbolic check of machine code --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_MACHINE_REWRITECHECKER_H
#define PERM_VERIFY_MACHINE_REWRITECHECKER_H

#include "Verify/Machine/Checker.h"
#include "Verify/Machine/Semantics.h"
#include "llvm/ADT/BitVector.h"
#include <memory>

namespace llvm {
class MachineFunction;
class TargetRegisterClass;
} // namespace llvm

namespace perm::verify {

/// Checks a pass that replaces and moves the copies of a function, and leaves
/// its other instructions and its control flow as they are.
class RewriteChecker final : public Checker {
public:
  /// Takes the function as it is now for the specification. Of \p Registers,
  /// copies may write only \p Writable.
  RewriteChecker(const llvm::MachineFunction &MF,
                 const MachineSemantics &Semantics,
                 const llvm::TargetRegisterClass &Registers,
                 llvm::BitVector Writable);
  ~RewriteChecker() override;

  llvm::StringRef subject() const override { return "shuffle code"; }

  /// Fails, naming the first difference, unless the function still computes the
  /// same for all register values.
  llvm::Error check() const override;

private:
  class Impl;
  std::unique_ptr<Impl> Self;
};

} // namespace perm::verify

#endif
