//===- CoreLink.h - One core's place in its tile ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_CORELINK_H
#define PERM_TILES_CORELINK_H

#include "Core/Engine.h"
#include "Tiles/DmaChannel.h"
#include "Tiles/RangeController.h"
#include "Tiles/Tile.h"

namespace perm::model {

/// CoreLink.cpp has the accesses, CoreRegisters.cpp the registers of
/// Registers.h, and CoreSleep.cpp interrupts and waking.
class CoreLink final : public TileLink, public Bus, private GuestMemory {
public:
  CoreLink(Fabric &Shared, Tile &Home, Host &TheHost, unsigned WaitStates,
           uint64_t StormPeriod);
  /// \p Core has this as its link and as its bus.
  void attach(Engine &Core);

  Tile &tile() const { return Home; }
  Site site(uint32_t PC) const {
    return {PC, uint8_t(Home.Index), uint8_t(Index)};
  }
  bool hasStarted() const { return HasStarted; }
  /// Wakes the core for the first time.
  void start(uint64_t Cycle);
  /// While the core sleeps, the cycle in which it may wake; or Never.
  uint64_t dueAt() const;
  /// After the core's turn: lets what it has left pending go on.
  void catchUp() {
    if (Ranges.isIdle() && Dma.isIdle())
      return;
    uint64_t Now = Cpu->isAsleep() ? Never : Cpu->cycles();
    Ranges.advance(Now);
    Dma.advance(Now);
  }

  void prepare(uint32_t Address, bool ToWrite) override;
  bool load(uint32_t Address, unsigned Size, uint64_t Now,
            uint64_t &Value) override;
  bool store(uint32_t Address, unsigned Size, uint64_t Now,
             uint64_t Value) override;
  uint64_t admit(uint32_t Address, uint64_t Now) override;
  uint64_t bufferEmpty() const override { return BufferEmpty; }
  uint64_t transfer(Transfer Kind, uint32_t Address, unsigned Words,
                    uint64_t Request) override;
  uint32_t loadControl(unsigned Asi, uint32_t Address, uint64_t &Now) override;
  void storeControl(unsigned Asi, uint32_t Address, uint32_t Value, uint32_t PC,
                    uint64_t &Now) override;

  bool read(uint32_t Address, uint64_t Now, uint32_t &Value) override;
  bool write(uint32_t Address, uint64_t Now, uint32_t Value) override;
  void advance(uint64_t Now) override;
  void acknowledge(unsigned Level) override;
  bool mayInterrupt() const override { return true; }
  bool hasPeers() const override { return true; }
  bool wakes(uint64_t Now) override;

private:
  llvm::ArrayRef<uint8_t> bytesFrom(uint32_t Address) const override;
  void copyTo(uint32_t Address, llvm::ArrayRef<uint8_t> Data) override;

  uint64_t transferOutsideRam(Transfer Kind, uint32_t Address, unsigned Words,
                              uint64_t Request);
  void afterDeviceAccess(uint64_t Now);

  void operateOnCaches(uint32_t Address, uint32_t Value, uint32_t PC,
                       uint64_t &Now);
  uint64_t operateOnLine(const RangeController::Range &R, uint64_t Start);
  uint64_t accessAdapter(uint64_t Now);
  uint32_t receive(uint64_t Now);
  void command(uint32_t Register, uint32_t Value, Site At, uint64_t &Now);
  bool checkCore(unsigned TileIndex, unsigned CoreIndex, Site At);
  void startCore(unsigned TileIndex, unsigned CoreIndex, Site At, uint64_t Now);
  void send(Tile &To, Site At, uint64_t Now);
  void startCopy(uint32_t Length, Site At, uint64_t &Now);

  void wakeAt(uint64_t Cycle);
  /// The message that is to wake this core, or null.
  Message *awaitedMessage() const;
  uint64_t nextSignal() const;

  Fabric &Shared;
  Tile &Home;
  Host &TheHost;
  Engine *Cpu = nullptr;
  const unsigned Index, WordCycles, LineShift;
  uint64_t BufferEmpty = 0;
  RangeController Ranges;
  DmaChannel Dma;
  std::array<uint32_t, 4> Operands = {};

  bool HasStarted = false;
  uint64_t WakeAt = Never, AlarmAt = Never;
  const uint64_t StormPeriod;
  uint64_t NextStorm;
  bool StormIsPending = false;
};

} // namespace perm::model

#endif
