//===- Uart.cpp - GRLIB's APBUART -----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Devices/Uart.h"

using namespace perm::model;

namespace {
enum : uint32_t { DataReg = 0, StatusReg = 4, ControlReg = 8, ScalerReg = 12 };
enum : uint32_t { DataReady = 1, TransmitterEmpty = 6 };
enum : uint32_t {
  ReceiverEnable = 1,
  ReceiverInterrupt = 4,
  TransmitterInterrupt = 8,
};
} // namespace

bool Uart::awaitsInput() const {
  return (Control & ReceiverEnable) && (Control & ReceiverInterrupt) &&
         !HasData && !Console.hasInputEnded();
}

void Uart::receive() {
  if (HasData || !(Control & ReceiverEnable))
    return;
  std::optional<uint8_t> Byte = Console.pollConsole();
  if (!Byte)
    return;
  Received = *Byte;
  HasData = true;
  if (Control & ReceiverInterrupt)
    Irq.raise(Line);
}

uint32_t Uart::read(uint32_t Offset) {
  switch (Offset) {
  case DataReg:
    receive();
    HasData = false;
    return Received;
  case StatusReg:
    receive();
    return TransmitterEmpty | (HasData ? DataReady : 0U);
  case ControlReg:
    return Control;
  case ScalerReg:
    return Scaler;
  default:
    return 0;
  }
}

void Uart::write(uint32_t Offset, uint32_t Value) {
  if (Offset == DataReg) {
    Console.putConsole(char(Value));
    if (Control & TransmitterInterrupt)
      Irq.raise(Line);
  }
  if (Offset == ControlReg)
    Control = Value;
  if (Offset == ScalerReg)
    Scaler = Value & 0xfff;
}
