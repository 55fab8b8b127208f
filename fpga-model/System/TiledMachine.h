//===- TiledMachine.h - Tiles of cores, with shared DRAM --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_TILEDMACHINE_H
#define PERM_SYSTEM_TILEDMACHINE_H

#include "Check/Coherence.h"
#include "Check/Lockstep.h"
#include "System/Simulator.h"
#include "Tiles/Scheduler.h"
#include "llvm/Support/MemoryBuffer.h"

namespace perm::model {

/// Each partition of DRAM starts with a copy of the program. Core 0 of tile 0
/// runs it, and the other cores sleep until the guest starts them.
/// TiledMachine.cpp builds and runs the machine, and TiledDiagnosis.cpp says
/// why a run has failed.
class TiledMachine final : public Simulator, private Supervisor {
public:
  static llvm::Expected<std::unique_ptr<Simulator>>
  create(llvm::MemoryBufferRef Image, const SimulatorOptions &Options);

  Stop run(uint64_t Count) override;
  Stop runUntil(uint64_t Cycle) override;
  Stop runCurrent(uint64_t Count, bool Alone) override;
  std::string diagnosis() const override { return Diagnosis; }
  Trap rewindToFault() override;

  bool hasStarted(unsigned Core) const override {
    return Cores[Core].Link->hasStarted();
  }
  std::string coreName(unsigned Core) const override;
  Memory &memory() override { return cache().view(); }
  std::vector<uint8_t> peek(uint32_t Address, uint32_t Length) override;
  void poke(uint32_t Address, llvm::ArrayRef<uint8_t> Data) override;
  void setHeartbeat(std::function<void()> Callback) override {
    Heartbeat = std::move(Callback);
  }
  std::optional<TiledCounts> tiledCounts() const override;

private:
  /// Where a run is to stop.
  struct Goal {
    uint64_t Instructions = UINT64_MAX, Cycle = Bus::Never;
    /// The core whose instructions count, or null for all.
    const TileCore *Counted = nullptr;
  };

  TiledMachine(std::unique_ptr<Memory> Dram, Program Loaded, Host TheHost,
               llvm::MemoryBufferRef Image, const SimulatorOptions &Options);
  llvm::Error addTile(const SimulatorOptions &Options);
  llvm::Error addCore(Tile &Home, const SimulatorOptions &Options);
  llvm::Error addCoherenceChecker();
  Level2 &cache() { return Cores[Current].Link->tile().Cache; }

  Stop takeTurn(TileCore &C, uint64_t End, uint64_t Count);
  Stop advance(Goal G);
  Stop conclude(Stop Why);

  void boot(unsigned TileIndex, unsigned Core, uint32_t PC,
            uint32_t O0) override;
  void fail(Site At, const llvm::Twine &Why, uint32_t Stack) override;
  void noteWaiting(Site At, uint32_t Stack, bool Waits) override;

  void end(Stop Why, std::string Text);
  void endByCore(Stop Why);
  void endInDeadlock();
  std::string describePlace(uint32_t PC) const;
  std::string describeSite(Site At) const;
  std::string describeCallers(unsigned TileIndex, uint32_t Stack);

  std::unique_ptr<llvm::MemoryBuffer> Image;
  Fabric Shared;
  std::vector<std::unique_ptr<Tile>> Tiles;
  /// A port needs one, but in a tile it asks its link.
  BusArbiter NoArbiter{0};
  std::vector<TileCore> Cores;
  Scheduler Turns;
  /// One for each core, or none.
  std::vector<std::unique_ptr<Lockstep>> Checkers;
  std::unique_ptr<CoherenceChecker> Coherence;
  bool HasRun = false;
  std::function<void()> Heartbeat;
  uint64_t NextHeartbeat = 0;

  /// By tile and stack, the core on which a thread began to wait.
  std::map<std::pair<unsigned, uint32_t>, Site> Waiting;
  std::optional<Stop> Outcome;
  bool EndedByTrap = false;
  unsigned EndingCore = 0;
  std::string Diagnosis;
};

} // namespace perm::model

#endif
