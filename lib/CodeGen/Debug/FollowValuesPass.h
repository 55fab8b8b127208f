//===- FollowValuesPass.h - Locations follow their values -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   DBG_VALUE %l0, "x"        DBG_VALUE %l0, "x"
//   permi5 %l0, %o0      =>   permi5 %l0, %o0
//                             DBG_VALUE %o0, "x"
//
// Makes variable locations follow their values through movs and permis. It runs
// on the final code, before LiveDebugValues. Stock code has movs in delay slots
// too, so it runs on every function with debug information.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CODEGEN_DEBUG_FOLLOWVALUESPASS_H
#define PERM_CODEGEN_DEBUG_FOLLOWVALUESPASS_H

#include "CodeGen/PermPass.h"

namespace perm::codegen {

class FollowValuesPass : public PermPass {
public:
  static char ID;
  explicit FollowValuesPass(const PermTarget &Target) : PermPass(ID, Target) {}

protected:
  bool appliesTo(const llvm::MachineFunction &MF) const override;
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::codegen

#endif
