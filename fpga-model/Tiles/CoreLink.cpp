//===- CoreLink.cpp - A core's accesses in its tile -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/CoreLink.h"
#include "Host/Protocol.h"

using namespace llvm;
using namespace perm::model;

CoreLink::CoreLink(Fabric &Shared, Tile &Home, Host &TheHost,
                   unsigned WaitStates, uint64_t StormPeriod)
    : Shared(Shared), Home(Home), TheHost(TheHost), Index(Home.Cores.size()),
      WordCycles(1 + WaitStates),
      LineShift(countr_zero(Shared.Options.L2.LineBytes)),
      Ranges(Shared.Options.RangeBuffers,
             [this](const RangeController::Range &R, uint64_t Start) {
               return operateOnLine(R, Start);
             }),
      Dma(Shared, Home), StormPeriod(StormPeriod),
      NextStorm(StormPeriod ? StormPeriod : Never) {
  Home.Cores.push_back(this);
}

void CoreLink::attach(Engine &Core) {
  Cpu = &Core;
  Home.Cache.attach(Core.port().DCache.Tags);
}

uint64_t CoreLink::admit(uint32_t Address, uint64_t Now) {
  if (LLVM_LIKELY(Ranges.isIdle()))
    return Now;
  uint64_t Admitted = Ranges.admit(Address >> LineShift, Now);
  Home.Counts.CacheOperationWaits += Shared.IsTimed ? Admitted - Now : 0;
  return Admitted;
}

void CoreLink::prepare(uint32_t Address, bool ToWrite) {
  uint64_t Now = 0;
  admit(Address, Now);
  Level2::Line *L = Home.Cache.use(Address);
  if (!L)
    L = &Home.Cache.fill(Address, Now);
  L->IsDirty |= ToWrite;
}

uint64_t CoreLink::transfer(Transfer Kind, uint32_t Address, unsigned Words,
                            uint64_t Request) {
  if (LLVM_UNLIKELY(!Home.Cache.view().contains(Address)))
    return transferOutsideRam(Kind, Address, Words, Request);
  unsigned Length = Words * WordCycles + (Kind == Transfer::LockedRead);
  unsigned LookUp = Shared.Options.L2Latency;
  Level2::Line *L = Home.Cache.use(Address);
  if (!L) {
    // The transfer is split, so others have the bus while DRAM answers.
    Request = Home.occupyBus(Request, 1) + std::exchange(LookUp, 0);
    L = &Home.Cache.fill(Address, Request);
  }
  if (Kind == Transfer::Write) {
    Home.Cache.noteStore(*L, Address, Index);
    return BufferEmpty = Home.occupyBus(Request, Length);
  }
  if (Kind != Transfer::Fetch)
    L->Sharers |= 1U << Index;
  return Home.occupyBus(Request, LookUp + Length);
}

uint64_t CoreLink::transferOutsideRam(Transfer Kind, uint32_t Address,
                                      unsigned Words, uint64_t Request) {
  uint64_t Now = Home.occupyBus(Request, Words * WordCycles);
  if (Kind == Transfer::Write)
    BufferEmpty = Now;
  Tile *Owner = Tile::owning(Shared, Address, 1);
  if (!Owner || Owner == &Home)
    return Now;
  unsigned Crossing = Shared.Options.NetworkLatency;
  uint64_t Arrival = Owner->occupyEntrance(Now + Crossing, Words);
  uint64_t Served = Owner->occupyBus(Arrival, Words);
  if (Kind != Transfer::Write)
    return Served + Crossing;
  // A store is posted, and keeps its buffer only while the other tile is busy.
  return BufferEmpty = Served - Crossing - uint64_t(2) * Words;
}

static uint64_t readBytes(const uint8_t *At, unsigned Size) {
  uint64_t Value = 0;
  for (uint8_t Byte : ArrayRef(At, Size))
    Value = Value << 8 | Byte;
  return Value;
}

bool CoreLink::load(uint32_t Address, unsigned Size, uint64_t Now,
                    uint64_t &Value) {
  if (Memory &View = Home.Cache.view(); View.contains(Address)) {
    if (!Shared.IsTimed)
      prepare(Address, /*ToWrite=*/false);
    Value = readBytes(View.read(Address, Size).data(), Size);
    return true;
  }
  if (Tile *Owner = Tile::owning(Shared, Address, Size)) {
    Value = readBytes(Owner->onChipAt(Address), Size);
    return true;
  }
  uint32_t Word;
  if (Size > 4 || !read(Address & ~3U, Now, Word))
    return false;
  Value = Word >> (8 * ((4 - Size - Address) & 3));
  return true;
}

bool CoreLink::store(uint32_t Address, unsigned Size, uint64_t Now,
                     uint64_t Value) {
  std::array<uint8_t, 8> Wide;
  support::endian::write64be(Wide.data(), Value);
  ArrayRef<uint8_t> Bytes = ArrayRef(Wide).take_back(Size);
  if (Memory &View = Home.Cache.view(); View.contains(Address)) {
    if (!Shared.IsTimed)
      prepare(Address, /*ToWrite=*/true);
    View.write(Address, Bytes);
    return true;
  }
  if (Tile *Owner = Tile::owning(Shared, Address, Size)) {
    copy(Bytes, Owner->onChipAt(Address));
    return true;
  }
  if (Size == 1)
    return Bus::store(Address, Now, uint8_t(Value));
  if (Size == 2)
    return Bus::store(Address, Now, uint16_t(Value));
  return Size == 4 && write(Address, Now, Value);
}

void CoreLink::afterDeviceAccess(uint64_t Now) {
  ExitStatus = TheHost.exitStatus();
  Home.LastDeviceAccess = std::max(Home.LastDeviceAccess, Now);
  Home.Cores.front()->NextEvent = 0;
  Shared.SleepersChanged = true;
}

bool CoreLink::read(uint32_t Address, uint64_t Now, uint32_t &Value) {
  bool Exists = Home.Io.read(Address, Now, Value);
  afterDeviceAccess(Now);
  return Exists;
}

bool CoreLink::write(uint32_t Address, uint64_t Now, uint32_t Value) {
  if (Address == PERM_HOST_DOORBELL)
    Ranges.drain(Now);
  bool Exists = Address == PERM_HOST_DOORBELL
                    ? TheHost.serve(*this, Value)
                    : Home.Io.write(Address, Now, Value);
  afterDeviceAccess(Now);
  return Exists;
}

ArrayRef<uint8_t> CoreLink::bytesFrom(uint32_t Address) const {
  return Home.Cache.peek(Address);
}

void CoreLink::copyTo(uint32_t Address, ArrayRef<uint8_t> Data) {
  Home.Cache.poke(Address, Data, site(0));
}
