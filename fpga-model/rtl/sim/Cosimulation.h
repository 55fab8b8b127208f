//===- Cosimulation.h - The RTL beside the pipeline's table -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_RTL_COSIMULATION_H
#define PERM_RTL_COSIMULATION_H

#include "Core/Pipeline/PipelineObserver.h"
#include "System/Simulator.h"
#include "Trace/CycleRange.h"
#include "Unit.h"

namespace perm::model::rtl {

/// Clocks the SystemVerilog unit with the pipeline's inputs, and ends the run
/// with Stop::Mismatch when one of its outputs is not the pipeline's.
class Cosimulation final : public PipelineObserver {
public:
  /// Watches \p Sim, a pipeline with reversal that has not run yet.
  static llvm::Expected<std::unique_ptr<Cosimulation>> attach(Simulator &Sim,
                                                              unsigned Windows);
  Cosimulation(Simulator &Sim, std::unique_ptr<Unit> Rtl)
      : Sim(Sim), Rtl(std::move(Rtl)) {}

  /// Dumps the unit's signals in \p Range to \p OS, which must outlive this.
  void recordWaveform(llvm::raw_ostream &OS, CycleRange Range);
  /// Completes the waveform. Returns false if it was wanted, but the run ended
  /// before its first cycle.
  bool finishWaveform();

  void printStats(llvm::raw_ostream &OS) const;

  void tableCycle(const TableCycle &C, const PermutationUnit &Table) override;
  void stages(const StageView &View) override;

private:
  void clock(const TableCycle &C, const Inputs &In, const StageView &View);
  std::string difference(const TableCycle &C, const Outputs &Out);

  Simulator &Sim;
  std::unique_ptr<Unit> Rtl;
  /// Edges wait here for their StageView, which tells a stall from an annul.
  llvm::SmallVector<TableCycle, 8> Edges;
  llvm::raw_ostream *Waveform = nullptr;
  CycleRange WaveformCycles;
  uint64_t Cycles = 0, LookUps = 0, Committed = 0, Undone = 0;
  unsigned UndoneInARow = 0, LongestUndo = 0;
  bool Failed = false;
};

} // namespace perm::model::rtl

#endif
