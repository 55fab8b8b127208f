//===- InstructionCache.cpp - When fetches are answered -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/InstructionCache.h"

using namespace perm::model;

InstructionCache::Answer InstructionCache::lookUp(Request R, uint64_t Now) {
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

bool InstructionCache::hasNextWord(uint32_t Address, uint64_t Now) const {
  TagStore::Place Next = Tags.find(Address + 4);
  return IsIdeal || (Tags.isOn(Now) && Next.Word != 0 && Next.Hits);
}
