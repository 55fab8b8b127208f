//===- FetchUnit.h - The Fetch stage ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_FETCHUNIT_H
#define PERM_CORE_PIPELINE_FETCHUNIT_H

#include "Core/CodeCache.h"
#include "Core/Pipeline/Clock.h"

namespace perm::model {

/// Fills Decode's latch, and holds the pipeline for the instruction cache. Each
/// step calls exactly one of advance, refetch, probe and idle. In all of them,
/// Turns says that the fetch after this one is not of the next word, and
/// IsSpeculative that a predicted branch is unresolved.
class FetchUnit {
public:
  FetchUnit(MemoryPort &Port, CodeCache &Code, Ledger &Events, Clock &Time)
      : Port(Port), Code(Code), Events(Events), Time(Time) {}

  /// The latch holds the instruction at PC, and NPC is the next to be fetched.
  /// Both run ahead of the architectural state.
  uint32_t PC = 0, NPC = 0;
  Instruction Latch;
  uint64_t *LatchCounter = nullptr;

  /// Latches the instruction at NPC, which \p After will follow. Returns false
  /// if the cache has refused a speculative miss.
  PERM_INLINE bool advance(uint32_t After, bool Turns, bool IsSpeculative) {
    PC = std::exchange(NPC, After);
    if (LLVM_UNLIKELY(!Port.ICache.Tags.hitsLatestLine(PC)))
      return refetch(Turns, IsSpeculative);
    latch(Code.inRam(PC));
    return true;
  }

  /// As advance, for the instruction at PC.
  bool refetch(bool Turns, bool IsSpeculative);

  /// Fetches from \p Address, and drops the word.
  void probe(uint32_t Address, bool IsSpeculative) {
    if (!Port.ICache.Tags.hitsLatestLine(Address))
      request(Address, /*Turns=*/true, IsSpeculative);
  }

  /// Fetches nothing.
  PERM_INLINE void idle(bool Turns = false) {
    if (LLVM_UNLIKELY(Port.ICache.isFilling()))
      Time.holdUntil(Port.ICache.skip(Time.now(), Turns), PC,
                     Event::ICacheStall);
  }

  /// After a hold for the data cache, in which a word may have passed by.
  void catchUp() {
    if (Port.ICache.isFilling())
      Time.holdUntil(Port.ICache.stepAt(Time.next()), PC, Event::ICacheStall);
  }

  /// The latched instruction as it stands in memory.
  uint32_t word() const {
    uint32_t Word = 0;
    Port.loadPlain(PC, Word);
    return Word;
  }

  /// Whether the fetch of NPC is certain to hit.
  bool nextIsCached() {
    return NPC == PC + 4 && Port.ICache.hasNextWord(PC, Time.now());
  }

private:
  void latch(CodeEntry &Entry) {
    Latch = Entry.Inst;
    LatchCounter = &Entry.Executions;
  }
  bool request(uint32_t Address, bool Turns, bool IsSpeculative);

  MemoryPort &Port;
  CodeCache &Code;
  Ledger &Events;
  Clock &Time;
};

} // namespace perm::model

#endif
