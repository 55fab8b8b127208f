//===- Scheduler.cpp - Gives the cores their turns ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/Scheduler.h"

using namespace perm::model;

static bool isSleeper(const TileCore &C) {
  return !C.IsScheduled && C.Link->hasStarted();
}

/// A debugger may have stepped a core out of its sleep.
static uint64_t dueAt(const TileCore &C) {
  return C.Cpu->isAsleep() ? C.Link->dueAt() : C.Cpu->cycles();
}

bool Scheduler::beginRound() {
  uint64_t Start = Bus::Never;
  llvm::erase_if(Round, [&](TileCore *C) {
    C->IsScheduled = !C->Cpu->isAsleep();
    if (C->IsScheduled)
      Start = std::min(Start, C->Cpu->cycles());
    else
      Shared.SleepersChanged = true;
    return !C->IsScheduled;
  });
  if (Round.size() > 1)
    std::rotate(Round.begin(), Round.begin() + 1, Round.end());

  if (std::exchange(Shared.SleepersChanged, false)) {
    NextDue = Bus::Never;
    for (const TileCore &C : Cores)
      if (isSleeper(C))
        NextDue = std::min(NextDue, dueAt(C));
  }
  Start = std::min(Start, NextDue);
  Turn = 0;
  if (Start == Bus::Never)
    return false;
  RoundEnd = Start + Shared.Options.Quantum;
  if (NextDue >= RoundEnd)
    return true;
  for (TileCore &C : Cores)
    if (isSleeper(C) && dueAt(C) < RoundEnd) {
      C.IsScheduled = true;
      Round.push_back(&C);
    }
  Shared.SleepersChanged = true;
  return true;
}
