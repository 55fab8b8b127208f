//===- DmaChannel.h - Copies that pass by the caches ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_DMACHANNEL_H
#define PERM_TILES_DMACHANNEL_H

#include "Tiles/Fabric.h"

namespace perm::model {

/// One core's channel. It copies between DRAM and any tile's on-chip memory, at
/// most a line at a time, and is lazy in the way of RangeController.
class DmaChannel {
public:
  DmaChannel(Fabric &Shared, Tile &Home) : Shared(Shared), Home(Home) {}

  /// Whether the range lies in DRAM or in one on-chip memory.
  bool reaches(uint32_t Address, uint32_t Length) const;
  /// Returns the cycle in which the channel is free to begin.
  uint64_t start(uint32_t Source, uint32_t Target, uint32_t Length, Site By,
                 uint64_t Now);

  bool isIdle() const { return !Left; }
  void advance(uint64_t Now) {
    while (Left && NextRead < Now)
      copyPart();
  }
  /// Returns the cycle in which the last byte has arrived.
  uint64_t drain(uint64_t Now) {
    advance(UINT64_MAX);
    return std::max(Now, LastArrival);
  }

private:
  void copyPart();

  Fabric &Shared;
  Tile &Home;
  uint32_t From = 0, To = 0, Left = 0;
  Site Starter;
  uint64_t NextRead = 0, LastArrival = 0;
};

} // namespace perm::model

#endif
