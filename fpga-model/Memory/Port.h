//===- Port.h - A core's only way to memory ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_PORT_H
#define PERM_MEMORY_PORT_H

#include "Memory/Bus.h"
#include "Memory/DataCache.h"
#include "Memory/InstructionCache.h"
#include "Memory/Memory.h"

namespace perm::model {

/// What the cores of a board share.
struct Backplane {
  Memory &Ram;
  Bus &Io;
  BusArbiter &Arbiter;
  /// Only in a tile, where each core has its own.
  TileLink *Link = nullptr;
};

/// Fetches, loads, stores, atomics and cache operations. The port moves the
/// data, and its two caches tell an engine that counts cycles how long that
/// takes. An access returns false if nothing is at its address, and \p Now is
/// the cycle in which a device sees it.
class MemoryPort {
public:
  MemoryPort(const Backplane &Board, const MemoryOptions &Options)
      : ICache(Options, Board.Arbiter, Board.Link),
        DCache(Options, Board.Arbiter, Board.Link), Ram(Board.Ram),
        Io(Board.Io), Link(Board.Link) {}

  TileLink *link() const { return Link; }
  bool isRam(uint32_t Address) const { return Ram.contains(Address); }
  uint32_t ramSize() const { return Ram.size(); }

  /// The watchers hear of each later write to a word that has been fetched.
  bool fetch(uint32_t PC, uint32_t &Word) {
    if (!Ram.load(PC, Word))
      return false;
    Ram.markAsCode(PC);
    return true;
  }
  void addWatcher(CodeWatcher &W) { Ram.addWatcher(W); }
  void removeWatcher(CodeWatcher &W) { Ram.removeWatcher(W); }

  /// These two do only what has no side effect, and otherwise nothing: they
  /// reach no device and overwrite no instruction.
  template <class T> bool loadPlain(uint32_t Address, T &Value) const {
    return Ram.load(Address, Value);
  }
  template <class T> bool storePlain(uint32_t Address, T Value) {
    return Ram.storeData(Address, Value);
  }

  template <class T> bool load(uint32_t Address, uint64_t Now, T &Value) {
    if (!Link)
      return Ram.load(Address, Value) || Io.load(Address, Now, Value);
    uint64_t Wide = 0;
    bool Exists = Link->load(Address, sizeof(T), Now, Wide);
    Value = T(Wide);
    return Exists;
  }
  template <class T> bool store(uint32_t Address, uint64_t Now, T Value) {
    if (Link)
      return Link->store(Address, sizeof(T), Now, Value);
    return Ram.store(Address, Value) || Io.store(Address, Now, Value);
  }
  /// Loads \p Old and stores Update(Old), if that has a value. No other core's
  /// access comes between the two.
  template <class T, class Fn>
  bool exchange(uint32_t Address, uint64_t Now, T &Old, Fn Update) {
    if (!load(Address, Now, Old))
      return false;
    std::optional<T> New = Update(Old);
    return !New || store(Address, Now, *New);
  }

  /// The spaces that are not memory. What the model lacks of them reads as zero
  /// and ignores writes. An access that has to wait moves \p Now on.
  uint32_t loadControl(unsigned Asi, uint32_t Address, uint64_t &Now) const;
  void storeControl(unsigned Asi, uint32_t Address, uint32_t Value, uint32_t PC,
                    uint64_t &Now);
  void flushCaches(uint64_t Now);
  /// Freezes the caches that the control register wants frozen on an interrupt.
  void noteInterrupt();

  InstructionCache ICache;
  DataCache DCache;

private:
  uint32_t controlRegister(uint64_t Now) const;
  void setControlRegister(uint32_t Value, uint64_t Now);

  Memory &Ram;
  Bus &Io;
  TileLink *Link;
  /// The bits of the cache control register that say what to freeze.
  uint32_t FreezeBits = 0;
};

} // namespace perm::model

#endif
