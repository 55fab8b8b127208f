//===- FetchUnit.h - The Fetch stage ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_FETCHUNIT_H
#define PERM_CORE_PIPELINE_FETCHUNIT_H

#include "Core/CodeCache.h"
#include "Core/Pipeline/Clock.h"

namespace perm::model {

/// Fills Decode's latch, and holds the pipeline for the instruction cache. Each
/// step calls advanceTo, refetch, probe or idle. Among their arguments,
/// Turns says that the fetch after this one is not of the next word, and
/// IsSpeculative that a predicted branch is unresolved.
class FetchUnit {
public:
  FetchUnit(MemoryPort &Port, CodeCache &Code, Ledger &Events, Clock &Time)
      : Port(Port), Code(Code), Entries(Code.entries()), Events(Events),
        Time(Time), RamSize(Port.ramSize()) {}

  /// The latch holds the instruction at PC, and NPC is the next to be fetched.
  /// Both run ahead of the architectural state.
  uint32_t PC = 0, NPC = 0;
  Instruction Latch;
  uint64_t *LatchCounter = nullptr;

  /// The entry of \p Address, if fetching it would take no time and change
  /// nothing. For NPC that also means that no line is filling.
  PERM_INLINE CodeEntry *commonHit(uint32_t Address) const {
    return isCached(Address) ? decoded(Address) : nullptr;
  }

  /// Moves on to NPC, whose common hit is \p Entry and which \p After follows.
  PERM_INLINE void advanceTo(CodeEntry &Entry, uint32_t After) {
    PC = std::exchange(NPC, After);
    latch(Entry);
  }

  bool isFilling() const { return Port.ICache.isFilling(); }
  /// Whether NPC is decoded, and is in the cache or on its way there.
  PERM_INLINE bool needsNoBus() const {
    return commonHit(NPC) || (isFilling() && isRam(NPC) && decoded(NPC));
  }

  /// Latches the instruction at PC. Returns false if the cache has refused a
  /// speculative miss.
  PERM_INLINE bool refetch(bool Turns, bool IsSpeculative) {
    if (!request(PC, Turns, IsSpeculative))
      return false;
    CodeEntry *Entry = isRam(PC) ? decoded(PC) : nullptr;
    latch(LLVM_LIKELY(Entry) ? *Entry : Code.at(PC));
    return true;
  }

  /// Fetches from \p Address, and drops the word.
  PERM_INLINE void probe(uint32_t Address, bool IsSpeculative) {
    if (!isCached(Address))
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

  bool isCached(uint32_t Address) const {
    return Port.ICache.Tags.hitsLatestLine(Address);
  }

  /// Whether NPC is the next word of PC's line, and valid.
  bool nextIsCached() {
    return NPC == PC + 4 && Port.ICache.hasNextWord(PC, Time.now());
  }

private:
  bool isRam(uint32_t Address) const { return Address - RamBase < RamSize; }
  /// The entry of \p Address, which is in RAM, unless it is undecoded.
  CodeEntry *decoded(uint32_t Address) const {
    CodeEntry &Entry = Entries[(Address - RamBase) / 4];
    return Entry.Inst.Opcode == Op::Undecoded ? nullptr : &Entry;
  }
  void latch(CodeEntry &Entry) {
    Latch = Entry.Inst;
    LatchCounter = &Entry.Executions;
  }
  PERM_INLINE bool request(uint32_t Address, bool Turns, bool IsSpeculative) {
    using Answer = InstructionCache::Answer;
    Answer A = Port.ICache.fetch(
        {Address, isRam(Address), IsSpeculative, Turns}, Time.now());
    if (A.Outcome == Answer::Miss)
      ++Events.at(Address, Event::ICacheMisses);
    Time.holdUntil(A.Resume, Address, Event::ICacheStall);
    return A.Outcome != Answer::Refused;
  }

  MemoryPort &Port;
  CodeCache &Code;
  CodeEntry *Entries;
  Ledger &Events;
  Clock &Time;
  uint32_t RamSize;
};

} // namespace perm::model

#endif
