//===- Simulator.cpp - A board with a program loaded ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Simulator.h"
#include "Check/Lockstep.h"
#include "Host/Protocol.h"

using namespace llvm;
using namespace perm;

static Error validate(const SimulatorOptions &Options) {
  if (Options.Windows < MinWindows || Options.Windows > MaxWindows)
    return createStringError("the number of windows must be from 2 to 32");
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
                     std::unique_ptr<Memory> ReferenceRam,
                     const SimulatorOptions &Options)
    : Ram(std::move(Ram)), Loaded(std::move(Loaded)),
      TheHost(std::move(TheHost)),
      Io(*this->Ram, this->TheHost, Options.InterruptEvery),
      IsPipelined(Options.Kind != EngineKind::Fast) {
  if (ReferenceRam) {
    Checker = std::make_unique<Lockstep>(std::move(ReferenceRam), this->Loaded,
                                         Io, Options.Windows);
    reset(Checker->reference(), this->Loaded.entry());
  }
  if (IsPipelined) {
    auto P = std::make_unique<Pipeline>(*this->Ram,
                                        Checker ? Checker->recordingBus() : Io,
                                        Options.Windows, Options.Timing);
    if (Checker)
      Checker->attach(*P);
    Cpu = std::move(P);
  } else {
    Cpu = std::make_unique<FastEngine>(*this->Ram, Io, Options.Windows);
  }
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

Expected<std::unique_ptr<Simulator>>
Simulator::create(MemoryBufferRef Image, const SimulatorOptions &Options) {
  if (Error E = validate(Options))
    return E;
  std::unique_ptr<Memory> Ram, ReferenceRam;
  Expected<Program> Loaded = loadInto(Ram, Image, Options.RamMiB);
  if (!Loaded)
    return Loaded.takeError();
  if (Options.Kind == EngineKind::Lockstep)
    if (Error E = loadInto(ReferenceRam, Image, Options.RamMiB).takeError())
      return E;
  Expected<Host> TheHost = Host::create(Options.Host);
  if (!TheHost)
    return TheHost.takeError();
  return std::unique_ptr<Simulator>(
      new Simulator(std::move(Ram), std::move(*Loaded), std::move(*TheHost),
                    std::move(ReferenceRam), Options));
}

void Simulator::observe(PipelineObserver &O) {
  assert(IsPipelined && "the fast engine has no cycles to watch");
  static_cast<Pipeline &>(*Cpu).observeCycles(O);
}

Stop Simulator::run(uint64_t Count) {
  Stop Why = Cpu->run(Count);
  if (Checker && Why != Stop::Mismatch)
    Checker->compareState();
  return Cpu->mismatch().empty() ? Why : Stop::Mismatch;
}

std::string Simulator::diagnosis() const {
  if (!Cpu->mismatch().empty())
    return Cpu->mismatch();
  const Fault &F = Cpu->fault();
  std::string Text =
      "guest fault: " + describe(F.Type) + " at pc " + Loaded.describe(F.PC);
  if (F.Why == Fault::TrapsDisabled)
    Text += ", with traps disabled";
  return Text;
}
