//===- Simulator.cpp - What both kinds of machine share -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/Simulator.h"
#include "Core/Fast/FastEngine.h"
#include "Core/Pipeline/Pipeline.h"
#include "System/Board.h"
#include "System/TiledMachine.h"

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
  if (Error E = Options.Timing.validate())
    return E;
  return Options.Tiling.isTiled()
             ? Options.Tiling.validate(Options.Timing, Options.RamMiB)
             : Error::success();
}

Expected<std::unique_ptr<Simulator>>
Simulator::create(MemoryBufferRef Image, const SimulatorOptions &Options) {
  if (Error E = validate(Options))
    return E;
  return Options.Tiling.isTiled() ? TiledMachine::create(Image, Options)
                                  : Board::create(Image, Options);
}

Expected<Program> perm::model::loadInto(std::unique_ptr<Memory> &Ram,
                                        MemoryBufferRef Image, uint32_t Size) {
  if (Error E = Memory::create(Size).moveInto(Ram))
    return E;
  Expected<Program> Loaded = Program::load(Image.getBuffer(), *Ram);
  if (!Loaded)
    return createFileError(Image.getBufferIdentifier(), Loaded.takeError());
  return Loaded;
}

Expected<std::unique_ptr<Engine>>
Simulator::addEngine(Backplane Board, unsigned Index,
                     const SimulatorOptions &Options) {
  Expected<ZeroPages> CodePages = CodeCache::reserve(Board.Ram.size());
  if (!CodePages)
    return CodePages.takeError();
  CoreParts Parts{Board, std::move(*CodePages), Options.Windows, Index,
                  Options.PermiWidth};
  std::unique_ptr<Engine> Cpu;
  if (IsPipelined)
    Cpu = std::make_unique<Pipeline>(std::move(Parts), Options.Timing);
  else
    Cpu = std::make_unique<FastEngine>(std::move(Parts), Options.Timing);
  if (Options.Profiling)
    Cpu->events().itemize(Board.Ram.size());
  Engines.push_back(Cpu.get());
  return Cpu;
}

void Simulator::reset(Engine &Cpu, uint32_t PC, uint32_t O0) {
  Cpu.state().PC = PC;
  Cpu.state().NPC = PC + 4;
  Cpu.setReg(RegO0, O0);
}

void Simulator::observe(PipelineObserver &O) {
  assert(IsPipelined && "the fast engine has no cycles to watch");
  static_cast<Pipeline &>(engine()).observeCycles(O);
}

Trap Simulator::rewindToFault() {
  if (!engine().mismatch().empty())
    return Trap::None;
  engine().rewindToFault();
  return engine().fault().Type;
}

std::string Simulator::describeFault(const Fault &F,
                                     const std::string &Place) const {
  if (F.Why == Fault::NeverWakes)
    return "power-down at pc " + Place + ", and no interrupt can end it";
  std::string Text = describe(F.Type) + " at pc " + Place;
  if (F.Why == Fault::TrapsDisabled)
    Text += ", with traps disabled";
  if (F.Why == Fault::TooWide)
    Text += ", a permi of more than " +
            std::to_string(Engines[Current]->code().PermiWidth) + " registers";
  return Text;
}

uint64_t Simulator::instructions() const {
  uint64_t Sum = 0;
  for (const Engine *Cpu : Engines)
    Sum += Cpu->instructions();
  return Sum;
}

Counts Simulator::counts() const {
  Counts Sum;
  for (const Engine *Cpu : Engines)
    Sum.add(countAll(Cpu->code(), Cpu->events()));
  return Sum;
}

Profile Simulator::profile() const {
  Profile Sum(Loaded, Engines[0]->code(), Engines[0]->events());
  for (const Engine *Cpu : drop_begin(Engines))
    Sum.add({Loaded, Cpu->code(), Cpu->events()});
  return Sum;
}
