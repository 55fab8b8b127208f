//===- Devices.h - The devices of the board ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEVICES_DEVICES_H
#define PERM_DEVICES_DEVICES_H

#include "Devices/TimerUnit.h"
#include "Devices/Uart.h"
#include "Host/Host.h"
#include "Memory/Bus.h"
#include "Memory/Memory.h"
#include <functional>

namespace perm::model {

/// APBUART, IRQMP and GPTIMER where QEMU's leon3_generic has them, and the
/// doorbell of the host.
class Devices final : public Bus, private GuestMemory {
public:
  /// \p StormPeriod is the cycles between extra interrupts, or 0 for none.
  Devices(Memory &Ram, Host &TheHost, uint64_t StormPeriod);

  bool read(uint32_t Address, uint64_t Now, uint32_t &Value) override;
  bool write(uint32_t Address, uint64_t Now, uint32_t Value) override;
  void advance(uint64_t Now) override;
  void acknowledge(unsigned Level) override;
  bool mayInterrupt() const override;

  /// Has \p Callback called every few million cycles, unseen by the guest.
  void setHeartbeat(std::function<void()> Callback);

  /// Called whenever the host writes to RAM.
  std::function<void(uint32_t Address, llvm::ArrayRef<uint8_t>)> OnHostWrite;

private:
  llvm::ArrayRef<uint8_t> bytesFrom(uint32_t Address) const override;
  void copyTo(uint32_t Address, llvm::ArrayRef<uint8_t> Data) override;
  void update();

  Memory &Ram;
  Host &TheHost;
  InterruptController Irq;
  TimerUnit Timers;
  Uart Serial{TheHost, Irq};
  /// The devices' own time. An access reaches them some cycles after the core
  /// has made it, so this may be a little ahead of the core's.
  uint64_t Cycle = 0;
  uint64_t NextReception = Never;
  uint64_t StormPeriod;
  uint64_t NextStorm;
  std::function<void()> Heartbeat;
  uint64_t NextHeartbeat = Never;
};

} // namespace perm::model

#endif
