//===- CoreRegisters.cpp - Cache operations, messages and DMA -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arch/Hex.h"
#include "Tiles/CoreLink.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace perm::model;

static constexpr size_t MaxMessages = 1 << 20;
static constexpr size_t MaxFailureText = 1000;

uint64_t CoreLink::operateOnLine(const RangeController::Range &R,
                                 uint64_t Start) {
  uint32_t Address = R.Line << LineShift;
  ++Home.Counts.LinesOperatedOn;
  if (R.Operation & PERM_CACHE_L1_ONLY) {
    TagStore &L1 = Cpu->port().DCache.Tags;
    if (R.Operation & PERM_CACHE_INVALIDATE)
      for (uint32_t At = 0; !(At >> LineShift); At += L1.shape().LineBytes)
        L1.invalidate(Address + At);
    return Start;
  }
  // The L2 looks up a line in each cycle, once the first has been through it.
  uint64_t Now = Home.occupyBus(Start, 1);
  if (!R.HasBegun)
    Now += Shared.timed(Shared.Options.L2Latency);
  Now = Home.Cache.operate(Address, R.Operation, site(R.PC), Now);
  return std::max(Now, Start + 1) - 1;
}

void CoreLink::operateOnCaches(uint32_t Address, uint32_t Value, uint32_t PC,
                               uint64_t &Now) {
  uint32_t Length = Value >> PERM_CACHE_BYTES_SHIFT;
  if (!Length)
    return;
  if (!Home.Cache.view().contains(Address, Length))
    return Shared.Machine.fail(site(PC), "a cache operation on " +
                                             Twine(Length) + " bytes at " +
                                             hex(Address) + " leaves RAM");
  uint32_t First = Address >> LineShift;
  uint32_t Last = (Address + Length - 1) >> LineShift;
  // A load from these lines must now ask the controller, even if it hits.
  Cpu->port().DCache.Tags.closeShortcuts(First << LineShift, (Last - First + 1)
                                                                 << LineShift);
  ++Home.Counts.CacheOperations;
  uint64_t Asked = Now;
  Now = Ranges.submit({First, Last, Value % (1 << PERM_CACHE_BYTES_SHIFT), PC},
                      std::max(Now, BufferEmpty));
  if (!(Value & PERM_CACHE_NO_WAIT))
    Now = Ranges.drain(Now);
  Home.Counts.CacheOperationWaits += Shared.IsTimed ? Now - Asked : 0;
}

/// The network's adapter sits on the tile's bus, behind the core's stores.
uint64_t CoreLink::accessAdapter(uint64_t Now) {
  return Home.occupyBus(std::max(Now, BufferEmpty), WordCycles);
}

uint32_t CoreLink::receive(uint64_t Now) {
  if (Home.Inbox.empty() || Home.Inbox.front().Arrival > Now)
    return 0;
  Message M = Home.Inbox.front();
  Home.Inbox.pop_front();
  Shared.SleepersChanged = true;
  Operands = M.Words;
  return 1 + M.Sender;
}

static bool isOperand(uint32_t Register) {
  return Register >= PERM_TILE_A && Register <= PERM_TILE_D;
}

uint32_t CoreLink::loadControl(unsigned Asi, uint32_t Address, uint64_t &Now) {
  if (Asi != PERM_TILE_ASI)
    return 0;
  if (isOperand(Address))
    return Operands[(Address - PERM_TILE_A) / 4];
  switch (Address) {
  case PERM_TILE_TILES:
    return Shared.Options.Tiles;
  case PERM_TILE_CORES:
    return Shared.Options.Cores;
  case PERM_TILE_TILE:
    return Home.Index;
  case PERM_TILE_CORE:
    return Index;
  case PERM_TILE_PARTITION_BYTES:
    return Shared.PartitionBytes;
  case PERM_TILE_ON_CHIP_BYTES:
    return Home.OnChip.size();
  case PERM_TILE_LINE_BYTES:
    return Shared.Options.L2.LineBytes;
  case PERM_TILE_CYCLE:
    Operands[0] = Now >> 32;
    return Now;
  case PERM_TILE_RECEIVE:
    Now = accessAdapter(Now);
    return receive(Now);
  default:
    return 0;
  }
}

void CoreLink::storeControl(unsigned Asi, uint32_t Address, uint32_t Value,
                            uint32_t PC, uint64_t &Now) {
  if (Asi == PERM_CACHE_ASI)
    operateOnCaches(Address, Value, PC, Now);
  else if (isOperand(Address))
    Operands[(Address - PERM_TILE_A) / 4] = Value;
  else
    command(Address, Value, site(PC), Now);
}

