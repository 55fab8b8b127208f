//===- Report.h - Remarks and records for each graph ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_SHUFFLE_REPORT_H
#define PERM_CODEGEN_SHUFFLE_REPORT_H

#include "CodeGen/Shuffle/Recover.h"
#include "CodeGen/Stats/Statistics.h"

namespace llvm {
class MachineBlockFrequencyInfo;
class MachineOptimizationRemarkEmitter;
} // namespace llvm

namespace perm::codegen {

/// Does nothing unless remarks or -perm-stats are on.
class Reporter {
public:
  /// \p MayChange is false for a function that is only being looked at.
  Reporter(const llvm::Pass &Owner, const llvm::MachineFunction &MF,
           const RegisterFile &File, bool MayChange);

  static void requireAnalyses(llvm::AnalysisUsage &AU);

  bool isEnabled() const { return Record || Remarks; }

  void fixedCopies(const RecoveredBlock &Block);
  void kept(const RecoveredBlock &Block, const Group &G);
  void replaced(const llvm::MachineBasicBlock &MBB, const llvm::DebugLoc &DL,
                const RecoveredBlock &Block, const Group &G,
                llvm::ArrayRef<llvm::MachineInstr *> New);

private:
  void record(const llvm::MachineBasicBlock &MBB, const llvm::DebugLoc &DL,
              const RecoveredBlock &Block, const Group &G,
              llvm::ArrayRef<llvm::MachineInstr *> Instrs);
  void explainMovs(const RecoveredBlock &Block, const Group &G,
                   llvm::ArrayRef<llvm::MachineInstr *> Instrs);

  const RegisterFile &File;
  Method How;
  bool MayChange;
  OpenRecord *Record = nullptr;
  const llvm::MachineBlockFrequencyInfo *Frequencies = nullptr;
  llvm::MachineOptimizationRemarkEmitter *Remarks = nullptr;
};

} // namespace perm::codegen

#endif
