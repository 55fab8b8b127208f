//===- Bus.h - What a processor sees of the devices -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_BUS_H
#define PERM_MEMORY_BUS_H

#include <cstdint>
#include <optional>
#include <type_traits>

namespace perm::model {

/// Devices are lazy: they catch up when they are accessed, and when the cycle
/// count reaches nextEvent().
class Bus {
public:
  static constexpr uint64_t Never = UINT64_MAX;

  virtual ~Bus() = default;

  /// Both return false if no device is at \p Address.
  virtual bool read(uint32_t Address, uint64_t Now, uint32_t &Value) = 0;
  virtual bool write(uint32_t Address, uint64_t Now, uint32_t Value) = 0;
  virtual void advance(uint64_t Now) = 0;
  /// Tells the controller that the processor has taken an interrupt.
  virtual void acknowledge(unsigned Level) = 0;
  /// Whether interruptLevel() can still change without the guest's doing.
  virtual bool mayInterrupt() const = 0;
  /// Whether other cores can end this one's power-down.
  virtual bool hasPeers() const { return false; }
  /// For a core that is powered down, after advance: whether it goes on now
  /// without an interrupt.
  virtual bool wakes(uint64_t Now) { return false; }

  /// Device registers are words. A narrower load takes its part of one, a
  /// narrower store repeats its value across one, and a doubleword access
  /// fails.
  template <class T> bool load(uint32_t Address, uint64_t Now, T &Value) {
    uint32_t Word;
    if (sizeof(T) > 4 || !read(Address & ~3U, Now, Word))
      return false;
    Value = T(Word >> (8 * ((4 - sizeof(T) - Address) & 3)));
    return true;
  }
  template <class T> bool store(uint32_t Address, uint64_t Now, T Value) {
    constexpr uint32_t Lanes = UINT32_MAX / uint32_t(T(UINT32_MAX));
    return sizeof(T) <= 4 && write(Address & ~3U, Now, uint32_t(Value) * Lanes);
  }

  uint64_t nextEvent() const { return NextEvent; }
  /// The interrupt that is requested, or 0.
  unsigned interruptLevel() const { return InterruptLevel; }
  /// Set once the guest has asked to exit.
  const std::optional<uint32_t> &exitStatus() const { return ExitStatus; }

protected:
  uint64_t NextEvent = 0;
  unsigned InterruptLevel = 0;
  std::optional<uint32_t> ExitStatus;
};

} // namespace perm::model

#endif