bool CoreLink::checkCore(unsigned TileIndex, unsigned CoreIndex, Site At) {
  const TileOptions &O = Shared.Options;
  if (TileIndex >= O.Tiles)
    Shared.Machine.fail(At, "there is no tile " + Twine(TileIndex) +
                                "; the machine has " + Twine(O.Tiles));
  else if (CoreIndex >= O.Cores)
    Shared.Machine.fail(At, "there is no core " + Twine(CoreIndex) +
                                "; a tile has " + Twine(O.Cores));
  return TileIndex < O.Tiles && CoreIndex < O.Cores;
}

void CoreLink::startCore(unsigned TileIndex, unsigned CoreIndex, Site At,
                         uint64_t Now) {
  if (!checkCore(TileIndex, CoreIndex, At))
    return;
  CoreLink &Other = *Shared.Tiles[TileIndex]->Cores[CoreIndex];
  uint32_t PC = Operands[0];
  if (Other.hasStarted())
    return Shared.Machine.fail(At, "core " + Twine(CoreIndex) + " of tile " +
                                       Twine(TileIndex) + " is started twice");
  if (PC % 4 || !Shared.Dram->contains(PC))
    return Shared.Machine.fail(At, "a core cannot start at " + hex(PC));
  Shared.Machine.boot(TileIndex, CoreIndex, PC, Operands[1]);
  Other.start(Now + Shared.timed(Shared.Options.NetworkLatency));
}

void CoreLink::send(Tile &To, Site At, uint64_t Now) {
  if (To.Inbox.size() == MaxMessages)
    return Shared.Machine.fail(At, "tile " + Twine(To.Index) + " has " +
                                       Twine(MaxMessages) + " unread messages");
  uint64_t Arrival = To.occupyEntrance(
      Now + Shared.timed(Shared.Options.NetworkLatency), 1 + Operands.size());
  auto Place = partition_point(
      To.Inbox, [&](const Message &M) { return M.Arrival <= Arrival; });
  To.Inbox.insert(Place, {Arrival, Home.Index, Operands});
  ++Home.Counts.Messages;
  Shared.SleepersChanged = true;
}

void CoreLink::startCopy(uint32_t Length, Site At, uint64_t &Now) {
  for (uint32_t Address : {Operands[0], Operands[1]})
    if (!Dma.reaches(Address, Length))
      return Shared.Machine.fail(At, "DMA cannot reach " + Twine(Length) +
                                         " bytes at " + hex(Address));
  Now = Dma.start(Operands[0], Operands[1], Length, At, Now);
}

void CoreLink::command(uint32_t Register, uint32_t Value, Site At,
                       uint64_t &Now) {
  // What has ended by now must be there for whoever hears from this core.
  Ranges.advance(Now);
  Dma.advance(Now);
  switch (Register) {
  case PERM_TILE_START:
    Now = accessAdapter(Now);
    return startCore(Value >> 8, Value & 255, At, Now);
  case PERM_TILE_WAKE:
    Now = accessAdapter(Now);
    if (checkCore(Home.Index, Value, At))
      Home.Cores[Value]->wakeAt(Now);
    return;
  case PERM_TILE_ALARM:
    AlarmAt = Value ? Now + Value : Never;
    return;
  case PERM_TILE_SEND:
    Now = accessAdapter(Now);
    if (checkCore(Value, 0, At))
      send(*Shared.Tiles[Value], At, Now);
    return;
  case PERM_TILE_COPY:
    Now = accessAdapter(Now);
    return startCopy(Value, At, Now);
  case PERM_TILE_FENCE: {
    uint64_t Drained = Ranges.drain(Now);
    Home.Counts.CacheOperationWaits += Shared.IsTimed ? Drained - Now : 0;
    Now = Dma.drain(std::max(Drained, BufferEmpty));
    return;
  }
  case PERM_TILE_WAITING:
  case PERM_TILE_RESUMED:
    return Shared.Machine.noteWaiting(At, Value, Register == PERM_TILE_WAITING);
  case PERM_TILE_FAIL: {
    StringRef Text = toStringRef(bytesFrom(Value)).take_front(MaxFailureText);
    std::string Printable;
    raw_string_ostream(Printable).write_escaped(Text.split('\0').first);
    return Shared.Machine.fail(At, Printable, Operands[0]);
  }
  default:
    return;
  }
}
