//===- InstructionCache.cpp - When fetches are answered -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/InstructionCache.h"

using namespace perm::model;

uint64_t InstructionCache::takeWord(bool Turns) {
  uint64_t Arrival = NextWord;
  if (Turns || Arrival == LastWord)
    return awaitFill();
  NextWord += Arbiter.cyclesPerWord();
  return Arrival + 1;
}

TagStore::Line &InstructionCache::victim(uint32_t Address, uint64_t Now) {
  if (Stale.Oldest && Stale.Cycle == Now && Stale.Set == Tags.setOf(Address))
    return *Stale.Oldest;
  return Tags.oldest(Address);
}

InstructionCache::Answer InstructionCache::fetch(const Request &R,
                                                 uint64_t Now) {
  if (isFilling())
    return {Answer::Hit, takeWord(R.Turns)};
  if (IsIdeal) {
    if (R.IsCacheable)
      Tags.openShortcut(R.Address, 0);
    return {Answer::Hit, Now + 1};
  }

  bool IsOn = Tags.isOn(Now);
  if (IsOn) {
    TagStore::Line *L = Tags.find(R.Address);
    bool Hits = Tags.holds(L, R.Address);
    if (Hits || R.IsSpeculative) {
      Stale = {Now + 1, Tags.setOf(R.Address), &Tags.oldest(R.Address)};
      // LEON3 counts a refused fetch as a use: of the first way, if no way has
      // the tag.
      Tags.touch(R.Address, L ? *L : Tags.firstWay(R.Address));
      return {Hits ? Answer::Hit : Answer::Refused, Now + 1};
    }
  }

  unsigned Words = 1;
  if (Bursts && Tags.shape().Ways)
    Words = Tags.wordsPerLine() - Tags.wordOf(R.Address);
  if (IsOn && R.IsCacheable)
    Tags.fill(R.Address, Words, victim(R.Address, Now));
  // Each word of the burst must come through this function.
  Tags.closeShortcut(R.Address);
  LastWord = Arbiter.transfer(Now + 1, Words);
  NextWord = LastWord - uint64_t(Words - 1) * Arbiter.cyclesPerWord();
  return {Answer::Miss, takeWord(R.Turns)};
}

bool InstructionCache::hasNextWord(uint32_t Address, uint64_t Now) {
  return IsIdeal || (Tags.isOn(Now) && Tags.wordOf(Address + 4) != 0 &&
                     Tags.holds(Tags.find(Address), Address + 4));
}
