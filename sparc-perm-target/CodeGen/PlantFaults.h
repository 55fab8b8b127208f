//===- PlantFaults.h - Wrong code, to test the checkers ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   permi5 %o0, %o1, %o2   =>   permi5 %o2, %o1, %o0
//
// Under the hidden options -perm-plant-*, this pass spoils what another pass
// has just made, before that pass's checker sees it. It works on the machine
// code alone, so the passes that it spoils know nothing of it.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_PLANTFAULTS_H
#define PERM_SPARC_CODEGEN_PLANTFAULTS_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class PlantFaultsPass : public codegen::PermPass {
public:
  static char ID;
  explicit PlantFaultsPass(const codegen::PermTarget &Target)
      : PermPass(ID, Target) {}

  /// Plants the chosen faults that the pass \p Victim could have made.
  void runAfter(llvm::AnalysisID Victim, llvm::MachineFunction &MF) const;

protected:
  /// Plants all chosen faults, for -run-pass=perm-plant-faults.
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::sparc

#endif
