//===- DataCache.cpp - When loads and stores are answered -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/DataCache.h"

using namespace perm::model;

void DataCache::noteWrite(uint32_t Address, uint64_t Now) {
  if (TagStore::Place P = Tags.find(Address); P.Hits && Tags.isOn(Now))
    Tags.touch(P.Set, P.Way);
}

DataCache::Timing DataCache::writeInTile(uint32_t Address, unsigned Words,
                                         uint64_t Now) {
  Now = Link->admit(Address, Now);
  if (Tags.shape().Ways > 1)
    noteWrite(Address, Now);
  uint64_t Request = std::max(Now, Link->bufferEmpty()) + 1;
  return {Request,
          Link->transfer(TileLink::Transfer::Write, Address, Words, Request)};
}

DataCache::Timing DataCache::read(uint32_t Address, unsigned Words, Read Kind,
                                  bool Locks, uint64_t Now) {
  if (IsIdeal) {
    if (Kind == Read::Cached)
      Tags.openShortcut(Address);
    return {Now + 1, Now};
  }

  const uint64_t Made = Now;
  if (Link)
    Now = Link->admit(Address, Now);
  if (Kind != Read::Uncached && Tags.isOn(Now)) {
    const TagStore::Place P =
        Tags.find(Address & ~(Tags.shape().LineBytes - 1));
    if (P.Hits && Kind == Read::Cached) {
      Tags.touch(P.Set, P.Way);
      return {Made + 1, Now};
    }
    if (Tags.mode() == CacheMode::Enabled) {
      Words = Tags.wordsPerLine();
      Tags.fill(P, Words, Tags.oldestWay(P.Set));
    }
  }
  if (Link) {
    using Transfer = TileLink::Transfer;
    uint64_t Request = std::max(Made, Link->bufferEmpty()) + 1;
    return {Request,
            Link->transfer(Locks ? Transfer::LockedRead : Transfer::Read,
                           Address, Words, std::max(Request, Now + 1)),
            Kind != Read::Uncached};
  }
  uint64_t Request = std::max(Now, BufferEmpty) + 1;
  if (Locks)
    Arbiter.lock(Request);
  return {Request, Arbiter.transfer(Request, Words), Kind != Read::Uncached};
}
