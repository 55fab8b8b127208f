//===- support.h - Copying, stacks and tables ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_SUPPORT_H
#define PERM_TILES_SUPPORT_H

#include <cstddef>
#include <cstdint>
#include <new>
#include <tile_machine.h>
#include <utility>

namespace tiles::detail {

/// In the order of -mtiles's values.
enum class Way : uint8_t { Messages, SharedBuffer, Clone, Survey };

/// Ends the run with \p Why, the core and the callers.
[[noreturn]] void fail(const char *Why);

/// What is fixed when main starts.
struct Machine {
  unsigned Tiles, Here;
  uint32_t PartitionBytes, LineBytes;
  /// PERM_CACHE_NO_WAIT, or 0.
  unsigned NoWait;
  bool ByLine;
};
extern Machine This;

constexpr size_t padded(size_t Bytes) { return (Bytes + 7) & ~size_t(7); }

void copyBytes(char *To, const char *From, size_t Bytes);

template <size_t Bytes> inline void copyFixed(char *To, const char *From) {
  if (Bytes > 128 || (uintptr_t(To) | uintptr_t(From)) % 8)
    return copyBytes(To, From, Bytes);
  using Pair __attribute__((may_alias)) = uint64_t;
  constexpr size_t Pairs = Bytes / 8;
#pragma clang loop unroll_count(16)
  for (size_t I = 0; I != Pairs; ++I)
    reinterpret_cast<Pair *>(To)[I] = reinterpret_cast<const Pair *>(From)[I];
  __builtin_memcpy(__builtin_assume_aligned(To + 8 * Pairs, 8),
                   __builtin_assume_aligned(From + 8 * Pairs, 8), Bytes % 8);
}

/// Writes back or invalidates the data of one transfer.
class CacheOperation {
public:
  /// A tile's own caches are coherent, and to invalidate would lose its data.
  CacheOperation(unsigned What, unsigned OtherTile)
      : How(OtherTile == This.Here ? 0 : What | This.NoWait) {}

  /// Neighbours on the heap often share a line, which is done only once.
  void operator()(const char *Data, size_t Bytes) {
    uintptr_t First = uintptr_t(Data) & -Line;
    uintptr_t End = (uintptr_t(Data) + Bytes + Line - 1) & -Line;
    uintptr_t From = First, To = End;
    if (From - LastFirst < LastBytes)
      From = LastFirst + LastBytes;
    else if (To - 1 - LastFirst < LastBytes)
      To = LastFirst;
    if (From >= To)
      return;
    LastFirst = First;
    LastBytes = End - First;
    if (To - From > MostAtOnce)
      inParts(From, To);
    else
      tile_cache(How, reinterpret_cast<char *>(From), To - From);
  }

private:
  void inParts(uintptr_t From, uintptr_t To) const;

  unsigned How;
  uintptr_t Line = This.LineBytes;
  uintptr_t MostAtOnce = This.ByLine ? Line : 1 << 27;
  uintptr_t LastFirst = 0, LastBytes = 0;
};

/// The part of Stack that is the same for each T.
struct StackBytes {
  StackBytes(char *Room, size_t Bytes)
      : Bottom(Room), Top(Room), Limit(Room + Bytes) {}
  StackBytes(const StackBytes &) = delete;
  StackBytes &operator=(const StackBytes &) = delete;
  ~StackBytes() {
    if (IsOnHeap)
      ::operator delete(Bottom);
  }
  void grow();

  char *Bottom, *Top, *Limit;
  bool IsOnHeap = false;
};

/// A small one needs no heap.
template <class T> class Stack : StackBytes {
public:
  Stack() : StackBytes(Room, sizeof Room) {}

  bool empty() const { return Top == Bottom; }
  T *begin() const { return reinterpret_cast<T *>(Bottom); }
  T *end() const { return reinterpret_cast<T *>(Top); }
  void cut(T *End) { Top = reinterpret_cast<char *>(End); }
  void push(const T &Item) {
    if (Top == Limit)
      grow();
    char *Place = Top;
    Top = Place + sizeof(T);
    new (Place) T(Item);
  }
  T pop() { return *reinterpret_cast<T *>(Top -= sizeof(T)); }

private:
  alignas(8) char Room[32 * sizeof(T)];
};

/// Numbers the objects that a sender has met, by their addresses.
class Table {
public:
  struct Entry {
    const char *Key;
    /// 0 in a new entry.
    uint32_t Value;
  };

  Table() {} // NOLINT(modernize-use-equals-default): that might clear Room.
  Table(const Table &) = delete;
  Table &operator=(const Table &) = delete;
  ~Table() { clear(); }
  void clear() {
    if (Entries && Entries != Room)
      ::operator delete(Entries);
    Entries = nullptr;
    Free = 0;
  }

  uint32_t &operator[](const char *Key) {
    if (!Free)
      grow();
    Entry &E = find(Key);
    if (!E.Key) {
      E.Key = Key;
      --Free;
    }
    return E.Value;
  }

private:
  /// Objects that are close together stay so, which the data cache likes.
  Entry &find(const char *Key) const {
    uintptr_t Bits = uintptr_t(Key);
    for (uint32_t I = ((Bits >> 7) * 0x9e3779b1U >> Shift) + (Bits >> 4 & 7);;
         ++I)
      if (Entry &E = Entries[I & Mask]; !E.Key || E.Key == Key)
        return E;
  }
  void grow();

  Entry *Entries = nullptr;
  uint32_t Free = 0, Mask = 0, Shift = 0;
  Entry Room[16];
};

} // namespace tiles::detail

#endif
