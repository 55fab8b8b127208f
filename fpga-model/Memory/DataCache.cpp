//===- DataCache.cpp - When loads and stores are answered -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/DataCache.h"

using namespace perm::model;

bool DataCache::hits(uint32_t Address, uint64_t Now) {
  TagStore::Line *L = Tags.isOn(Now) ? Tags.find(Address) : nullptr;
  if (L)
    Tags.touch(Address, *L);
  return L;
}

DataCache::Timing DataCache::read(uint32_t Address, unsigned Words, Read Kind,
                                  bool Locks, uint64_t Now) {
  if (IsIdeal && Kind == Read::Cached)
    Tags.openShortcut(Address, 0);
  if (IsIdeal || (Kind == Read::Cached && hits(Address, Now)))
    return {Now + 1, Now};

  if (Kind != Read::Uncached && Tags.isOn(Now) &&
      Tags.mode() == CacheMode::Enabled) {
    Words = Tags.wordsPerLine();
    Tags.fill(Address & ~(4 * Words - 1), Words, Tags.oldest(Address));
  }
  uint64_t Request = std::max(Now, BufferEmpty) + 1;
  if (Locks)
    Arbiter.lock(Request);
  return {Request, Arbiter.transfer(Request, Words), Kind != Read::Uncached};
}
