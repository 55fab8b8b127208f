//===- TiledMachine.cpp - Builds and runs a tiled machine -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/TiledMachine.h"
#include "Host/Protocol.h"

using namespace llvm;
using namespace perm::model;

static constexpr uint64_t HeartbeatPeriod = 1 << 20;

TiledMachine::TiledMachine(std::unique_ptr<Memory> Dram, Program Loaded,
                           Host TheHost, MemoryBufferRef Image,
                           const SimulatorOptions &Options)
    : Simulator(std::move(Loaded), std::move(TheHost), Options),
      Image(MemoryBuffer::getMemBufferCopy(Image.getBuffer(),
                                           Image.getBufferIdentifier())),
      Shared(Options.Tiling, IsPipelined, std::move(Dram), *this),
      Cores(size_t(Options.Tiling.Tiles) * Options.Tiling.Cores),
      Turns(Shared, Cores) {}

Expected<std::unique_ptr<Simulator>>
TiledMachine::create(MemoryBufferRef Image, const SimulatorOptions &Options) {
  unsigned TileCount = Options.Tiling.Tiles;
  uint32_t PartitionBytes = Options.RamMiB / TileCount << 20;
  std::unique_ptr<Memory> Partition, Dram;
  Expected<Program> Loaded = loadInto(Partition, Image, PartitionBytes);
  if (!Loaded)
    return Loaded.takeError();
  if (Error E = Memory::create(PartitionBytes * TileCount).moveInto(Dram))
    return E;
  for (unsigned T = 0; T < TileCount; ++T)
    for (auto [Address, Length] : Loaded->contents())
      Dram->write(Address + T * PartitionBytes,
                  Partition->read(Address, Length));
  Expected<Host> TheHost = Host::create(Options.Host);
  if (!TheHost)
    return TheHost.takeError();

  std::unique_ptr<TiledMachine> M(
      new TiledMachine(std::move(Dram), std::move(*Loaded), std::move(*TheHost),
                       Image, Options));
  for (unsigned T = 0; T < TileCount; ++T)
    if (Error E = M->addTile(Options))
      return E;
  if (Options.Tiling.CheckCoherence)
    if (Error E = M->addCoherenceChecker())
      return E;
  M->boot(0, 0, M->Loaded.entry(), PERM_HOST_MAGIC);
  M->Cores.front().Link->start(0);
  return M;
}

Error TiledMachine::addTile(const SimulatorOptions &Options) {
  std::unique_ptr<Memory> View;
  if (Error E = Memory::create(Shared.Dram->size()).moveInto(View))
    return E;
  for (auto [Address, Length] : Loaded.contents())
    View->write(Address, Shared.Dram->read(Address, Length));
  Tiles.push_back(
      std::make_unique<Tile>(Shared, Tiles.size(), std::move(View), TheHost));
  Shared.Tiles.push_back(Tiles.back().get());
  for (unsigned C = 0; C < Options.Tiling.Cores; ++C)
    if (Error E = addCore(*Tiles.back(), Options))
      return E;
  return Error::success();
}

Error TiledMachine::addCore(Tile &Home, const SimulatorOptions &Options) {
  TileCore &C = Cores[Engines.size()];
  unsigned Index = Home.Cores.size();
  Memory &View = Home.Cache.view();
  C.Link = std::make_unique<CoreLink>(
      Shared, Home, TheHost, Options.Timing.WaitStates, Options.InterruptEvery);
  if (Error E =
          addEngine({View, *C.Link, NoArbiter, C.Link.get()}, Index, Options)
              .moveInto(C.Cpu))
    return E;
  C.Link->attach(*C.Cpu);
  if (Options.Kind != EngineKind::Lockstep)
    return Error::success();
  Expected<ZeroPages> CodePages = CodeCache::reserve(View.size());
  if (!CodePages)
    return CodePages.takeError();
  Checkers.push_back(std::make_unique<Lockstep>(
      static_cast<Pipeline &>(*C.Cpu), View, /*Copy=*/nullptr,
      std::move(*CodePages), Loaded, Options.Timing));
  return Error::success();
}

Error TiledMachine::addCoherenceChecker() {
  Expected<ZeroPages> Shadow = CoherenceChecker::reserve(Shared.Dram->size());
  if (!Shadow)
    return Shadow.takeError();
  Coherence = std::make_unique<CoherenceChecker>(
      Shared, std::move(*Shadow),
      [this](Site At) { return Outcome ? "" : describeSite(At); },
      [this](std::string Text) { end(Stop::Mismatch, std::move(Text)); });
  Shared.Observer = Coherence.get();
  for (TileCore &C : Cores)
    C.Cpu->observe(Coherence->observerFor(C.Link->site(0)));
  return Error::success();
}

