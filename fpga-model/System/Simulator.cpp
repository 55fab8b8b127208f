//===- Simulator.cpp - A board with a program loaded ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/Simulator.h"
#include "Check/Lockstep.h"
#include "Host/Protocol.h"

using namespace llvm;
using namespace perm::model;

static Error validate(const SimulatorOptions &Options) {
  if (Options.Windows < MinWindows || Options.Windows > MaxWindows)
    return createStringError("the number of windows must be from 2 to 32");
  if (Options.PermiWidth < perm::InstructionSet::MinWidth ||
      Options.PermiWidth > perm::InstructionSet::PermiWidth)
    return createStringError("the width of a permi must be from 2 to 5");
  if (Options.RamMiB < 1 || Options.RamMiB > MaxRamSize >> 20)
    return createStringError("the size of RAM must be from 1 to 1024 MiB");
  return Options.Timing.validate();
}

static void reset(Engine &Cpu, uint32_t Entry) {
  Cpu.state().PC = Entry;
  Cpu.state().NPC = Entry + 4;
  Cpu.setReg(RegO0, PERM_HOST_MAGIC);
}

Simulator::Simulator(std::unique_ptr<Memory> Ram, Program Loaded, Host TheHost,
                     ZeroPages CodePages, const SimulatorOptions &Options)
    : Ram(std::move(Ram)), Loaded(std::move(Loaded)),
      TheHost(std::move(TheHost)),
      Io(*this->Ram, this->TheHost, Options.InterruptEvery),
      Arbiter(Options.Timing.WaitStates),
      IsPipelined(Options.Kind != EngineKind::Fast) {
  CoreParts Parts{
      {*this->Ram, Io, Arbiter}, std::move(CodePages), Options.Windows};
  Parts.PermiWidth = Options.PermiWidth;
  if (IsPipelined)
    Cpu = std::make_unique<Pipeline>(std::move(Parts), Options.Timing);
  else
    Cpu = std::make_unique<FastEngine>(std::move(Parts), Options.Timing);
  if (Options.Profiling)
    Cpu->events().itemize(this->Ram->size());
  reset(*Cpu, this->Loaded.entry());
}

Simulator::~Simulator() = default;

static Expected<Program> loadInto(std::unique_ptr<Memory> &Ram,
                                  MemoryBufferRef Image, unsigned MiB) {
  if (Error E = Memory::create(MiB << 20).moveInto(Ram))
    return E;
  Expected<Program> Loaded = Program::load(Image.getBuffer(), *Ram);
  if (!Loaded)
    return createFileError(Image.getBufferIdentifier(), Loaded.takeError());
  return Loaded;
}

Error Simulator::addChecker(MemoryBufferRef Image,
                            const SimulatorOptions &Options) {
  std::unique_ptr<Memory> Copy;
  if (Error E = loadInto(Copy, Image, Options.RamMiB).takeError())
    return E;
  Expected<ZeroPages> CodePages = CodeCache::reserve(Copy->size());
  if (!CodePages)
    return CodePages.takeError();
  Checker = std::make_unique<Lockstep>(static_cast<Pipeline &>(*Cpu), *Ram,
                                       std::move(Copy), std::move(*CodePages),
                                       Loaded, Options.Timing);
  reset(Checker->reference(), Loaded.entry());
  Io.OnHostWrite = [this](uint32_t Address, ArrayRef<uint8_t> Data) {
    Checker->hostWrote(Address, Data);
  };
  return Error::success();
}

Expected<std::unique_ptr<Simulator>>
Simulator::create(MemoryBufferRef Image, const SimulatorOptions &Options) {
  if (Error E = validate(Options))
    return E;
  std::unique_ptr<Memory> Ram;
  Expected<Program> Loaded = loadInto(Ram, Image, Options.RamMiB);
  if (!Loaded)
    return Loaded.takeError();
  Expected<ZeroPages> CodePages = CodeCache::reserve(Ram->size());
  if (!CodePages)
    return CodePages.takeError();
  Expected<Host> TheHost = Host::create(Options.Host);
  if (!TheHost)
    return TheHost.takeError();
  std::unique_ptr<Simulator> Sim(
      new Simulator(std::move(Ram), std::move(*Loaded), std::move(*TheHost),
                    std::move(*CodePages), Options));
  if (Options.Kind == EngineKind::Lockstep)
    if (Error E = Sim->addChecker(Image, Options))
      return E;
  return Sim;
}

void Simulator::observe(PipelineObserver &O) {
  assert(IsPipelined && "the fast engine has no cycles to watch");
  static_cast<Pipeline &>(*Cpu).observeCycles(O);
}

/// The checker is the last observer, so that it sees what the others have seen.
void Simulator::start() {
  if (Checker && !std::exchange(HasStarted, true))
    Cpu->observe(*Checker);
}

Stop Simulator::conclude(Stop Why, bool IsBetweenInstructions) {
  if (Checker && Why != Stop::Mismatch &&
      (IsBetweenInstructions || Why != Stop::Limit))
    Checker->compareAll();
  return Cpu->mismatch().empty() ? Why : Stop::Mismatch;
}

Stop Simulator::run(uint64_t Count) {
  start();
  return conclude(Cpu->run(Count), /*IsBetweenInstructions=*/Count != 0);
}

Stop Simulator::runUntil(uint64_t Cycle) {
  start();
  return conclude(Cpu->runUntil(Cycle), /*IsBetweenInstructions=*/false);
}

std::string Simulator::diagnosis() const {
  if (!Cpu->mismatch().empty())
    return Cpu->mismatch();
  const Fault &F = Cpu->fault();
  if (F.Why == Fault::NeverWakes)
    return "guest fault: power-down at pc " + Loaded.describe(F.PC) +
           ", and no interrupt can end it";
  std::string Text =
      "guest fault: " + describe(F.Type) + " at pc " + Loaded.describe(F.PC);
  if (F.Why == Fault::TrapsDisabled)
    Text += ", with traps disabled";
  if (F.Why == Fault::TooWide)
    Text += ", a permi of more than " + std::to_string(Cpu->code().PermiWidth) +
            " registers";
  return Text;
}
