//===- FlowChecker.h - Check of branches and delay slots --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_MACHINE_FLOWCHECKER_H
#define PERM_VERIFY_MACHINE_FLOWCHECKER_H

#include "Verify/Machine/Checker.h"
#include "Verify/Machine/Semantics.h"
#include <memory>

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace perm::verify {

/// Checks a pass that changes the branches, blocks and delay slots of a
/// function, or where it opens its window, but not which other instructions
/// matter, nor their order.
class FlowChecker final : public Checker {
public:
  /// Takes the function as it is now for the specification.
  FlowChecker(const llvm::MachineFunction &MF,
              const MachineSemantics &Semantics, llvm::StringRef Subject);
  ~FlowChecker() override;

  llvm::StringRef subject() const override { return Subject; }

  /// Fails, naming a difference, unless the function still runs the same
  /// instructions for every outcome of its conditions.
  llvm::Error check() const override;

private:
  class Automaton;
  const llvm::MachineFunction &MF;
  const MachineSemantics &Semantics;
  llvm::StringRef Subject;
  std::unique_ptr<Automaton> Before;
};

} // namespace perm::verify

#endif
