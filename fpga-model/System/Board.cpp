//===- Board.cpp - The machine with one core ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/Board.h"
#include "Host/Protocol.h"

using namespace llvm;
using namespace perm::model;

Board::Board(std::unique_ptr<Memory> Ram, Program Loaded, Host TheHost,
             const SimulatorOptions &Options)
    : Simulator(std::move(Loaded), std::move(TheHost), Options),
      Ram(std::move(Ram)),
      Io(*this->Ram, this->TheHost, Options.InterruptEvery),
      Arbiter(Options.Timing.WaitStates) {}

Error Board::addChecker(MemoryBufferRef Image,
                        const SimulatorOptions &Options) {
  std::unique_ptr<Memory> Copy;
  if (Error E = loadInto(Copy, Image, Ram->size()).takeError())
    return E;
  Expected<ZeroPages> CodePages = CodeCache::reserve(Copy->size());
  if (!CodePages)
    return CodePages.takeError();
  Checker = std::make_unique<Lockstep>(static_cast<Pipeline &>(*Cpu), *Ram,
                                       std::move(Copy), std::move(*CodePages),
                                       Loaded, Options.Timing);
  reset(Checker->reference(), Loaded.entry(), PERM_HOST_MAGIC);
  Io.OnHostWrite = [this](uint32_t Address, ArrayRef<uint8_t> Data) {
    Checker->hostWrote(Address, Data);
  };
  return Error::success();
}

Expected<std::unique_ptr<Simulator>>
Board::create(MemoryBufferRef Image, const SimulatorOptions &Options) {
  std::unique_ptr<Memory> Ram;
  Expected<Program> Loaded = loadInto(Ram, Image, Options.RamMiB << 20);
  if (!Loaded)
    return Loaded.takeError();
  Expected<Host> TheHost = Host::create(Options.Host);
  if (!TheHost)
    return TheHost.takeError();
  std::unique_ptr<Board> B(new Board(std::move(Ram), std::move(*Loaded),
                                     std::move(*TheHost), Options));
  if (Error E = B->addEngine({*B->Ram, B->Io, B->Arbiter}, 0, Options)
                    .moveInto(B->Cpu))
    return E;
  reset(*B->Cpu, B->Loaded.entry(), PERM_HOST_MAGIC);
  if (Options.Kind == EngineKind::Lockstep)
    if (Error E = B->addChecker(Image, Options))
      return E;
  return B;
}

/// The checker is the last observer, so that it sees what the others have seen.
void Board::start() {
  if (Checker && !std::exchange(HasRun, true))
    Cpu->observe(*Checker);
}

Stop Board::conclude(Stop Why, bool IsBetweenInstructions) {
  if (Checker && Why != Stop::Mismatch &&
      (IsBetweenInstructions || Why != Stop::Limit))
    Checker->compareAll();
  return Cpu->mismatch().empty() ? Why : Stop::Mismatch;
}

Stop Board::run(uint64_t Count) {
  start();
  return conclude(Cpu->run(Count), /*IsBetweenInstructions=*/Count != 0);
}

Stop Board::runUntil(uint64_t Cycle) {
  start();
  return conclude(Cpu->runUntil(Cycle), /*IsBetweenInstructions=*/false);
}

std::string Board::diagnosis() const {
  if (!Cpu->mismatch().empty())
    return Cpu->mismatch();
  const Fault &F = Cpu->fault();
  return "guest fault: " + describeFault(F, Loaded.describe(F.PC));
}
