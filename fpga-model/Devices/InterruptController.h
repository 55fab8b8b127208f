//===- InterruptController.h - GRLIB's IRQMP --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEVICES_INTERRUPTCONTROLLER_H
#define PERM_DEVICES_INTERRUPTCONTROLLER_H

#include "llvm/ADT/bit.h"
#include <cstdint>

namespace perm::model {

/// The controller as one processor sees it.
class InterruptController {
public:
  void raise(unsigned Line) { Pending |= 1U << Line; }
  /// Raises a line that no register shows or masks.
  void raiseUnmaskable(unsigned Line) { Unmaskable |= 1U << Line; }

  /// The line with the highest priority, or 0.
  unsigned request() const {
    uint32_t Lines = ((Pending | Forced) & Mask) | Unmaskable;
    if (Lines & HighPriority)
      Lines &= HighPriority;
    return Lines ? llvm::bit_width(Lines) - 1 : 0;
  }

  /// Whether raising \p Line would change anything.
  bool awaits(unsigned Line) const { return (Mask & ~Pending) >> Line & 1; }
  bool awaitsUnmaskable(unsigned Line) const {
    return !(Unmaskable >> Line & 1);
  }

  void acknowledge(unsigned Line) {
    uint32_t Bit = 1U << Line;
    if (Unmaskable & Bit)
      Unmaskable &= ~Bit;
    else if (Forced & Bit)
      Forced &= ~Bit;
    else
      Pending &= ~Bit;
  }

  uint32_t read(uint32_t Offset) const {
    switch (Offset) {
    case LevelReg:
      return HighPriority;
    case PendingReg:
      return Pending;
    case ForceReg:
    case ProcessorForceReg:
      return Forced;
    case MaskReg:
      return Mask;
    default:
      return 0;
    }
  }

  void write(uint32_t Offset, uint32_t Value) {
    uint32_t Lines = Value & 0xfffe;
    switch (Offset) {
    case LevelReg:
      HighPriority = Lines;
      break;
    case PendingReg:
      Pending = Lines;
      break;
    case ForceReg:
      Forced = Lines;
      break;
    case ClearReg:
      Pending &= ~Lines;
      break;
    case MaskReg:
      Mask = Lines;
      break;
    case ProcessorForceReg:
      Forced = (Forced | Lines) & ~(Value >> 16);
      break;
    default:
      break;
    }
  }

private:
  enum : uint32_t {
    LevelReg = 0x00,
    PendingReg = 0x04,
    ForceReg = 0x08,
    ClearReg = 0x0c,
    MaskReg = 0x40,
    ProcessorForceReg = 0x80,
  };

  uint32_t HighPriority = 0, Pending = 0, Forced = 0, Mask = 0, Unmaskable = 0;
};

} // namespace perm::model

#endif
