//===- PermiTest.cpp - Every word of permi's shape ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Encoding/Permi.h"
#include "Words.h"
#include <algorithm>
#include <gtest/gtest.h>

using namespace perm;
using namespace perm::encoding;

namespace {

using Fields = std::array<uint8_t, 5>;

/// The manual's rule, stated apart from the decoder: the number of operands, or
/// 0 for an illegal word.
unsigned operandCount(const Fields &F) {
  unsigned Count = 1;
  while (Count < 5 && F[Count] != F[Count - 1])
    ++Count;
  for (unsigned I = 0; I < 5; ++I) {
    if (F[I] == 0 || (I >= Count && F[I] != F[Count - 1]))
      return 0;
    for (unsigned J = 0; J < I && I < Count; ++J)
      if (F[I] == F[J])
        return 0;
  }
  return Count >= (F[0] < F[1] ? 2U : 4U) ? Count : 0;
}

/// The register to which \p P sends each register's value.
std::array<uint8_t, 32> flow(const Permi &P) {
  std::array<uint8_t, 32> To = {};
  for (unsigned I = 0; I < P.Size; ++I)
    To[P.Regs[I]] = P.Regs[P.next(I)];
  return To;
}

TEST(Permi, EncodesTheManualsExamples) {
  EXPECT_EQ(encodePermi({Permi::Permi5, 2, {8, 9}}), 0x1404a529U);
  EXPECT_EQ(encodePermi({Permi::Permi5, 3, {8, 9, 10}}), 0x1404a94aU);
  EXPECT_EQ(encodePermi({Permi::Permi5, 5, {27, 16, 1, 13, 24}}), 0x1016e370U);
  EXPECT_EQ(encodePermi({Permi::Permi23, 4, {8, 24, 9, 25}}), 0x1c042739U);
  EXPECT_EQ(encodePermi({Permi::Permi23, 5, {1, 2, 4, 5, 6}}), 0x102090a6U);
}

TEST(Permi, EveryWordDecodesByTheRuleAndEncodesBack) {
  unsigned Legal = 0;
  for (uint32_t Index = 0; Index < ShapeCount; ++Index) {
    Fields F;
    for (unsigned I = 0; I < 5; ++I)
      F[I] = Index >> (20 - 5 * I) & 31;
    uint32_t Word = wordOfShape(Index);
    unsigned Count = operandCount(F);
    std::optional<Permi> P = decodePermi(Word);
    bool Right = P ? P->Size == Count && P->Regs == F &&
                         (P->Op == Permi::Permi5) == (F[0] < F[1]) &&
                         encodePermi(*P) == Word
                   : Count == 0;
    if (!Right)
      FAIL() << "word 0x" << std::hex << Word;
    Legal += P ? 1 : 0;
  }
  EXPECT_EQ(Legal, LegalCount);
}

TEST(Permi, EachFixedBitCounts) {
  for (unsigned Bit : {22, 23, 24, 28, 29, 30, 31}) {
    EXPECT_FALSE(hasPermiShape(0x1404a529U ^ 1U << Bit)) << Bit;
    EXPECT_FALSE(decodePermi(0x1404a529U ^ 1U << Bit)) << Bit;
  }
}

TEST(Permi, ValuesFlowToTheNextOperand) {
  using Flow = std::array<uint8_t, 32>;
  EXPECT_EQ(flow({Permi::Permi5, 3, {1, 2, 3}}), (Flow{0, 2, 3, 1}));
  EXPECT_EQ(flow({Permi::Permi23, 4, {1, 2, 3, 4}}), (Flow{0, 2, 1, 4, 3}));
  EXPECT_EQ(flow({Permi::Permi23, 5, {1, 2, 3, 4, 5}}),
            (Flow{0, 2, 1, 4, 5, 3}));
}

TEST(Permi, EncodingKeepsThePermutationInEveryOperandOrder) {
  for (Permi P : {Permi{Permi::Permi5, 2}, Permi{Permi::Permi5, 3},
                  Permi{Permi::Permi5, 4}, Permi{Permi::Permi5, 5},
                  Permi{Permi::Permi23, 4}, Permi{Permi::Permi23, 5}}) {
    P.Regs = {1, 7, 8, 30, 31};
    do {
      Permi Decoded = decodePermi(encodePermi(P)).value_or(Permi());
      EXPECT_EQ(flow(Decoded), flow(P));
    } while (std::next_permutation(P.Regs.begin(), P.Regs.end()));
  }
}

TEST(Permi, RefusesIllegalOperands) {
  EXPECT_FALSE(isLegal({Permi::Permi5, 1, {1}}));
  EXPECT_FALSE(isLegal({Permi::Permi5, 6, {1, 2, 3, 4, 5}}));
  EXPECT_FALSE(isLegal({Permi::Permi23, 3, {1, 2, 3}}));
  EXPECT_FALSE(isLegal({Permi::Permi5, 2, {1, 0}}));
  EXPECT_FALSE(isLegal({Permi::Permi5, 2, {1, 32}}));
  EXPECT_FALSE(isLegal({Permi::Permi5, 3, {1, 2, 1}}));
}

} // namespace
