//===- PipelineObserver.h - Watches the pipeline's cycles -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_PIPELINEOBSERVER_H
#define PERM_CORE_PIPELINE_PIPELINEOBSERVER_H

#include "Core/Pipeline/Slot.h"
#include "Core/Retirement.h"

namespace perm::model {

/// One clock edge of the permutation unit. The history's entries 0 to 3 belong
/// to the instructions in Register, Execute, Memory and Exception.
struct TableCycle {
  enum Kind : uint8_t {
    Hold,    ///< Nothing changes, for Count cycles.
    Advance, ///< The history shifts, and entry 0 becomes empty.
    Commit,  ///< It shifts, and the permi in Word is applied and recorded.
    Squash,  ///< Entry 0 is undone and emptied; then as Advance.
    Revert,  ///< The youngest permi is undone and emptied, with no shift.
    Clear,   ///< The history is emptied. This ends a trap.
  };
  enum Port : uint8_t { Rs1, Rs2, Rd, RdOdd, PortCount };

  Kind Action = Hold;
  uint64_t Cycle = 0;
  uint64_t Count = 1;
  /// The word in Decode, even if it is stalled or annulled; 0 if none is.
  uint32_t Word = 0;
  /// Rs1 and Rs2 are looked up in Window, the others in RdWindow.
  unsigned Window = 0, RdWindow = 0;
  std::array<uint8_t, PortCount> Regs = {};
  /// The answers, from the table as it was before the edge. When a trap
  /// is entered, those of Rs1 and Rs2 are where it wrote %l1 and %l2.
  std::array<PhysReg, PortCount> Physical = {};
  /// The instruction that left Decode, if any, with the physical registers that
  /// it will really use. Valid until the end of the step.
  const Slot *Issued = nullptr;
};

/// What the stages held from one advance of the pipeline to the next.
struct StageView {
  struct Occupant {
    /// Counts fetches from 1; 0 is an empty stage.
    uint64_t Id = 0;
    uint32_t PC = 0, Word = 0;
  };

  uint64_t Cycle = 0;
  /// More than 1 if the whole pipeline was held, last of all for HoldCause.
  uint64_t Length = 1;
  Event HoldCause = Event::Drain;
  /// Why Decode passed on no instruction, if it did not.
  std::optional<Event> Stall;
  std::array<Occupant, StageCount> Stages;
};

class PipelineObserver : public Observer {
public:
  /// \p Unit is as the edge has left it.
  virtual void tableCycle(const TableCycle &C, const PermutationUnit &Unit) {}
  /// Comes after the table's cycles and any trap of the same span.
  virtual void stages(const StageView &View) {}
};

} // namespace perm::model

#endif
