//===- RegSet.h - Sets of integer registers ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SUPPORT_REGSET_H
#define PERM_SUPPORT_REGSET_H

#include "llvm/ADT/bit.h"
#include <cstdint>

namespace perm {
inline namespace support {

/// A permi has five bits for each register.
constexpr unsigned NumRegs = 32;

/// Bit N stands for the register whose hardware number is N.
using RegSet = uint32_t;

constexpr RegSet regBit(unsigned Number) { return RegSet(1) << Number; }

constexpr bool contains(RegSet Set, unsigned Number) {
  return Set & regBit(Number);
}

/// The lowest number in \p Set, which is not empty.
inline unsigned first(RegSet Set) { return llvm::countr_zero(Set); }

/// Registers 2k and 2k + 1 form a pair.
constexpr RegSet EvenHalves = 0x55555555;
constexpr RegSet OddHalves = ~EvenHalves;

constexpr bool isOddHalf(unsigned Number) { return Number % 2 != 0; }
constexpr unsigned otherHalf(unsigned Number) { return Number ^ 1; }

/// The other half of each register in \p Set.
constexpr RegSet otherHalves(RegSet Set) {
  return (Set & EvenHalves) << 1 | (Set & OddHalves) >> 1;
}

/// Calls \p Visit with each number in \p Set, in ascending order.
template <typename Visitor> void forEachReg(RegSet Set, Visitor Visit) {
  for (; Set != 0; Set &= Set - 1)
    Visit(first(Set));
}

} // namespace support
} // namespace perm

#endif
