//===- TagStore.h - The tags of a cache -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_TAGSTORE_H
#define PERM_MEMORY_TAGSTORE_H

#include "Memory/Options.h"
#include "llvm/ADT/bit.h"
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
  /// Stands for the way of a tag that no way has.
  static constexpr unsigned NoWay = 8;

  /// Where an address belongs, worked out once for each access.
  struct Place {
    uint32_t Set, LineAddress;
    unsigned Word;
    /// The way that has its tag.
    unsigned Way;
    /// Whether the word is valid there.
    bool Hits;
  };

  explicit TagStore(CacheShape Shape);

  /// The common hit, which changes nothing. False does not mean a miss.
  bool hitsLatestLine(uint32_t Address) const {
    return Address - Shortcuts[setOf(Address)] < Shape.LineBytes;
  }

  const CacheShape &shape() const { return Shape; }
  unsigned wordsPerLine() const { return Shape.LineBytes / 4; }

  Place find(uint32_t Address) const {
    uint32_t Offset = Address & (Shape.LineBytes - 1);
    Place P = {setOf(Address), Address - Offset, Offset / 4, NoWay, false};
    const Line *Ways = Lines.data() + size_t(P.Set) * Shape.Ways;
    for (unsigned Way = 0; Way < Shape.Ways; ++Way)
      if (Ways[Way].Address == P.LineAddress) {
        P.Way = Way;
        P.Hits = Ways[Way].Valid >> P.Word & 1;
        break;
      }
    return P;
  }

  /// The way of \p Set that was used least recently.
  unsigned oldestWay(uint32_t Set) const {
    return Orders[Set] >> (4 * (Shape.Ways - 1)) & 15;
  }

  /// Makes \p Way the most recently used of \p Set.
  void touch(uint32_t Set, unsigned Way) {
    // Find the digit that equals Way, and move it below the others.
    uint32_t Order = Orders[Set], Difference = Order ^ (Way * 0x11111111);
    uint32_t Zeros = (Difference - 0x11111111) & ~Difference & 0x88888888;
    uint32_t Moved = Zeros ^ (Zeros - 1);
    Orders[Set] = (Order & ~Moved) | (Order << 4 & Moved) | Way;
    Shortcuts[Set] = lineIn(Set, Way).Shortcut;
  }

  /// Validates \p Words from \p P on: in the way that has their tag, or else in
  /// \p Victim.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void fill(const Place &P, unsigned Words,
                                         unsigned Victim) {
    bool HasTag = P.Way != NoWay;
    if (!HasTag && Mode == CacheMode::Frozen)
      return;
    unsigned Way = HasTag ? P.Way : Victim;
    Line &L = lineIn(P.Set, Way);
    uint64_t Valid = (HasTag ? L.Valid : 0) | lowBits(Words) << P.Word;
    // Only a line that is valid from some word to its end can have a shortcut.
    bool ReachesEnd = (Valid | (Valid - 1)) == lowBits(wordsPerLine());
    L = {P.LineAddress,
         ReachesEnd ? P.LineAddress + 4 * llvm::countr_zero(Valid)
                    : noShortcut(P.Set),
         Valid};
    touch(P.Set, Way);
  }

  /// Lets hitsLatestLine find the line of \p Address, whatever the tags say.
  void openShortcut(uint32_t Address) {
    Shortcuts[setOf(Address)] = Address & ~(Shape.LineBytes - 1);
  }
  void closeShortcut(uint32_t Set) { Shortcuts[Set] = noShortcut(Set); }
  void closeShortcuts(uint32_t Address, uint32_t Length);

  /// Drops the line of \p Address, if it is there.
  void invalidate(uint32_t Address) {
    if (Place P = find(Address); P.Way != NoWay) {
      lineIn(P.Set, P.Way) = {NoLine, noShortcut(P.Set), 0};
      closeShortcut(P.Set);
    }
  }

  CacheMode mode() const { return Mode; }
  void setMode(CacheMode NewMode);
  /// Empties the cache. That takes a cycle for each set, in which it is off.
  void flush(uint64_t Now);
  bool isFlushing(uint64_t Now) const { return Now < FlushEnd; }
  bool isOn(uint64_t Now) const { return Now >= OnFrom; }

private:
  static constexpr uint32_t NoLine = UINT32_MAX;

  struct Line {
    uint32_t Address;
    /// What the set's shortcut is while this is its latest line.
    uint32_t Shortcut;
    /// Bit n is for word n.
    uint64_t Valid;
  };

  /// \p Count is from 1 to 64.
  static uint64_t lowBits(unsigned Count) { return UINT64_MAX >> (64 - Count); }
  uint32_t setOf(uint32_t Address) const {
    return Address >> LineShift & SetMask;
  }
  Line &lineIn(uint32_t Set, unsigned Way) {
    return Lines[size_t(Set) * Shape.Ways + Way];
  }
  uint32_t noShortcut(uint32_t Set) const { return (Set + 2) << LineShift; }
  void clear();
  void renewOnFrom();

  CacheShape Shape;
  unsigned LineShift;
  uint32_t SetMask;
  /// For each set, the address from which its latest line is valid to the end;
  /// or, to match nothing, an address in a distant set.
  std::vector<uint32_t> Shortcuts;
  /// For each set, its ways as hexadecimal digits, the latest one lowest.
  std::vector<uint32_t> Orders;
  /// Set by set.
  std::vector<Line> Lines;
  CacheMode Mode = CacheMode::Enabled;
  uint64_t FlushEnd = 0;
  /// Follows from the shape, the mode and FlushEnd.
  uint64_t OnFrom;
};

} // namespace perm::model

#endif
