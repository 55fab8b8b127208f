//===- Clock.h - The pipeline's steps and cycles ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_CLOCK_H
#define PERM_CORE_PIPELINE_CLOCK_H

#include "Arch/Instruction.h"
#include "Core/Ledger.h"

namespace perm::model {

/// In a step, every instruction moves on by one stage. A step takes one cycle,
/// unless something holds the whole pipeline.
class Clock {
public:
  explicit Clock(Ledger &Events) : Events(Events) {}

  uint64_t step() const { return Step; }
  /// The cycle in which this step began.
  uint64_t now() const { return Now; }
  /// The cycle of the next step, by the holds so far.
  uint64_t next() const { return Next; }

  void tick() {
    ++Step;
    Now = Next++;
  }

  /// Keeps the next step from coming before \p Cycle. Holds overlap, and the
  /// instruction at \p PC is charged only for what this one adds.
  PERM_INLINE void holdUntil(uint64_t Cycle, uint32_t PC, Event Cause) {
    if (Cycle <= Next)
      return;
    Events.at(PC, Cause) += Cycle - Next;
    Next = Cycle;
    LastHold = Cause;
  }

  /// Puts this step off by \p Cycles, which the caller has counted.
  void postpone(uint64_t Cycles, Event Cause) {
    Now += Cycles;
    Next += Cycles;
    LastHold = Cause;
  }

  Event lastHold() const { return LastHold; }

private:
  /// Far enough from 0 that earlier steps can be named.
  uint64_t Step = 8;
  Ledger &Events;
  uint64_t Now = 0;
  Event LastHold = Event::Drain;
  uint64_t Next = 1;
};

} // namespace perm::model

#endif
