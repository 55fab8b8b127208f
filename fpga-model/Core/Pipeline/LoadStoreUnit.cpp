//===- LoadStoreUnit.cpp - The timing of the Memory stage -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/LoadStoreUnit.h"

using namespace perm::model;

uint64_t LoadStoreUnit::read(uint32_t Address, unsigned Words,
                             DataCache::Read Kind) {
  Clock &Time = Front.Time;
  const Slot &S = Front.in(MemoryStage);
  bool IsAtomic = classOf(S.Inst.Opcode) == OpClass::Atomic;
  DataCache::Timing T = Cache.read(Address, Words, Kind, IsAtomic, Time.now());
  if (T.Ready == Time.now())
    return T.Ready;
  Events.at(S.PC, Event::DCacheMisses) += T.Missed;

  // An access in the very next step has missed its turn to read the tags. The
  // second half of an ldd or of an atomic is one.
  bool AccessFollows = Words == 2 || IsAtomic ||
                       accessesMemory(Front.in(ExecuteStage).Inst.Opcode);
  bool RereadsTags = AccessFollows && Cache.Tags.shape().Ways &&
                     Cache.Tags.mode() != CacheMode::Disabled;
  Time.holdUntil(T.Request, S.PC, Event::WriteBuffer);
  Time.holdUntil(T.Ready + 1 + RereadsTags, S.PC, Event::DCacheStall);
  Front.Fetch.catchUp();
  return T.Ready;
}
