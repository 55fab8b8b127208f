//===- PermPass.h - The base of our machine passes --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_PERMPASS_H
#define PERM_CODEGEN_PERMPASS_H

#include "CodeGen/PermTarget.h"
#include "Verify/Machine/Checker.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/Function.h"

namespace perm::codegen {

/// A pass on physical registers. Under -perm-verify it has its result checked.
class PermPass : public llvm::MachineFunctionPass {
public:
  PermPass(char &ID, const PermTarget &Target)
      : MachineFunctionPass(ID), Target(Target) {}

  bool doInitialization(llvm::Module &M) override;
  bool runOnMachineFunction(llvm::MachineFunction &MF) final;

  /// Says that the pass preserves every analysis. One that moves instructions
  /// or blocks must override this.
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;

  llvm::MachineFunctionProperties getRequiredProperties() const override;

protected:
  /// Whether to run on \p MF: by default, if it has permis or tuning.
  virtual bool appliesTo(const llvm::MachineFunction &MF) const {
    return Target.isEnabled(MF);
  }

  /// What judges the pass under -perm-verify. It is made just before run().
  virtual std::unique_ptr<verify::Checker>
  makeChecker(const llvm::MachineFunction &MF) const {
    return nullptr;
  }

  /// Returns whether \p MF has changed.
  virtual bool run(llvm::MachineFunction &MF) = 0;

  const PermTarget &Target;
};

} // namespace perm::codegen

#endif
