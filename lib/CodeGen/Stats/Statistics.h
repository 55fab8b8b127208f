//===- Statistics.h - The records behind -perm-stats ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Stats/Schema.h defines a record. The passes fill it in as they go.

#ifndef PERM_CODEGEN_STATS_STATISTICS_H
#define PERM_CODEGEN_STATS_STATISTICS_H

#include "Stats/Schema.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Pass.h"
#include <string>

namespace llvm {
class Function;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace perm::codegen {

class PermTarget;

/// The record of a function that is still being compiled.
struct OpenRecord : stats::FunctionRecord {
  /// A pass that replaces LLVM's assignment sets this. MovesBefore then stays
  /// the count from before that pass. Otherwise it is taken again after block
  /// placement, which duplicates and merges instructions.
  bool Reassigned = false;

  /// Adds a graph whose code is \p Instrs. They and their clones are found
  /// again at the end, wherever later passes have put them.
  stats::GraphRecord &addGraph(llvm::ArrayRef<llvm::MachineInstr *> Instrs);
};

/// Holds a module's records, and writes them when the module is done.
class Statistics : public llvm::ImmutablePass {
public:
  static char ID;
  Statistics() : ImmutablePass(ID) {}

  /// The record of \p MF for the pass \p Asker, or null without -perm-stats.
  static OpenRecord *of(const llvm::Pass &Asker,
                        const llvm::MachineFunction &MF);

  /// Counts the final code of \p MF, and closes its record.
  void finish(llvm::MachineFunction &MF, const PermTarget &Target);

  bool doFinalization(llvm::Module &M) override;

private:
  llvm::DenseMap<const llvm::Function *, OpenRecord> Open;
  std::string Output;
};

/// The movs of \p MF, without those that will become part of a restore.
unsigned countMoves(const llvm::MachineFunction &MF, const PermTarget &Target);

} // namespace perm::codegen

#endif
