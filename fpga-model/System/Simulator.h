//===- Simulator.h - A machine with a program loaded ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_SIMULATOR_H
#define PERM_SYSTEM_SIMULATOR_H

#include "Core/Engine.h"
#include "Core/Pipeline/Options.h"
#include "Host/Host.h"
#include "Report/Profile.h"
#include "System/Program.h"
#include "Tiles/Options.h"
#include "Tiles/Traffic.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace perm::model {

class PipelineObserver;

enum class EngineKind : uint8_t {
  Fast,
  Pipeline,
  Lockstep, ///< The pipeline, checked against the fast engine.
};

struct SimulatorOptions {
  EngineKind Kind = EngineKind::Pipeline;
  unsigned Windows = 8;
  unsigned PermiWidth = InstructionSet::PermiWidth;
  unsigned RamMiB = 128;
  /// Cycles between extra interrupts, or 0 for none.
  uint64_t InterruptEvery = 0;
  /// Whether profile() will be called.
  bool Profiling = false;
  PipelineOptions Timing;
  TileOptions Tiling;
  HostOptions Host;
};

/// What a tiled machine counts beside the sum of its cores.
struct TiledCounts {
  uint64_t Elapsed = 0;
  /// Tile by tile.
  std::vector<Counts> Cores;
  std::vector<Traffic> Tiles;
};

/// A board with one core, or a tiled machine. It reaches the outside only
/// through its HostOptions, and never exits. Cores are numbered tile by tile.
/// One of them is current: the one that is running or has stopped the run,
/// until another is selected.
class Simulator {
public:
  /// Loads the ELF file \p Image, which is not needed afterwards.
  static llvm::Expected<std::unique_ptr<Simulator>>
  create(llvm::MemoryBufferRef Image, const SimulatorOptions &Options);

  virtual ~Simulator() = default;

  /// Completes up to \p Count more instructions, on all cores together.
  virtual Stop run(uint64_t Count = UINT64_MAX) = 0;
  /// Does all that begins before \p Cycle, as Engine::runUntil. A tiled machine
  /// ends the round that it is in.
  virtual Stop runUntil(uint64_t Cycle) = 0;
  /// Completes up to \p Count more instructions on the current core. With
  /// \p Alone the others stand still, unless it sleeps.
  virtual Stop runCurrent(uint64_t Count, bool Alone) { return run(Count); }
  /// Explains a Stop::Fault or a Stop::Mismatch.
  virtual std::string diagnosis() const = 0;
  /// After either, shows the state as of the instruction that faulted. Returns
  /// its trap, if a trap was the cause.
  virtual Trap rewindToFault();

  unsigned coreCount() const { return Engines.size(); }
  Engine &engine(unsigned Core) { return *Engines[Core]; }
  virtual bool hasStarted(unsigned Core) const { return true; }
  /// As in "tile 1 core 2".
  virtual std::string coreName(unsigned Core) const { return "core 0"; }
  unsigned current() const { return Current; }
  void select(unsigned Core) { Current = Core; }
  Engine &engine() { return *Engines[Current]; }
  /// Lets \p O watch each cycle of the current core, which must be a pipeline.
  void observe(PipelineObserver &O);

  /// The current core's RAM. In a tile, only peek and poke reach its data.
  virtual Memory &memory() = 0;
  /// Both need a range that RAM contains, and act as the current core would.
  virtual std::vector<uint8_t> peek(uint32_t Address, uint32_t Length) {
    return memory().read(Address, Length);
  }
  virtual void poke(uint32_t Address, llvm::ArrayRef<uint8_t> Data) {
    memory().write(Address, Data);
  }

  /// Has \p Callback called every few million cycles, unseen by the guest.
  virtual void setHeartbeat(std::function<void()> Callback) = 0;

  Host &host() { return TheHost; }
  const Program &program() const { return Loaded; }
  /// These three are sums over the cores.
  uint64_t instructions() const;
  Counts counts() const;
  Profile profile() const;
  virtual std::optional<TiledCounts> tiledCounts() const {
    return std::nullopt;
  }

protected:
  Simulator(Program Loaded, Host TheHost, const SimulatorOptions &Options)
      : Loaded(std::move(Loaded)), TheHost(std::move(TheHost)),
        IsPipelined(Options.Kind != EngineKind::Fast) {}

  /// Makes the next core, which the caller then owns.
  llvm::Expected<std::unique_ptr<Engine>>
  addEngine(Backplane Board, unsigned Index, const SimulatorOptions &Options);
  static void reset(Engine &Cpu, uint32_t PC, uint32_t O0);
  /// As in "division_by_zero (trap 0x2a) at pc ", \p Place, and the rest.
  std::string describeFault(const Fault &F, const std::string &Place) const;

  Program Loaded;
  Host TheHost;
  std::vector<Engine *> Engines;
  unsigned Current = 0;
  bool IsPipelined;
};

/// Makes \p Ram of \p Size bytes, with the ELF file \p Image in it.
llvm::Expected<Program> loadInto(std::unique_ptr<Memory> &Ram,
                                 llvm::MemoryBufferRef Image, uint32_t Size);

} // namespace perm::model

#endif
