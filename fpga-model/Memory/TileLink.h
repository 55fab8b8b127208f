//===- TileLink.h - What lies behind the L1 caches in a tile ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_TILELINK_H
#define PERM_MEMORY_TILELINK_H

#include <cstdint>

namespace perm::model {

/// The port of a core in a tile has a link, and that of the only core of a
/// board has none. The port's RAM is then what the tile's caches hold: a word
/// of it may be used only while the L2 cache has its line. The L1 data cache
/// holds no line that the L2 lacks, so a hit there needs no word with the link.
class TileLink {
public:
  virtual ~TileLink() = default;

  /// For an engine without timing: has the L2 take in the line of \p Address,
  /// which lies in RAM.
  virtual void prepare(uint32_t Address, bool ToWrite) = 0;

  /// Move the data of any access. False if nothing is at \p Address.
  virtual bool load(uint32_t Address, unsigned Size, uint64_t Now,
                    uint64_t &Value) = 0;
  virtual bool store(uint32_t Address, unsigned Size, uint64_t Now,
                     uint64_t Value) = 0;

  /// The first cycle from \p Now on in which no pending cache operation holds
  /// back an access to \p Address.
  virtual uint64_t admit(uint32_t Address, uint64_t Now) { return Now; }
  /// The last cycle of the store in the core's buffer.
  virtual uint64_t bufferEmpty() const { return 0; }

  enum class Transfer : uint8_t { Fetch, Read, LockedRead, Write };
  /// As BusArbiter::transfer. It also does what prepare does.
  virtual uint64_t transfer(Transfer Kind, uint32_t Address, unsigned Words,
                            uint64_t Request) {
    return Request;
  }

  /// The spaces of Tiles/Registers.h. Both move \p Now on to the cycle in which
  /// the access ends.
  virtual uint32_t loadControl(unsigned Asi, uint32_t Address, uint64_t &Now) {
    return 0;
  }
  virtual void storeControl(unsigned Asi, uint32_t Address, uint32_t Value,
                            uint32_t PC, uint64_t &Now) {}
};

} // namespace perm::model

#endif
