//===- Uart.h - GRLIB's APBUART ---------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEVICES_UART_H
#define PERM_DEVICES_UART_H

#include "Devices/InterruptController.h"
#include "Host/Host.h"

namespace perm::model {

/// Transmits to the guest's stdout and receives from its stdin, both in no
/// time. The receiver takes a byte from the host only when the guest looks for
/// one or has asked for interrupts, so none is ever overrun.
class Uart {
public:
  static constexpr unsigned Line = 3;

  Uart(Host &Console, InterruptController &Irq) : Console(Console), Irq(Irq) {}

  uint32_t read(uint32_t Offset);
  void write(uint32_t Offset, uint32_t Value);

  /// Whether a byte may yet arrive and interrupt.
  bool awaitsInput() const;
  /// Looks for that byte.
  void receive();

private:
  Host &Console;
  InterruptController &Irq;
  uint32_t Control = 0, Scaler = 0;
  uint8_t Received = 0;
  bool HasData = false;
};

} // namespace perm::model

#endif
