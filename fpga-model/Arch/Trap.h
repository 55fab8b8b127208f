//===- Trap.h - SPARC V8's trap types ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_TRAP_H
#define PERM_ARCH_TRAP_H

#include <cstdint>
#include <string>

namespace perm::model {

/// The value is the tt field of %tbr.
enum class Trap : uint8_t {
  None = 0x00,
  InstructionAccess = 0x01,
  IllegalInstruction = 0x02,
  PrivilegedInstruction = 0x03,
  FpDisabled = 0x04,
  WindowOverflow = 0x05,
  WindowUnderflow = 0x06,
  NotAligned = 0x07,
  FpException = 0x08,
  DataAccess = 0x09,
  TagOverflow = 0x0a,
  CoprocessorDisabled = 0x24,
  DivisionByZero = 0x2a,
  Software = 0x80,
};

constexpr Trap interruptTrap(unsigned Level) { return Trap(0x10 + Level); }
constexpr Trap softwareTrap(uint32_t Number) {
  return Trap(0x80 | (Number & 0x7f));
}
constexpr bool isInterrupt(Trap T) { return unsigned(T) >> 4 == 1; }
constexpr unsigned interruptLevel(Trap T) { return unsigned(T) & 15; }

/// The manual's name and the number, as in "window_overflow (trap 0x05)".
std::string describe(Trap T);

} // namespace perm::model

#endif
