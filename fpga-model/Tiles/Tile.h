//===- Tile.h - What the cores of one tile share ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_TILE_H
#define PERM_TILES_TILE_H

#include "Devices/Devices.h"
#include "Tiles/Level2.h"
#include "Tiles/Registers.h"
#include <deque>

namespace perm::model {

class CoreLink;

struct Message {
  uint64_t Arrival;
  unsigned Sender;
  std::array<uint32_t, 4> Words;
  /// Whether it has woken a core. It wakes only one.
  bool IsAnnounced = false;
};

class Tile {
public:
  Tile(Fabric &Shared, unsigned Index, std::unique_ptr<Memory> View,
       Host &TheHost)
      : Index(Index), Cache(Shared, Index, std::move(View), Counts),
        OnChip(size_t(Shared.Options.OnChipKiB) << 10),
        Io(Cache.view(), TheHost, /*StormPeriod=*/0), Shared(Shared) {}

  /// Both book \p Length cycles, and return the cycle after them.
  uint64_t occupyBus(uint64_t Request, unsigned Length) {
    if (!Shared.IsTimed)
      return Request;
    uint64_t Start = BusBusy.book(Request, Length);
    Counts.BusCycles += Length;
    Counts.BusWaits += Start - Request;
    return Start + Length;
  }
  /// The network's link into this tile, which carries a word in each cycle.
  uint64_t occupyEntrance(uint64_t Request, unsigned Length) {
    return Shared.IsTimed ? EntranceBusy.book(Request, Length) + Length
                          : Request;
  }

  /// The tile whose on-chip memory holds the whole range, or null.
  static Tile *owning(const Fabric &Shared, uint32_t Address, uint32_t Length) {
    uint32_t Owner = (Address - PERM_ON_CHIP_BASE) / PERM_ON_CHIP_STRIDE;
    uint64_t End = uint64_t(Address % PERM_ON_CHIP_STRIDE) + Length;
    return Owner < Shared.Tiles.size() &&
                   End <= Shared.Tiles[Owner]->OnChip.size()
               ? Shared.Tiles[Owner]
               : nullptr;
  }
  uint8_t *onChipAt(uint32_t Address) {
    return &OnChip[Address % PERM_ON_CHIP_STRIDE];
  }

  const unsigned Index;
  Traffic Counts;
  Level2 Cache;
  std::vector<uint8_t> OnChip;
  /// Their interrupts go to core 0.
  Devices Io;
  uint64_t LastDeviceAccess = 0;
  /// In the order of arrival.
  std::deque<Message> Inbox;
  std::vector<CoreLink *> Cores;

private:
  Fabric &Shared;
  Calendar BusBusy, EntranceBusy;
};

} // namespace perm::model

#endif
