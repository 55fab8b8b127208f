//===- Simulator.h - A board with a program loaded --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_SIMULATOR_H
#define PERM_SYSTEM_SIMULATOR_H

#include "Core/Engine.h"
#include "Core/Pipeline/Options.h"
#include "Devices/Devices.h"
#include "Report/Profile.h"
#include "System/Program.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace perm::model {

class Lockstep;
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
  HostOptions Host;
};

/// Reaches the outside only through its HostOptions, and never exits.
class Simulator {
public:
  /// Loads the ELF file \p Image, which is not needed afterwards.
  static llvm::Expected<std::unique_ptr<Simulator>>
  create(llvm::MemoryBufferRef Image, const SimulatorOptions &Options);

  ~Simulator();

  /// Lets \p O watch each cycle. The engine must not be the fast one.
  void observe(PipelineObserver &O);

  /// Completes up to \p Count more instructions.
  Stop run(uint64_t Count = UINT64_MAX);
  /// Does all that begins before \p Cycle, as Engine::runUntil.
  Stop runUntil(uint64_t Cycle);
  /// Explains a Stop::Fault or a Stop::Mismatch.
  std::string diagnosis() const;

  Engine &engine() { return *Cpu; }
  Memory &memory() { return *Ram; }
  Host &host() { return TheHost; }
  Devices &devices() { return Io; }
  const Program &program() const { return Loaded; }
  Counts counts() const { return countAll(Cpu->code(), Cpu->events()); }
  Profile profile() const { return {Loaded, Cpu->code(), Cpu->events()}; }

private:
  Simulator(std::unique_ptr<Memory> Ram, Program Loaded, Host TheHost,
            ZeroPages CodePages, const SimulatorOptions &Options);
  llvm::Error addChecker(llvm::MemoryBufferRef Image,
                         const SimulatorOptions &Options);
  void start();
  Stop conclude(Stop Why, bool IsBetweenInstructions);

  std::unique_ptr<Memory> Ram;
  Program Loaded;
  Host TheHost;
  Devices Io;
  BusArbiter Arbiter;
  std::unique_ptr<Engine> Cpu;
  std::unique_ptr<Lockstep> Checker;
  bool IsPipelined;
  bool HasStarted = false;
};

} // namespace perm::model

#endif