void TiledMachine::boot(unsigned TileIndex, unsigned Core, uint32_t PC,
                        uint32_t O0) {
  unsigned Number = TileIndex * Shared.Options.Cores + Core;
  reset(engine(Number), PC, O0);
  engine(Number).powerDown(PC);
  if (!Checkers.empty())
    reset(Checkers[Number]->reference(), PC, O0);
}

Stop TiledMachine::takeTurn(TileCore &C, uint64_t End, uint64_t Count) {
  Current = &C - Cores.data();
  Stop Why = C.Cpu->runUntil(End, Count);
  C.Link->catchUp();
  if (Why != Stop::Limit && Why != Stop::Breakpoint)
    endByCore(Why);
  return Outcome.value_or(Why);
}

Stop TiledMachine::advance(Goal G) {
  // The checkers come last, so that they see what other observers have seen.
  if (!std::exchange(HasRun, true))
    for (auto [Core, Checker] : enumerate(Checkers))
      engine(Core).observe(*Checker);

  while (!Outcome && G.Instructions) {
    TileCore *C = Turns.current();
    if (!C) {
      endInDeadlock();
      break;
    }
    uint64_t End = Turns.roundEnd(), Before = C->Cpu->instructions();
    if (End - Shared.Options.Quantum >= G.Cycle)
      break;
    bool Counts = !G.Counted || G.Counted == C;
    Stop Why = takeTurn(*C, End, Counts ? G.Instructions : UINT64_MAX);
    if (Why != Stop::Limit || C->Cpu->hasReachedLimit())
      return Why;
    if (Counts)
      G.Instructions -= C->Cpu->instructions() - Before;
    Turns.endTurn();
    if (Heartbeat && End >= NextHeartbeat) {
      NextHeartbeat = End + HeartbeatPeriod;
      Heartbeat();
    }
  }
  return Outcome.value_or(Stop::Limit);
}

/// Brings each core to a point between two instructions.
Stop TiledMachine::conclude(Stop Why) {
  unsigned Stopper = Outcome ? EndingCore : Current;
  for (Current = 0; Current < coreCount(); ++Current) {
    if (!hasStarted(Current))
      continue;
    engine().settle();
    if (!Checkers.empty() && HasRun && engine().mismatch().empty())
      Checkers[Current]->compareAll();
    if (!engine().mismatch().empty() && Why != Stop::Mismatch) {
      Outcome.reset();
      endByCore(Why = Stop::Mismatch);
      Stopper = Current;
    }
  }
  Current = Stopper;
  return Why;
}

Stop TiledMachine::run(uint64_t Count) { return conclude(advance({Count})); }

Stop TiledMachine::runUntil(uint64_t Cycle) {
  Stop Why = advance({UINT64_MAX, Cycle});
  return Why == Stop::Limit ? Why : conclude(Why);
}

Stop TiledMachine::runCurrent(uint64_t Count, bool Alone) {
  TileCore &C = Cores[Current];
  if (!Alone || Outcome || !HasRun || C.Cpu->isAsleep())
    return conclude(advance({Count, Bus::Never, &C}));
  // Turn by turn, since nothing would end its sleep.
  Shared.SleepersChanged = true;
  uint64_t Limit = SaturatingAdd(C.Cpu->instructions(), Count);
  Stop Why = Stop::Limit;
  do
    Why = takeTurn(C, C.Cpu->cycles() + Shared.Options.Quantum,
                   Limit - C.Cpu->instructions());
  while (Why == Stop::Limit && !C.Cpu->hasReachedLimit() && !C.Cpu->isAsleep());
  return conclude(Why);
}

std::vector<uint8_t> TiledMachine::peek(uint32_t Address, uint32_t Length) {
  std::vector<uint8_t> Data;
  while (Data.size() < Length)
    append_range(
        Data,
        cache().peek(Address + Data.size()).take_front(Length - Data.size()));
  return Data;
}

void TiledMachine::poke(uint32_t Address, ArrayRef<uint8_t> Data) {
  cache().poke(Address, Data, Cores[Current].Link->site(0));
}

std::optional<TiledCounts> TiledMachine::tiledCounts() const {
  TiledCounts All;
  All.Elapsed = Engines[Outcome ? EndingCore : Current]->cycles();
  for (const Engine *Cpu : Engines)
    All.Cores.push_back(countAll(Cpu->code(), Cpu->events()));
  for (const std::unique_ptr<Tile> &T : Tiles)
    All.Tiles.push_back(T->Counts);
  return All;
}
