//===- TimerUnit.cpp - GRLIB's GPTIMER ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Devices/TimerUnit.h"
#include "Memory/Bus.h"
#include <algorithm>

using namespace perm::model;

namespace {

enum : uint32_t { ScalerReg = 0, ScalerReloadReg = 4, ConfigurationReg = 8 };
enum : uint32_t { CounterReg = 0, ReloadReg = 4, ControlReg = 8, Stride = 16 };
enum : uint32_t {
  Enable = 1,
  Restart = 2,
  Load = 4,
  InterruptEnable = 8,
  InterruptPending = 16,
  Chain = 32,
};
constexpr unsigned FirstLine = 6;
constexpr uint32_t SeparateLines = 0x100;

/// Counts down by \p Ticks, going from 0 to \p Reload. Returns how often.
uint64_t countDown(uint32_t &Counter, uint32_t Reload, uint64_t Ticks) {
  if (Ticks <= Counter) {
    Counter -= Ticks;
    return 0;
  }
  uint64_t Beyond = Ticks - Counter - 1, Period = uint64_t(Reload) + 1;
  Counter = Reload - Beyond % Period;
  return 1 + Beyond / Period;
}

} // namespace

uint64_t TimerUnit::Timer::count(uint64_t Ticks) {
  if (!(Control & Enable))
    return 0;
  uint64_t Underflows = countDown(Counter, Reload, Ticks);
  if (!Underflows || (Control & Restart))
    return Underflows;
  Counter = UINT32_MAX;
  Control &= ~Enable;
  return 1;
}

void TimerUnit::advance(uint64_t Now, InterruptController &Irq) {
  uint64_t Ticks = countDown(Scaler, ScalerReload, Now - Cycle);
  Cycle = Now;
  uint64_t Underflows = 0;
  unsigned Line = FirstLine;
  for (Timer &T : Timers) {
    Underflows = T.count(T.Control & Chain ? Underflows : Ticks);
    if (Underflows && (T.Control & InterruptEnable)) {
      T.Control |= InterruptPending;
      Irq.raise(Line);
    }
    ++Line;
  }
}

uint64_t TimerUnit::nextEvent(const Timer &T) const {
  // A chained timer can only underflow together with the first one.
  const Timer &Source = T.Control & Chain ? Timers[0] : T;
  if (!(T.Control & Enable) || !(T.Control & InterruptEnable) ||
      (Source.Control & (Enable | Chain)) != Enable)
    return Bus::Never;
  return Cycle + Scaler + 1 + uint64_t(Source.Counter) * (ScalerReload + 1);
}

uint64_t TimerUnit::nextEvent() const {
  return std::min(nextEvent(Timers[0]), nextEvent(Timers[1]));
}

bool TimerUnit::mayInterrupt(const InterruptController &Irq) const {
  for (unsigned K = 0; K < Timers.size(); ++K)
    if (nextEvent(Timers[K]) != Bus::Never && Irq.awaits(FirstLine + K))
      return true;
  return false;
}

uint32_t TimerUnit::read(uint32_t Offset) const {
  if (Offset == ScalerReg)
    return Scaler;
  if (Offset == ScalerReloadReg)
    return ScalerReload;
  if (Offset == ConfigurationReg)
    return SeparateLines | FirstLine << 3 | Timers.size();
  unsigned Index = Offset / Stride - 1;
  if (Index >= Timers.size())
    return 0;
  const Timer &T = Timers[Index];
  const uint32_t Registers[] = {T.Counter, T.Reload, T.Control, 0};
  return Registers[Offset % Stride / 4];
}

void TimerUnit::write(uint32_t Offset, uint32_t Value) {
  // A write of the reload value loads the scaler too.
  if (Offset == ScalerReg || Offset == ScalerReloadReg)
    Scaler = Value & 0xffff;
  if (Offset == ScalerReloadReg)
    ScalerReload = Value & 0xffff;
  unsigned Index = Offset / Stride - 1;
  if (Index >= Timers.size())
    return;
  Timer &T = Timers[Index];
  if (Offset % Stride == CounterReg)
    T.Counter = Value;
  if (Offset % Stride == ReloadReg)
    T.Reload = Value;
  if (Offset % Stride == ControlReg) {
    // Writing a one clears the pending bit.
    T.Control = (Value & (Enable | Restart | InterruptEnable | Chain)) |
                (T.Control & ~Value & InterruptPending);
    if (Value & Load)
      T.Counter = T.Reload;
  }
}
