//===- Permi.cpp - The encoding of permi5 and permi23 ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Encoding/Permi.h"
#include <algorithm>
#include <cassert>

using namespace perm;
using namespace perm::encoding;

bool encoding::isLegal(const Permi &P) {
  if (P.Size < (P.Op == Permi::Permi5 ? 2 : 4) || P.Size > Permi::MaxSize)
    return false;
  uint32_t Taken = 1; // %g0
  for (unsigned I = 0; I < P.Size; ++I) {
    if (P.Regs[I] > 31 || (Taken >> P.Regs[I] & 1))
      return false;
    Taken |= 1U << P.Regs[I];
  }
  return true;
}

Permi encoding::canonicalize(Permi P) {
  assert(isLegal(P) && "an illegal permi has no encoding");
  auto &R = P.Regs;
  if (P.Op == Permi::Permi23) {
    if (R[0] < R[1])
      std::swap(R[0], R[1]);
    return P;
  }
  // A cycle of distinct numbers rises somewhere, so this ends.
  while (R[0] > R[1])
    std::rotate(R.begin(), R.begin() + 1, R.begin() + P.Size);
  return P;
}

uint32_t encoding::encodePermi(const Permi &P) {
  Permi C = canonicalize(P);
  auto Field = [&](unsigned I) -> uint32_t {
    return C.Regs[std::min(I, C.Size - 1U)];
  };
  return 0x10000000 | (Field(0) >> 2) << 25 | (Field(0) & 3) << 20 |
         Field(1) << 15 | Field(2) << 10 | Field(3) << 5 | Field(4);
}

std::optional<Permi> encoding::decodePermi(uint32_t Word) {
  if (!hasPermiShape(Word))
    return std::nullopt;
  auto Field = [&](unsigned Shift) -> uint8_t { return Word >> Shift & 31; };
  Permi P;
  P.Regs = {static_cast<uint8_t>((Word >> 25 & 7) << 2 | (Word >> 20 & 3)),
            Field(15), Field(10), Field(5), Field(0)};
  P.Op = P.Regs[0] < P.Regs[1] ? Permi::Permi5 : Permi::Permi23;
  P.Size = Permi::MaxSize;
  while (P.Size > 1 && P.Regs[P.Size - 1] == P.Regs[P.Size - 2])
    --P.Size;
  if (!isLegal(P))
    return std::nullopt;
  return P;
}
