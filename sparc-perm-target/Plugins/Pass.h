//===- Pass.h - For a plug-in that adds a machine pass ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   struct MyPass : PluginPass<MyPass> {
//     bool run(MachineFunction &MF) override { ... }
//   };
//   const RegisterPassAt<MyPass> Mine(Point::BeforeSlots, "mine", "My pass");
//
// examples/plugins has a whole one.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_PLUGINS_PASS_H
#define PERM_TARGET_PLUGINS_PASS_H

#include "CodeGen/Options.h"
#include "CodeGen/PermPass.h"
#include "CodeGen/Pipeline.h"
#include "CodeGen/SparcPermTarget.h"
#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "Plugins/Stamp.h"

namespace perm::sparc {

/// A pass on physical registers, for the functions that have permis or tuning.
/// A pass that runs before the allocator derives from MachineFunctionPass.
template <typename Derived> class PluginPass : public codegen::PermPass {
public:
  static inline char ID = 0;

  /// Says that the pass preserves no analysis of machine code.
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): PermPass preserves all.
    llvm::MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  friend Derived;
  PluginPass() : PermPass(ID, sparcTarget()) {}
};

/// Like llvm::RegisterPass, and the pass runs at \p At without being asked for.
template <typename PassT> struct RegisterPassAt : llvm::RegisterPass<PassT> {
  RegisterPassAt(Point At, llvm::StringRef Name, llvm::StringRef Description)
      : llvm::RegisterPass<PassT>(Name, Description) {
    requestPass(At, Name);
  }
};

} // namespace perm::sparc

#endif
