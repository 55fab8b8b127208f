//===- Fabric.h - What all tiles share --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_FABRIC_H
#define PERM_TILES_FABRIC_H

#include "Memory/Memory.h"
#include "Tiles/Calendar.h"
#include "Tiles/Options.h"
#include <array>
#include <string>

namespace perm::model {

class Tile;

/// An instruction of one core.
struct Site {
  uint32_t PC = 0;
  uint8_t Tile = 0, Core = 0;
};

/// Is told of all that moves between DRAM and the tiles. Addresses are DRAM's.
class TrafficObserver {
public:
  virtual ~TrafficObserver() = default;
  virtual void filled(unsigned Tile, uint32_t Line) = 0;
  virtual void wroteBack(unsigned Tile, uint32_t Line) = 0;
  /// A line that was dirty has been invalidated.
  virtual void discarded(Site By, uint32_t Line) = 0;
  /// The host or a debugger has written into the tile's cache.
  virtual void cacheWritten(Site By, uint32_t Address, uint32_t Length) = 0;
  /// Accesses that pass by all caches.
  virtual void dramRead(Site By, uint32_t Address, uint32_t Length) = 0;
  virtual void dramWritten(Site By, uint32_t Address, uint32_t Length) = 0;
};

/// What only the machine as a whole can do for a core.
class Supervisor {
public:
  virtual ~Supervisor() = default;
  /// Sets the registers of a core that has not run yet.
  virtual void boot(unsigned Tile, unsigned Core, uint32_t PC, uint32_t O0) = 0;
  /// Ends the run. \p Stack holds the callers, unless it is 0.
  virtual void fail(Site At, const llvm::Twine &Why, uint32_t Stack = 0) = 0;
  /// Notes a thread that a deadlock's message is to name, or forgets it.
  virtual void noteWaiting(Site At, uint32_t Stack, bool Waits) = 0;
};

/// DRAM and the network. Each tile sees DRAM turned so that its own partition
/// comes first: tile 1 of 3 sees the partitions 1, 2 and 0 from RamBase on. So
/// all tiles run one program, each with variables of its own.
struct Fabric {
  Fabric(const TileOptions &Options, bool IsTimed, std::unique_ptr<Memory> Dram,
         Supervisor &Machine)
      : Options(Options), IsTimed(IsTimed), Dram(std::move(Dram)),
        PartitionBytes(this->Dram->size() / Options.Tiles), Machine(Machine) {}

  /// Where in DRAM \p Tile has \p Address, and the reverse.
  uint32_t toDram(unsigned Tile, uint32_t Address) const {
    uint32_t Turned = Address + Tile * PartitionBytes;
    return Dram->contains(Turned) ? Turned : Turned - Dram->size();
  }
  uint32_t fromDram(unsigned Tile, uint32_t Address) const {
    return toDram(Options.Tiles - Tile, Address);
  }

  /// \p Cycles, or none for an engine without timing.
  unsigned timed(unsigned Cycles) const { return IsTimed ? Cycles : 0; }

  const TileOptions Options;
  const bool IsTimed;
  const std::unique_ptr<Memory> Dram;
  const uint32_t PartitionBytes;
  Calendar DramBusy;
  std::vector<Tile *> Tiles;
  Supervisor &Machine;
  TrafficObserver *Observer = nullptr;
  /// Set whenever a sleeping core may have become due earlier.
  bool SleepersChanged = true;
};

} // namespace perm::model

#endif
