//===- TagStore.h - The tags of a cache -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_TAGSTORE_H
#define PERM_MEMORY_TAGSTORE_H

#include "Memory/Options.h"
#include <cstddef>
#include <cstdint>
#include <vector>

namespace perm::model {

/// What the cache control register says of one cache.
enum class CacheMode : uint8_t {
  Disabled,
  Frozen, ///< It hits, but takes in no new line.
  Enabled,
};

/// Decides only what hits: the data always come from RAM. Each word has a valid
/// bit, and the least recently used way is replaced.
class TagStore {
public:
  struct Line {
    uint32_t Address = NoLine;
    /// 0 for the way of its set that was used last, 1 for the one before...
    uint32_t Age = 0;
    /// Bit n is for word n.
    uint64_t Valid = 0;
  };

  explicit TagStore(CacheShape Shape);

  /// The common hit, which changes nothing. False does not mean a miss.
  bool hitsLatestLine(uint32_t Address) const {
    return Address - Shortcuts[setOf(Address)] < Shape.LineBytes;
  }

  const CacheShape &shape() const { return Shape; }
  uint32_t setOf(uint32_t Address) const {
    return Address >> LineShift & SetMask;
  }
  unsigned wordsPerLine() const { return Shape.LineBytes / 4; }
  unsigned wordOf(uint32_t Address) const {
    return (Address & (Shape.LineBytes - 1)) / 4;
  }

  /// The line with the tag of \p Address, or null.
  Line *find(uint32_t Address);
  bool holds(const Line *L, uint32_t Address) const {
    return L && (L->Valid >> wordOf(Address) & 1);
  }
  Line &firstWay(uint32_t Address) {
    return Lines[size_t(setOf(Address)) * Shape.Ways];
  }
  /// Makes \p L, a line in the set of \p Address, the most recently used.
  void touch(uint32_t Address, Line &L);
  /// The least recently used line in the set of \p Address.
  Line &oldest(uint32_t Address);
  /// Validates \p Words from \p Address on, in the line that has their tag or
  /// else in place of \p Victim.
  void fill(uint32_t Address, unsigned Words, Line &Victim);

  /// Lets hitsLatestLine find \p Address's line, from its word \p First on.
  void openShortcut(uint32_t Address, unsigned First);
  void closeShortcut(uint32_t Address);

  CacheMode mode() const { return Mode; }
  void setMode(CacheMode NewMode);
  /// Empties the cache. That takes a cycle for each set, in which it is off.
  void flush(uint64_t Now);
  bool isFlushing(uint64_t Now) const { return Now < FlushEnd; }
  bool isOn(uint64_t Now) const {
    return Shape.Ways && Mode != CacheMode::Disabled && !isFlushing(Now);
  }

private:
  static constexpr uint32_t NoLine = UINT32_MAX;

  uint32_t lineOf(uint32_t Address) const {
    return Address & ~(Shape.LineBytes - 1);
  }
  void closeShortcuts();
  void clear();

  CacheShape Shape;
  unsigned LineShift;
  uint32_t SetMask;
  /// For each set, the address from which its latest line is valid to the end;
  /// or, to match nothing, an address in a distant set.
  std::vector<uint32_t> Shortcuts;
  /// Set by set.
  std::vector<Line> Lines;
  CacheMode Mode = CacheMode::Enabled;
  uint64_t FlushEnd = 0;
};

} // namespace perm::model

#endif
