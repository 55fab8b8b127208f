//===- TimerUnit.h - GRLIB's GPTIMER ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEVICES_TIMERUNIT_H
#define PERM_DEVICES_TIMERUNIT_H

#include "Devices/InterruptController.h"
#include <array>
#include <cstdint>

namespace perm::model {

/// A prescaler that counts cycles, and two timers that count its underflows.
class TimerUnit {
public:
  /// Brings the counters up to cycle \p Now. Call it before read and write.
  void advance(uint64_t Now, InterruptController &Irq);
  /// The next cycle in which a timer may interrupt.
  uint64_t nextEvent() const;
  /// Whether a timer will raise a line that \p Irq awaits.
  bool mayInterrupt(const InterruptController &Irq) const;

  uint32_t read(uint32_t Offset) const;
  void write(uint32_t Offset, uint32_t Value);

private:
  struct Timer {
    uint32_t Counter = 0, Reload = 0, Control = 0;

    /// Returns how often the counter underflowed.
    uint64_t count(uint64_t Ticks);
  };

  /// The next cycle in which \p T may interrupt.
  uint64_t nextEvent(const Timer &T) const;

  uint64_t Cycle = 0;
  uint32_t Scaler = 0, ScalerReload = 0;
  std::array<Timer, 2> Timers;
};

} // namespace perm::model

#endif
