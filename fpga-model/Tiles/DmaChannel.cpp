//===- DmaChannel.cpp - Copies that pass by the caches --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/DmaChannel.h"
#include "Tiles/Tile.h"

using namespace llvm;
using namespace perm::model;

bool DmaChannel::reaches(uint32_t Address, uint32_t Length) const {
  return Shared.Dram->contains(Address, Length) ||
         Tile::owning(Shared, Address, Length);
}

uint64_t DmaChannel::start(uint32_t Source, uint32_t Target, uint32_t Length,
                           Site By, uint64_t Now) {
  assert(reaches(Source, Length) && reaches(Target, Length) && "no memory");
  advance(UINT64_MAX);
  From = Source;
  To = Target;
  Left = Length;
  Starter = By;
  Home.Counts.DmaBytes += Length;
  return NextRead = std::max(NextRead, Now);
}

void DmaChannel::copyPart() {
  const TileOptions &O = Shared.Options;
  uint32_t Line = O.L2.LineBytes;
  uint32_t Length = std::min({Left, Line - From % Line, Line - To % Line});
  unsigned Words = divideCeil(Length, 4);

  // Reads are pipelined: the next begins while this one's data are under way.
  SmallVector<uint8_t, 256> Data;
  uint64_t Now, Asked = NextRead;
  if (Tile *Owner = Tile::owning(Shared, From, Length)) {
    Data.assign(Owner->onChipAt(From), Owner->onChipAt(From) + Length);
    Now = NextRead = Owner->occupyBus(NextRead, Words);
  } else {
    uint32_t Source = Shared.toDram(Home.Index, From);
    append_range(Data, Shared.Dram->read(Source, Length));
    if (Shared.Observer)
      Shared.Observer->dramRead(Starter, Source, Length);
    NextRead = Home.Cache.occupyDram(NextRead, Length);
    Now = NextRead + Shared.timed(O.DramLatency);
  }

  unsigned Crossing = Shared.timed(O.NetworkLatency);
  uint64_t Unhindered = Now + Crossing;
  if (Tile *Owner = Tile::owning(Shared, To, Length)) {
    copy(Data, Owner->onChipAt(To));
    Now = Owner->occupyBus(Owner->occupyEntrance(Unhindered, Words), Words);
    Unhindered += Shared.timed(2 * Words);
  } else {
    uint32_t Target = Shared.toDram(Home.Index, To);
    Level2::writeDram(Shared, Target, Data, /*Writer=*/nullptr);
    if (Shared.Observer)
      Shared.Observer->dramWritten(Starter, Target, Length);
    Now = Home.Cache.occupyDram(Unhindered, Length);
    Unhindered += Shared.timed(Words * O.DramWordCycles);
  }
  // A target that is busy holds up the reads.
  NextRead = std::max(NextRead, Asked + 1 + (Now - Unhindered));
  LastArrival = std::max(LastArrival, Now);
  From += Length;
  To += Length;
  Left -= Length;
}
