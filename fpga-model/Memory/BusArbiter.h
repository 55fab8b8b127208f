//===- BusArbiter.h - Who has the memory bus, and until when ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_BUSARBITER_H
#define PERM_MEMORY_BUSARBITER_H

#include <algorithm>
#include <cstdint>

namespace perm::model {

/// The AHB bus. A transfer has an address phase of one cycle, and then a data
/// phase for each word. Its address phase may overlap the last cycle of the
/// transfer before it. Masters are served in the order in which they ask, and a
/// burst is never split.
class BusArbiter {
public:
  explicit BusArbiter(unsigned WaitStates) : WordCycles(1 + WaitStates) {}

  unsigned cyclesPerWord() const { return WordCycles; }

  /// Books \p Words for a master that asks in cycle \p Request. Returns the
  /// cycle in which the last one is ready.
  uint64_t transfer(uint64_t Request, unsigned Words) {
    LastReady = std::max(Request, LastReady) + uint64_t(Words) * WordCycles;
    return LastReady;
  }

  /// Locks the bus, which takes a cycle, for the transfers that are booked
  /// next.
  void lock(uint64_t Request) { LastReady = std::max(Request, LastReady) + 1; }

private:
  unsigned WordCycles;
  uint64_t LastReady = 0;
};

} // namespace perm::model

#endif
