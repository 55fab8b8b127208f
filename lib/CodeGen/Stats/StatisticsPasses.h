//===- StatisticsPasses.h - The passes that count ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// They run only under -perm-stats, and change no instruction.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CODEGEN_STATS_STATISTICSPASSES_H
#define PERM_CODEGEN_STATS_STATISTICSPASSES_H

#include "CodeGen/PermPass.h"

namespace perm::codegen {

/// Records how many movs LLVM's own assignment needs.
struct CountMovesPass : PermPass {
  static char ID;
  explicit CountMovesPass(const PermTarget &Target) : PermPass(ID, Target) {}
  bool run(llvm::MachineFunction &MF) override;
};

/// Completes the function's record. No pass after it may change the code.
struct FinishStatisticsPass : PermPass {
  static char ID;
  explicit FinishStatisticsPass(const PermTarget &Target)
      : PermPass(ID, Target) {}
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::codegen

#endif
