//===- Level2.cpp - A tile's write-back cache, with its data --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/Level2.h"
#include "Tiles/Registers.h"
#include "Tiles/Tile.h"

using namespace llvm;
using namespace perm::model;

Level2::Level2(Fabric &Shared, unsigned TileIndex, std::unique_ptr<Memory> View,
               Traffic &Counts)
    : Shared(Shared), TileIndex(TileIndex), View(std::move(View)),
      Counts(Counts), Ways(Shared.Options.L2.Ways),
      LineBytes(Shared.Options.L2.LineBytes), LineShift(countr_zero(LineBytes)),
      SetMask(Shared.Options.L2.sets() - 1),
      Lines(size_t(Shared.Options.L2.sets()) * Ways),
      Behind(this->View->size() / PageBytes) {
  // The other tiles' programs are in DRAM, but not in this view.
  Behind.set(Shared.PartitionBytes / PageBytes, Behind.size());
}

uint64_t Level2::occupyDram(uint64_t Request, unsigned Bytes) {
  if (!Shared.IsTimed)
    return Request;
  unsigned Length = divideCeil(Bytes, 4) * Shared.Options.DramWordCycles;
  uint64_t Start = Shared.DramBusy.book(Request, Length);
  Counts.DramCycles += Length;
  Counts.DramWaits += Start - Request;
  return Start + Length;
}

void Level2::writeDram(Fabric &Shared, uint32_t DramAddress,
                       ArrayRef<uint8_t> Data, const Level2 *Writer) {
  Shared.Dram->write(DramAddress, Data);
  for (Tile *T : Shared.Tiles)
    if (&T->Cache != Writer)
      T->Cache.Behind.set((Shared.fromDram(T->Index, DramAddress) - RamBase) /
                          PageBytes);
}

void Level2::copyFromDram(uint32_t LineAddress) {
  ArrayRef<uint8_t> Data =
      Shared.Dram->read(Shared.toDram(TileIndex, LineAddress), LineBytes);
  // A write would have the cores decode the line's instructions again.
  if (Data != View->read(LineAddress, LineBytes))
    View->write(LineAddress, Data);
}

uint64_t Level2::writeBack(Line &L, uint64_t Now) {
  if (!std::exchange(L.IsDirty, false))
    return Now;
  uint32_t Target = Shared.toDram(TileIndex, L.Address);
  writeDram(Shared, Target, View->read(L.Address, LineBytes), this);
  ++Counts.L2WriteBacks;
  if (Shared.Observer)
    Shared.Observer->wroteBack(TileIndex, Target);
  // The line is posted: the cache does not wait for it to cross the network.
  unsigned Crossing = Shared.timed(Shared.Options.NetworkLatency);
  return occupyDram(Now + Crossing, LineBytes) - Crossing;
}

void Level2::drop(Line &L) {
  for (unsigned Rest = L.Sharers; Rest; Rest &= Rest - 1) {
    TagStore &L1 = *L1s[countr_zero(Rest)];
    for (uint32_t At = 0; At < LineBytes; At += L1.shape().LineBytes)
      L1.invalidate(L.Address + At);
  }
  // A stale line may have kept peek from bringing its page up to date.
  if (L.Address)
    Behind.set((L.Address - RamBase) / PageBytes);
  L = {};
}

Level2::Line &Level2::fill(uint32_t Address, uint64_t &Now) {
  const TileOptions &O = Shared.Options;
  Line *Set = setOf(Address);
  Line &L =
      *std::min_element(Set, Set + Ways, [](const Line &A, const Line &B) {
        return A.LastUse < B.LastUse;
      });
  // The read goes first, and the victim follows it from a buffer.
  uint64_t Asked = Now;
  Now = occupyDram(Now + Shared.timed(O.NetworkLatency), LineBytes) +
        Shared.timed(O.DramLatency + O.NetworkLatency);
  writeBack(L, Asked);
  drop(L);

  L.Address = Address & -LineBytes;
  L.LastUse = ++Uses;
  copyFromDram(L.Address);
  ++Counts.L2Misses;
  if (Shared.Observer)
    Shared.Observer->filled(TileIndex, Shared.toDram(TileIndex, L.Address));
  return L;
}

uint64_t Level2::operate(uint32_t Address, unsigned Operation, Site By,
                         uint64_t Now) {
  Line *L = find(Address);
  if (L && (Operation & PERM_CACHE_WRITE_BACK))
    Now = writeBack(*L, Now);
  if (L && (Operation & PERM_CACHE_INVALIDATE)) {
    if (L->IsDirty && Shared.Observer)
      Shared.Observer->discarded(By, Shared.toDram(TileIndex, L->Address));
    drop(*L);
  }
  return Now;
}

ArrayRef<uint8_t> Level2::peek(uint32_t Address) {
  if (!View->contains(Address))
    return {};
  uint32_t Offset = Address - RamBase;
  uint32_t EndPage = alignTo(Offset + 1, Shared.PartitionBytes) / PageBytes;
  for (int Page = int(Offset / PageBytes);
       (Page = Behind.find_first_in(Page, EndPage)) >= 0;) {
    Behind.reset(Page);
    uint32_t First = RamBase + Page * PageBytes;
    if (View->read(First, PageBytes) ==
        Shared.Dram->read(Shared.toDram(TileIndex, First), PageBytes))
      continue;
    for (uint32_t At = First; At != First + PageBytes; At += LineBytes)
      if (!find(At))
        copyFromDram(At);
  }
  return View->read(Address, EndPage * PageBytes - Offset);
}

void Level2::poke(uint32_t Address, ArrayRef<uint8_t> Data, Site By) {
  View->write(Address, Data);
  while (!Data.empty()) {
    ArrayRef<uint8_t> Part = Data.take_front(LineBytes - Address % LineBytes);
    uint32_t Target = Shared.toDram(TileIndex, Address);
    Line *L = find(Address);
    if (L)
      L->IsDirty = true;
    else
      writeDram(Shared, Target, Part, this);
    if (Shared.Observer && L)
      Shared.Observer->cacheWritten(By, Target, Part.size());
    else if (Shared.Observer)
      Shared.Observer->dramWritten(By, Target, Part.size());
    Address += Part.size();
    Data = Data.drop_front(Part.size());
  }
}
