//===- InstructionCache.h - When fetches are answered -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A miss reads from the missed word to the end of its line, in one burst. The
// pipeline runs on meanwhile, as long as it takes each word as it arrives. Once
// it lets a word pass, or turns to another address, it is held until the burst
// has ended. With one wait state and a miss on the last word but two:
//
//   cycle     0     1        2   3     4     5     6     7     8     9
//   bus             address      word        word        word
//   pipeline  miss                     step        step              step
//
// The functions below return the first cycle in which the pipeline may take its
// next step.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_MEMORY_INSTRUCTIONCACHE_H
#define PERM_MEMORY_INSTRUCTIONCACHE_H

#include "Arch/Instruction.h"
#include "Memory/BusArbiter.h"
#include "Memory/TagStore.h"
#include "Memory/TileLink.h"

namespace perm::model {

class InstructionCache {
public:
  InstructionCache(const MemoryOptions &Options, BusArbiter &Arbiter,
                   TileLink *Link)
      : Tags(Options.ICache), Arbiter(Arbiter), Link(Link),
        IsIdeal(Options.IdealMemory) {}

  struct Request {
    uint32_t Address;
    bool IsCacheable;
    /// A predicted branch is unresolved, so a miss must not take the bus.
    bool IsSpeculative;
    /// The next fetch will not be of the next word.
    bool Turns;
  };
  struct Answer {
    enum Kind : uint8_t { Hit, Miss, Refused } Outcome;
    uint64_t Resume;
  };

  /// For a step in cycle \p Now that fetches.
  PERM_INLINE Answer fetch(Request R, uint64_t Now) {
    return isFilling() ? Answer{Answer::Hit, takeWord(R.Turns)}
                       : lookUp(R, Now);
  }

  bool isFilling() const { return NextWord != NoFill; }
  /// While a line fills, for a step in cycle \p Now that fetches nothing.
  uint64_t skip(uint64_t Now, bool Turns) {
    return Turns ? awaitFill() : stepAt(Now + 1);
  }
  /// While a line fills, for a pipeline that cannot step before \p Cycle.
  uint64_t stepAt(uint64_t Cycle) {
    return Cycle > NextWord ? awaitFill() : Cycle;
  }

  /// Whether the word after \p Address is known to hit in the same line.
  bool hasNextWord(uint32_t Address, uint64_t Now) const;

  TagStore Tags;
  /// Without it, a miss reads one word.
  bool Bursts = true;

private:
  static constexpr uint64_t NoFill = UINT64_MAX;

  Answer lookUp(Request R, uint64_t Now);
  uint64_t takeWord(bool Turns) {
    uint64_t Arrival = NextWord;
    if (Turns || Arrival == LastWord)
      return awaitFill();
    NextWord += Arbiter.cyclesPerWord();
    return Arrival + 1;
  }
  /// After the last word, the cache needs a cycle to read its tags again.
  uint64_t awaitFill() {
    NextWord = NoFill;
    return LastWord + 2;
  }

  BusArbiter &Arbiter;
  TileLink *Link;
  bool IsIdeal;
  /// The cycles in which the burst's next word and its last one arrive.
  uint64_t NextWord = NoFill, LastWord = 0;
  /// The order of use lags by a cycle. A miss in this set and cycle still
  /// replaces the line that was the oldest before the latest use.
  struct {
    uint64_t Cycle = UINT64_MAX;
    uint32_t Set = 0;
    unsigned OldestWay = 0;
  } Stale;
};

PERM_INLINE InstructionCache::Answer InstructionCache::lookUp(Request R,
                                                              uint64_t Now) {
  if (IsIdeal) {
    if (R.IsCacheable)
      Tags.openShortcut(R.Address);
    return {Answer::Hit, Now + 1};
  }

  bool IsOn = Tags.isOn(Now);
  const TagStore::Place P = Tags.find(R.Address);
  if (IsOn && (P.Hits || R.IsSpeculative)) {
    Stale = {Now + 1, P.Set, Tags.oldestWay(P.Set)};
    // LEON3 counts a refused fetch as a use: of the first way, if no way has
    // the tag.
    Tags.touch(P.Set, P.Way == TagStore::NoWay ? 0 : P.Way);
    return {P.Hits ? Answer::Hit : Answer::Refused, Now + 1};
  }

  unsigned Words =
      Bursts && Tags.shape().Ways ? Tags.wordsPerLine() - P.Word : 1;
  if (IsOn && R.IsCacheable) {
    bool IsStale = Stale.Cycle == Now && Stale.Set == P.Set;
    Tags.fill(P, Words, IsStale ? Stale.OldestWay : Tags.oldestWay(P.Set));
  }
  // Each word of the burst must come through fetch.
  Tags.closeShortcut(P.Set);
  LastWord = LLVM_UNLIKELY(Link) ? Link->transfer(TileLink::Transfer::Fetch,
                                                  R.Address, Words, Now + 1)
                                 : Arbiter.transfer(Now + 1, Words);
  NextWord = LastWord - uint64_t(Words - 1) * Arbiter.cyclesPerWord();
  return {Answer::Miss, takeWord(R.Turns)};
}

} // namespace perm::model

#endif
