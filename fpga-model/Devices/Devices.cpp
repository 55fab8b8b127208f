//===- Devices.cpp - The devices of the board -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Devices/Devices.h"
#include "Host/Protocol.h"

using namespace llvm;
using namespace perm::model;

namespace {

enum : uint32_t {
  UartBase = 0x80000100,
  IrqBase = 0x80000200,
  TimerBase = 0x80000300,
  OffsetMask = 0xff,
};
/// The cycles from one look for an interrupting byte of input to the next.
constexpr uint64_t ReceptionPeriod = 1024;
constexpr uint64_t HeartbeatPeriod = 1 << 22;

} // namespace

Devices::Devices(Memory &Ram, Host &TheHost, uint64_t StormPeriod)
    : Ram(Ram), TheHost(TheHost), StormPeriod(StormPeriod),
      NextStorm(StormPeriod ? StormPeriod : Never) {
  update();
}

void Devices::setHeartbeat(std::function<void()> Callback) {
  Heartbeat = std::move(Callback);
  NextHeartbeat = HeartbeatPeriod;
  update();
}

void Devices::update() {
  InterruptLevel = Irq.request();
  ExitStatus = TheHost.exitStatus();
  NextReception = Serial.awaitsInput()
                      ? std::min(NextReception, Cycle + ReceptionPeriod)
                      : Never;
  NextEvent =
      std::min({Timers.nextEvent(), NextStorm, NextReception, NextHeartbeat});
}

void Devices::advance(uint64_t Now) {
  Now = Cycle = std::max(Now, Cycle);
  Timers.advance(Now, Irq);
  if (Now >= NextReception) {
    NextReception = Never;
    Serial.receive();
  }
  if (Now >= NextStorm) {
    Irq.raiseUnmaskable(PERM_STORM_INTERRUPT);
    NextStorm = Now - Now % StormPeriod + StormPeriod;
  }
  if (Now >= NextHeartbeat) {
    NextHeartbeat = Now + HeartbeatPeriod;
    Heartbeat();
  }
  update();
}

void Devices::acknowledge(unsigned Level) {
  Irq.acknowledge(Level);
  update();
}

bool Devices::mayInterrupt() const {
  return Timers.mayInterrupt(Irq) ||
         (Serial.awaitsInput() && Irq.awaits(Uart::Line)) ||
         (StormPeriod && Irq.awaitsUnmaskable(PERM_STORM_INTERRUPT));
}

bool Devices::read(uint32_t Address, uint64_t Now, uint32_t &Value) {
  advance(Now);
  uint32_t Offset = Address & OffsetMask;
  switch (Address - Offset) {
  case UartBase:
    Value = Serial.read(Offset);
    update();
    return true;
  case IrqBase:
    Value = Irq.read(Offset);
    return true;
  case TimerBase:
    Value = Timers.read(Offset);
    return true;
  default:
    return false;
  }
}

bool Devices::write(uint32_t Address, uint64_t Now, uint32_t Value) {
  if (Address == PERM_HOST_DOORBELL) {
    bool Served = TheHost.serve(*this, Value);
    update();
    return Served;
  }
  advance(Now);
  uint32_t Offset = Address & OffsetMask;
  switch (Address - Offset) {
  case UartBase:
    Serial.write(Offset, Value);
    break;
  case IrqBase:
    Irq.write(Offset, Value);
    break;
  case TimerBase:
    Timers.write(Offset, Value);
    break;
  default:
    return false;
  }
  update();
  return true;
}

ArrayRef<uint8_t> Devices::bytesFrom(uint32_t Address) const {
  if (!Ram.contains(Address))
    return {};
  return Ram.read(Address, RamBase + Ram.size() - Address);
}

void Devices::copyTo(uint32_t Address, ArrayRef<uint8_t> Data) {
  Ram.write(Address, Data);
  if (OnHostWrite)
    OnHostWrite(Address, Data);
}
