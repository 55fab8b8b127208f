//===- Statistics.h - The records behind -perm-stats ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// docs/statistics.md describes the format.

#ifndef PERM_CODEGEN_STATS_STATISTICS_H
#define PERM_CODEGEN_STATS_STATISTICS_H

#include "Shuffle/Graph.h"
#include "Shuffle/Signature.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Pass.h"
#include <string>
#include <vector>

namespace llvm {
class Function;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace perm::codegen {

class PermTarget;

/// What a parallel copy is for.
enum class Origin { Call, Edge, Return, Other };

struct GraphRecord {
  std::string File; ///< Empty if there is no source location.
  unsigned Line = 0;
  unsigned Column = 0;
  int Block = 0;
  Origin Purpose = Origin::Other;
  Graph Edges; ///< Between MCRegisters, as is the copy set.
  Graph CopySet;
  Signature Sig;
  double Frequency = 0;
  unsigned Before = 0;
  unsigned Control = 0;
  unsigned Heuristic = 0;
  unsigned Optimal = 0;
  llvm::SmallVector<unsigned, 2> Offsets;
};

struct FunctionRecord {
  std::string Regalloc = "llvm";
  std::string RegallocOutcome = "kept";
  /// A pass that replaces LLVM's assignment sets this. MovesBefore then stays
  /// the count from before that pass. Otherwise it is taken again after block
  /// placement, which duplicates and merges instructions.
  bool Reassigned = false;
  unsigned MovesBefore = 0;
  std::vector<GraphRecord> Graphs;

  /// Adds a graph whose code is \p Instrs. They and their clones are found
  /// again at the end, wherever later passes have put them.
  GraphRecord &addGraph(llvm::ArrayRef<llvm::MachineInstr *> Instrs);
};

/// Holds a module's records, and writes them when the module is done.
class Statistics : public llvm::ImmutablePass {
public:
  static char ID;
  Statistics() : ImmutablePass(ID) {}

  /// The record of \p MF for the pass \p Asker, or null without -perm-stats.
  static FunctionRecord *of(const llvm::Pass &Asker,
                            const llvm::MachineFunction &MF);

  /// Counts the final code of \p MF, and closes its record.
  void finish(llvm::MachineFunction &MF, const PermTarget &Target);

  bool doFinalization(llvm::Module &M) override;

private:
  llvm::DenseMap<const llvm::Function *, FunctionRecord> Open;
  std::string Output;
};

/// The movs of \p MF, without those that will become part of a restore.
unsigned countMoves(const llvm::MachineFunction &MF, const PermTarget &Target);

} // namespace perm::codegen

#endif
