//===- LoadStoreUnit.h - The timing of the Memory stage ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_LOADSTOREUNIT_H
#define PERM_CORE_PIPELINE_LOADSTOREUNIT_H

#include "Core/Pipeline/DecodeUnit.h"

namespace perm::model {

/// Holds the pipeline for the data cache, the write buffer and the bus. Each
/// function is for the instruction in Memory, and returns the cycle in which
/// its access reaches memory or a device.
class LoadStoreUnit {
public:
  LoadStoreUnit(DataCache &Cache, DecodeUnit &Front, Ledger &Events)
      : Cache(Cache), Front(Front), Events(Events) {}

  uint64_t read(uint32_t Address, unsigned Words, DataCache::Read Kind);

  PERM_INLINE uint64_t write(uint32_t Address, unsigned Words) {
    DataCache::Timing T = Cache.write(Address, Words, Front.Time.now());
    if (T.Request > Front.Time.next()) {
      Front.Time.holdUntil(T.Request, Front.in(MemoryStage).PC,
                           Event::WriteBuffer);
      Front.Fetch.catchUp();
    }
    return T.Ready;
  }

  /// The second half of an atomic, which enters the buffer in the next step.
  void writeAfterRead(uint32_t Address) {
    Cache.write(Address, 1, Front.Time.next());
  }

  /// For an access to a control space that has had to wait.
  void holdUntil(uint64_t Cycle) {
    if (Cycle <= Front.Time.next())
      return;
    Front.Time.holdUntil(Cycle, Front.in(MemoryStage).PC, Event::DCacheStall);
    Front.Fetch.catchUp();
  }

private:
  DataCache &Cache;
  DecodeUnit &Front;
  Ledger &Events;
};

} // namespace perm::model

#endif
