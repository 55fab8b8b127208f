//===- Devices.h - The devices of the board ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_DEVICES_H
#define PERM_SYSTEM_DEVICES_H

#include "Host/Host.h"
#include "System/Bus.h"
#include "System/Memory.h"
#include "System/TimerUnit.h"
#include <functional>

namespace perm {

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
  uint32_t UartControl = 0;
  uint64_t StormPeriod;
  uint64_t NextStorm;
  std::function<void()> Heartbeat;
  uint64_t NextHeartbeat = Never;
};

} // namespace perm

#endif
