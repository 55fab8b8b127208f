//===- Kanata.h - A trace for the Konata pipeline viewer --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TRACE_KANATA_H
#define PERM_TRACE_KANATA_H

#include "Core/Pipeline/PipelineObserver.h"
#include "Trace/CycleRange.h"
#include "Trace/Disassembler.h"
#include "llvm/Support/raw_ostream.h"

namespace perm::model {

/// Writes version 4 of the Kanata log format, for the instructions that are in
/// flight within a range of cycles.
class KanataWriter final : public PipelineObserver {
public:
  KanataWriter(llvm::raw_ostream &OS, CycleRange Range);
  /// Ends the instructions that are still in flight.
  void finish() { leave({}); }

  void stages(const StageView &View) override;
  void tableCycle(const TableCycle &C, const PermutationUnit &) override;
  void retired(const Retirement &) override { Retires = true; }
  void trapped(Trap T, uint32_t PC) override { Raised = T; }

private:
  struct Flight {
    uint64_t Id, FileId;
    unsigned In;
    bool HasRetired = false;
  };

  void leave(const StageView &Next);
  void annotate(unsigned In, const llvm::Twine &Text);

  llvm::raw_ostream &OS;
  CycleRange Range;
  Disassembler Dis;
  /// Oldest first.
  std::vector<Flight> Flights;
  uint64_t Started = 0, Retired = 0;
  bool HasBegun = false;
  // What has happened since the last view.
  Trap Raised = Trap::None;
  unsigned Reverted = 0;
  bool Retires = false;
};

} // namespace perm::model

#endif
