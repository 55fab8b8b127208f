//===- Stream.cpp - Streams, and their way through DRAM -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <algorithm>
#include <tiles/stream.h>

namespace tiles::detail {

constexpr size_t FirstCapacity = 2 << 10, MostCapacity = 32 << 10;

void Writer::restart() {
  First = {nullptr, Room, 0};
  Last = &First;
  Cursor = Room;
  End = Room + sizeof Room;
  NextCapacity = FirstCapacity;
}

void Writer::clear() {
  for (Chunk *C = First.Next; C;)
    ::operator delete(std::exchange(C, C->Next));
  restart();
}

void Writer::close() { Last->Bytes = Cursor - Last->Data; }

Chunk &Writer::append(size_t Capacity) {
  auto *New = static_cast<Chunk *>(::operator new(sizeof(Chunk) + Capacity));
  *New = {nullptr, reinterpret_cast<char *>(New + 1), 0};
  return *(Last = Last->Next = New);
}

void Writer::grow(size_t Bytes) {
  close();
  size_t Capacity = std::max(Bytes, NextCapacity);
  NextCapacity = std::min(2 * NextCapacity, MostCapacity);
  Cursor = reinterpret_cast<char *>(&append(Capacity) + 1);
  End = Cursor + Capacity;
}

/// What follows goes on in the room that the latest chunk has left.
void Writer::refer(const char *Data, size_t Bytes) {
  close();
  append(0) = {nullptr, Data, Bytes};
  append(0).Data = Cursor;
}

void Writer::deliver(Way How, unsigned Tile, tile_message Message) {
  close();
  if (How == Way::Messages)
    return deliverOnChip(Tile, Message);
  CacheOperation WriteBack(PERM_CACHE_WRITE_BACK, Tile);
  for (const Chunk *C = &First; C; C = C->Next)
    WriteBack(reinterpret_cast<const char *>(C), sizeof *C + C->Bytes);
  tile_fence();
  Message.C = uintptr_t(&First);
  send(Tile, Message);
}

Reader::Reader(Way How, unsigned Tile, uint32_t Place)
    : Offset(Tile == This.Here ? 0 : tile_offset(Tile)),
      Invalidate(PERM_CACHE_INVALIDATE, Tile), Tile(Tile),
      IsOnChip(How == Way::Messages) {
  if (IsOnChip)
    Slot = Place;
  else
    Next = reinterpret_cast<const Chunk *>(Place);
  advance();
}

void Reader::advance() {
  if (IsOnChip)
    return advanceOnChip();
  do {
    const char *Head = reinterpret_cast<const char *>(Next) + Offset;
    Invalidate(Head, sizeof(Chunk));
    const Chunk &C = *reinterpret_cast<const Chunk *>(Head);
    Invalidate(Head, sizeof C + C.Bytes);
    Cursor = Head + sizeof C;
    End = Cursor + C.Bytes;
    Next = C.Next;
  } while (Cursor == End && Next);
}

void Reader::read(char *To, size_t Bytes) {
  while (Bytes) {
    if (Cursor == End)
      advance();
    size_t Part = std::min<size_t>(Bytes, End - Cursor);
    copyBytes(To, Cursor, Part);
    Cursor += padded(Part);
    To += Part;
    Bytes -= Part;
  }
}

} // namespace tiles::detail
