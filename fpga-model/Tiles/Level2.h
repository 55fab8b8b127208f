//===- Level2.h - A tile's write-back cache, with its data ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The data lie in the tile's view, which has a place for each line of DRAM. A
// miss copies the line from DRAM to the view, and a write-back copies it back.
// What the view has of a line that the cache lacks means nothing. The L1 data
// caches write through, snoop, and lose each line that the L2 loses, so they
// hold what the view holds and need only tags.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_LEVEL2_H
#define PERM_TILES_LEVEL2_H

#include "Memory/TagStore.h"
#include "Tiles/Fabric.h"
#include "Tiles/Traffic.h"
#include "llvm/ADT/BitVector.h"

namespace perm::model {

class Level2 {
public:
  /// \p View holds the tile's program, as its partition of DRAM does.
  Level2(Fabric &Shared, unsigned TileIndex, std::unique_ptr<Memory> View,
         Traffic &Counts);

  Memory &view() { return *View; }
  /// Adds the data cache of the tile's next core.
  void attach(TagStore &L1) { L1s.push_back(&L1); }

  struct Line {
    uint32_t Address = 0;
    /// A bit for each core whose data cache may hold part of it.
    uint16_t Sharers = 0;
    bool IsDirty = false;
    uint64_t LastUse = 0;
  };

  /// The line of \p Address, which is now the most recently used; or null.
  Line *use(uint32_t Address) {
    Line *L = find(Address);
    if (L)
      L->LastUse = ++Uses;
    return L;
  }
  /// Takes in a line that is missing, and moves \p Now on to its arrival.
  Line &fill(uint32_t Address, uint64_t &Now);
  /// \p Core is about to store to \p Address in \p L.
  void noteStore(Line &L, uint32_t Address, unsigned Core) {
    L.IsDirty = true;
    for (unsigned Rest = L.Sharers & ~(1U << Core); Rest; Rest &= Rest - 1)
      L1s[llvm::countr_zero(Rest)]->invalidate(Address);
  }

  /// Does to one line what the PERM_CACHE flags in \p Operation say. Returns
  /// the cycle in which the cache is free again.
  uint64_t operate(uint32_t Address, unsigned Operation, Site By, uint64_t Now);

  /// For the host and debuggers, which see what a core of this tile would, but
  /// take no time and move no line. The bytes reach as far as the partition of
  /// \p Address does, at least.
  llvm::ArrayRef<uint8_t> peek(uint32_t Address);
  void poke(uint32_t Address, llvm::ArrayRef<uint8_t> Data, Site By);

  /// Writes within one line of DRAM. \p Writer's view has the data already.
  static void writeDram(Fabric &Shared, uint32_t DramAddress,
                        llvm::ArrayRef<uint8_t> Data, const Level2 *Writer);
  /// Books DRAM for \p Bytes. Returns the cycle after them.
  uint64_t occupyDram(uint64_t Request, unsigned Bytes);

private:
  static constexpr uint32_t PageBytes = 4096;

  Line *setOf(uint32_t Address) {
    return &Lines[size_t(Address >> LineShift & SetMask) * Ways];
  }
  Line *find(uint32_t Address) {
    Line *Set = setOf(Address);
    for (Line *L = Set; L != Set + Ways; ++L)
      if (L->Address == (Address & -LineBytes))
        return L;
    return nullptr;
  }
  uint64_t writeBack(Line &L, uint64_t Now);
  void drop(Line &L);
  void copyFromDram(uint32_t LineAddress);

  Fabric &Shared;
  unsigned TileIndex;
  std::unique_ptr<Memory> View;
  Traffic &Counts;
  uint32_t Ways, LineBytes, LineShift, SetMask;
  std::vector<Line> Lines;
  uint64_t Uses = 0;
  std::vector<TagStore *> L1s;
  /// The pages in which the view may differ from DRAM outside the cache.
  llvm::BitVector Behind;
};

} // namespace perm::model

#endif
