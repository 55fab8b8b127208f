//===- Scheduler.h - Gives the cores their turns ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_SCHEDULER_H
#define PERM_TILES_SCHEDULER_H

#include "Tiles/CoreLink.h"

namespace perm::model {

struct TileCore {
  std::unique_ptr<CoreLink> Link;
  std::unique_ptr<Engine> Cpu;
  bool IsScheduled = false;
};

/// Time passes in rounds of one quantum, from the cycle of the core that is
/// furthest behind. In a round each core that is awake runs to the round's end,
/// and the core that goes first changes from round to round.
class Scheduler {
public:
  Scheduler(Fabric &Shared, llvm::MutableArrayRef<TileCore> Cores)
      : Shared(Shared), Cores(Cores) {}

  /// The core whose turn it is, or null if all sleep and none will wake.
  TileCore *current() {
    return Turn < Round.size() || beginRound() ? Round[Turn] : nullptr;
  }
  uint64_t roundEnd() const { return RoundEnd; }
  void endTurn() { ++Turn; }

private:
  bool beginRound();

  Fabric &Shared;
  llvm::MutableArrayRef<TileCore> Cores;
  std::vector<TileCore *> Round;
  size_t Turn = 0;
  uint64_t RoundEnd = 0;
  /// The first cycle in which a core outside the round may wake.
  uint64_t NextDue = Bus::Never;
};

} // namespace perm::model

#endif
