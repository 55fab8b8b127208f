//===- Board.h - The machine with one core ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_BOARD_H
#define PERM_SYSTEM_BOARD_H

#include "Check/Lockstep.h"
#include "Devices/Devices.h"
#include "System/Simulator.h"

namespace perm::model {

class Board final : public Simulator {
public:
  static llvm::Expected<std::unique_ptr<Simulator>>
  create(llvm::MemoryBufferRef Image, const SimulatorOptions &Options);

  Stop run(uint64_t Count) override;
  Stop runUntil(uint64_t Cycle) override;
  std::string diagnosis() const override;
  Memory &memory() override { return *Ram; }
  void setHeartbeat(std::function<void()> Callback) override {
    Io.setHeartbeat(std::move(Callback));
  }

private:
  Board(std::unique_ptr<Memory> Ram, Program Loaded, Host TheHost,
        const SimulatorOptions &Options);
  llvm::Error addChecker(llvm::MemoryBufferRef Image,
                         const SimulatorOptions &Options);
  void start();
  Stop conclude(Stop Why, bool IsBetweenInstructions);

  std::unique_ptr<Memory> Ram;
  Devices Io;
  BusArbiter Arbiter;
  std::unique_ptr<Engine> Cpu;
  std::unique_ptr<Lockstep> Checker;
  bool HasRun = false;
};

} // namespace perm::model

#endif
