//===- stream.h - Bytes and signals from tile to tile -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The two ways that serialise put all objects into a stream. Cloning puts in
// only the addresses of the arguments, and which pointers lead to an object
// that was met before.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_STREAM_H
#define PERM_TILES_STREAM_H

#include <tiles/support.h>

namespace tiles::detail {

/// Counts messages from other tiles, and keeps the words of the latest.
struct Signal {
  volatile uint32_t Count = 0;
  uint32_t Words[2] = {};

  /// Lets other threads run until Count has reached \p Wanted.
  void await(uint32_t Wanted = 1) const;
};

/// \p Target is an address on \p Tile.
inline tile_message signalFor(const Signal *Target, uint32_t First = 0,
                              uint32_t Second = 0) {
  return {0, uintptr_t(Target), First, Second};
}
void send(unsigned Tile, tile_message Message);

/// A stream is a list of these, so that it grows without being copied.
struct alignas(8) Chunk {
  Chunk *Next;
  const char *Data;
  size_t Bytes;
};

class Writer {
public:
  Writer() { restart(); }
  Writer(const Writer &) = delete;
  Writer &operator=(const Writer &) = delete;
  ~Writer() { clear(); }
  void clear();

  /// \p Bytes is a multiple of 8, unless the stream has only words.
  char *reserve(size_t Bytes) {
    if (Bytes > size_t(End - Cursor))
      grow(Bytes);
    char *Place = Cursor;
    Cursor = Place + Bytes;
    return Place;
  }
  void word(uint32_t Value) { new (reserve(4)) uint32_t(Value); }
  /// For Way::Messages: adds bytes that stay where they are until deliver.
  void refer(const char *Data, size_t Bytes);

  /// Sends \p Message, with the stream's place as its third word. Through DRAM,
  /// the stream must live until the receiver has read it.
  void deliver(Way How, unsigned Tile, tile_message Message);

private:
  void restart();
  void close();
  Chunk &append(size_t Capacity);
  void grow(size_t Bytes);
  void deliverOnChip(unsigned Tile, tile_message Message);

  char *Cursor, *End;
  Chunk *Last;
  size_t NextCapacity;
  Chunk First;
  alignas(8) char Room[256];
};

class Reader {
public:
  /// \p Place is the third word of the message from \p Tile.
  Reader(Way How, unsigned Tile, uint32_t Place);
  Reader(const Reader &) = delete;
  Reader &operator=(const Reader &) = delete;
  /// Gives the on-chip memory back to the sender.
  ~Reader();

  template <size_t Bytes> void read(char *To) {
    if (padded(Bytes) > size_t(End - Cursor))
      return read(To, Bytes);
    const char *From = Cursor;
    Cursor = From + padded(Bytes);
    copyFixed<Bytes>(
        To, static_cast<const char *>(__builtin_assume_aligned(From, 8)));
  }
  void read(char *To, size_t Bytes);
  uint32_t word() {
    if (Cursor == End)
      advance();
    Cursor += 4;
    return reinterpret_cast<const uint32_t *>(Cursor)[-1];
  }

  /// From the sender's addresses to this tile's.
  const uintptr_t Offset;
  CacheOperation Invalidate;

private:
  void advance();
  void advanceOnChip();

  const char *Cursor = nullptr, *End = nullptr;
  const Chunk *Next = nullptr;
  const unsigned Tile;
  /// On chip: the slot, the bytes that are still to come, and the pieces so
  /// far.
  const bool IsOnChip;
  unsigned Slot = 0;
  size_t Left = 0, Pieces = 0;
};

} // namespace tiles::detail

#endif
