//===- OnChip.cpp - Streams through on-chip memory ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A tile's on-chip memory has a few slots for each sender, who stores straight
// into them. A slot holds the stream's length, and then the whole stream; or,
// if that is too long, two pieces at a time, so that the sender fills one while
// the receiver reads the other. The receiver gives back each piece by a signal.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include <algorithm>
#include <pthread.h>

namespace tiles::detail {

namespace {

constexpr unsigned SlotsForEachTile = 4, HeadBytes = 8;

struct Channel {
  // On the sender.
  pthread_mutex_t InUse = PTHREAD_MUTEX_INITIALIZER;
  uint32_t Sent = 0;
  Signal GivenBack;
  // On the receiver: the pieces after each stream's first.
  uint32_t Awaited = 0;
  Signal Arrived;
};
/// By the other tile, and slot.
Channel Channels[PERM_MAX_TILES][SlotsForEachTile];
/// Threads may race for it, which at worst makes one wait.
volatile unsigned NextSlot[PERM_MAX_TILES];

size_t SlotBytes, PieceBytes;
/// Stands in for on-chip memory on the one-core machine.
char *Substitute;

char *slotAt(unsigned Receiver, unsigned Sender, unsigned Slot) {
  char *Base =
      Substitute ? Substitute : static_cast<char *>(tile_on_chip(Receiver));
  return Base + (Sender * SlotsForEachTile + Slot) * SlotBytes;
}

size_t pieceBytesFor(size_t Total) {
  return Total <= 2 * PieceBytes ? Total : PieceBytes;
}

} // namespace

void startOnChipMemory() {
  size_t Bytes = 32 << 10;
  if (__perm_is_tiled())
    Bytes = tile_read(PERM_TILE_ON_CHIP_BYTES);
  else
    Substitute = new char[Bytes];
  SlotBytes = Bytes / This.Tiles / SlotsForEachTile & ~size_t(7);
  PieceBytes = (SlotBytes - HeadBytes) / 2 & ~size_t(7);
}

void Writer::deliverOnChip(unsigned Tile, tile_message Message) {
  size_t Left = 0;
  for (const Chunk *C = &First; C; C = C->Next)
    Left += padded(C->Bytes);
  unsigned Slot = Message.C = NextSlot[Tile];
  NextSlot[Tile] = (Slot + 1) % SlotsForEachTile;
  Channel &Ours = Channels[Tile][Slot];
  char *Head = slotAt(Tile, This.Here, Slot);

  pthread_mutex_lock(&Ours.InUse);
  Ours.GivenBack.await(Ours.Sent);
  *reinterpret_cast<size_t *>(Head) = Left;
  const Chunk *C = &First;
  for (size_t Piece = 0, Done = 0, Most = pieceBytesFor(Left); Left; ++Piece) {
    Ours.GivenBack.await(Ours.Sent - 1);
    char *To = Head + HeadBytes + Piece % 2 * PieceBytes;
    for (size_t Free = std::min(Left, Most); Free;) {
      for (; Done == C->Bytes; Done = 0)
        C = C->Next;
      size_t Part = std::min(Free, C->Bytes - Done);
      copyBytes(To, C->Data + Done, Part);
      Done += Part;
      To += padded(Part);
      Free -= padded(Part);
      Left -= padded(Part);
    }
    ++Ours.Sent;
    send(Tile, Piece ? signalFor(&Channels[This.Here][Slot].Arrived) : Message);
  }
  pthread_mutex_unlock(&Ours.InUse);
}

static void giveBack(unsigned Tile, unsigned Slot) {
  send(Tile, signalFor(&Channels[This.Here][Slot].GivenBack));
}

void Reader::advanceOnChip() {
  const char *Head = slotAt(This.Here, Tile, Slot);
  size_t Most = PieceBytes;
  if (Pieces == 0) {
    Left = *reinterpret_cast<const size_t *>(Head);
    Most = pieceBytesFor(Left);
  } else {
    giveBack(Tile, Slot);
    Channel &Theirs = Channels[Tile][Slot];
    Theirs.Arrived.await(++Theirs.Awaited);
  }
  Cursor = Head + HeadBytes + Pieces++ % 2 * PieceBytes;
  End = Cursor + std::min(Left, Most);
  Left -= End - Cursor;
}

Reader::~Reader() {
  if (IsOnChip)
    giveBack(Tile, Slot);
}

} // namespace tiles::detail
