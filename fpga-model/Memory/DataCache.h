//===- DataCache.h - When loads and stores are answered ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_DATACACHE_H
#define PERM_MEMORY_DATACACHE_H

#include "Memory/BusArbiter.h"
#include "Memory/TagStore.h"
#include "Memory/TileLink.h"

namespace perm::model {

/// A miss reads a whole line, and the pipeline waits for all of it. Stores are
/// written through, by way of a buffer for one store, and allocate no line.
class DataCache {
public:
  DataCache(const MemoryOptions &Options, BusArbiter &Arbiter, TileLink *Link)
      : Tags(Options.DCache), Arbiter(Arbiter), IsIdeal(Options.IdealMemory),
        BufferEmpty(Link ? UINT64_MAX : 0), Link(Link) {}

  enum class Read : uint8_t {
    Cached,
    ForcedMiss, ///< Reads the line again, even if it is there.
    Uncached,
  };

  /// The cycles of an access that was made in cycle Now.
  struct Timing {
    /// When it could ask for the bus: Now + 1, unless the buffer was full.
    uint64_t Request;
    /// When its last word was ready, or Now if it needed no bus.
    uint64_t Ready;
    /// Whether it counts as a miss.
    bool Missed = false;
  };

  /// \p Locks keeps the bus for the write of an atomic.
  Timing read(uint32_t Address, unsigned Words, Read Kind, bool Locks,
              uint64_t Now);

  Timing write(uint32_t Address, unsigned Words, uint64_t Now) {
    if (IsIdeal)
      return {Now + 1, Now};
    if (Link)
      return writeInTile(Address, Words, Now);
    if (Tags.shape().Ways > 1 && !Tags.hitsLatestLine(Address))
      noteWrite(Address, Now);
    uint64_t Request = std::max(Now, BufferEmpty) + 1;
    BufferEmpty = Arbiter.transfer(Request, Words);
    return {Request, BufferEmpty};
  }

  /// Whether a write would neither wait nor change the tags.
  bool isCommonWrite(uint32_t Address, uint64_t Now) const {
    return Now >= BufferEmpty &&
           (Tags.shape().Ways <= 1 || Tags.hitsLatestLine(Address));
  }
  /// As write, for such a one.
  void writeCommon(unsigned Words, uint64_t Now) {
    if (!IsIdeal)
      BufferEmpty = Arbiter.transfer(Now + 1, Words);
  }

  TagStore Tags;

private:
  /// A write that hits makes its line the most recently used.
  void noteWrite(uint32_t Address, uint64_t Now);
  Timing writeInTile(uint32_t Address, unsigned Words, uint64_t Now);

  BusArbiter &Arbiter;
  bool IsIdeal;
  /// The last cycle of the buffered store. In a tile the link has the buffer,
  /// and this one is never empty, so that no write is a common one.
  uint64_t BufferEmpty;
  TileLink *Link;
};

} // namespace perm::model

#endif
