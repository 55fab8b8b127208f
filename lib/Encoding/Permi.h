//===- Permi.h - The encoding of permi5 and permi23 -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   31:28  27:25   24:22  21:20   19:15  14:10  9:5  4:0
//   0001   a[4:2]  000    a[1:0]  b      c      d    e
//
// a < b is a permi5 and a > b a permi23. Unused fields repeat the last operand.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_ENCODING_PERMI_H
#define PERM_ENCODING_PERMI_H

#include "Shuffle/InstructionSet.h"
#include <array>
#include <cstdint>
#include <optional>

namespace perm::encoding {

/// A permi whose operands are hardware register numbers, 1 to 31.
struct Permi {
  enum Kind : uint8_t {
    Permi5,  ///< One cycle of 2 to 5 registers.
    Permi23, ///< Swaps two registers and cycles 2 or 3 others.
  };
  static constexpr unsigned MaxSize = InstructionSet::PermiWidth;

  Kind Op = Permi5;
  uint8_t Size = 0;
  /// The first Size entries are the operands, in flow order.
  std::array<uint8_t, MaxSize> Regs = {};

  /// The index of the operand that receives operand \p I's value.
  constexpr unsigned next(unsigned I) const {
    if (Op == Permi23 && I < 2)
      return 1 - I;
    if (I + 1 < Size)
      return I + 1;
    return Op == Permi23 ? 2 : 0;
  }
};

/// Whether \p Word has permi's opcode, whatever its operands.
constexpr bool hasPermiShape(uint32_t Word) {
  return (Word & 0xf1c00000) == 0x10000000;
}

/// Whether \p P has a legal number of operands, all distinct and none %g0.
bool isLegal(const Permi &P);

/// The same permutation as the legal \p P, with operands in encoding order.
Permi canonicalize(Permi P);

/// The word of the legal \p P, whose operands may come in any rotation.
uint32_t encodePermi(const Permi &P);

/// The permi that \p Word encodes, or nothing if it is not a legal one.
std::optional<Permi> decodePermi(uint32_t Word);

} // namespace perm::encoding

#endif
