//===- InstructionSet.h - What one instruction can permute ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One instruction permutes any K registers or fewer, where K is the width.
// Width five is permi5 with permi23. The cost of a permutation follows from K
// alone:
//
//  - Call two instructions linked if they share a register. A linked run of t
//    instructions names at most t (K - 1) + 1 registers, and no value leaves
//    it. So any code divides the cycles into groups, and spends at least
//    ceil((n - 1) / (K - 1)) instructions on a group of n registers.
//  - That many are enough. Fill each instruction with the group's cycles in any
//    order. Where one does not fit, the instruction shortens it, and the two
//    parts share one register.
//
// A group is full if it leaves no operand spare: n = 1 modulo K - 1. Joining
// any other group to a second one costs nothing. So if N registers have at most
// p disjoint full groups, they take ceil((N - p) / (K - 1)) instructions.

#ifndef PERM_SHUFFLE_INSTRUCTIONSET_H
#define PERM_SHUFFLE_INSTRUCTIONSET_H

#include "llvm/Support/Error.h"

namespace perm {

class InstructionSet {
public:
  static constexpr unsigned MinWidth = 2;
  static constexpr unsigned PermiWidth = 5;
  static constexpr unsigned MaxWidth = 32;

  /// permi5 and permi23.
  constexpr InstructionSet() = default;

  /// Fails unless \p Width is from MinWidth to MaxWidth.
  static llvm::Expected<InstructionSet> ofWidth(int64_t Width) {
    if (Width < MinWidth || Width > MaxWidth)
      return llvm::createStringError(
          "the width must be from " + llvm::Twine(MinWidth) + " to " +
          llvm::Twine(MaxWidth) + ", not " + llvm::Twine(Width));
    return InstructionSet(Width);
  }

  /// The most registers that one instruction names.
  constexpr unsigned width() const { return Width; }
  constexpr bool isPermi() const { return Width == PermiWidth; }

  /// The registers by which one instruction can shorten a cycle.
  constexpr unsigned stride() const { return Width - 1; }

  /// Whether cycles with so many registers in all are a full group.
  constexpr bool isFull(unsigned Registers) const {
    return Registers % stride() == 1 % stride();
  }

  /// The instructions for cycles of so many registers in all, among which there
  /// are \p FullGroups disjoint full groups.
  constexpr unsigned cost(unsigned Registers, unsigned FullGroups) const {
    return (Registers - FullGroups + stride() - 1) / stride();
  }

private:
  constexpr explicit InstructionSet(unsigned Width) : Width(Width) {}

  unsigned Width = PermiWidth;
};

} // namespace perm

#endif
