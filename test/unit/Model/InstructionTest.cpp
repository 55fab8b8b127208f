//===- InstructionTest.cpp - Instructions against known answers -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The engines share their semantics, so lockstep cannot judge those. The
// integer answers here follow the SPARC V8 manual, and the floating-point ones
// come from LLVM's software arithmetic.
//
//===----------------------------------------------------------------------===//

#include "Arch/Fpu.h"
#include "Guest.h"
#include "llvm/ADT/APFloat.h"
#include "gmock/gmock.h"
#include <cmath>
#include <random>

using namespace perm::model;
using namespace perm::model::test;
using llvm::APFloat;
using testing::ElementsAre;

namespace {

class Instructions : public testing::TestWithParam<EngineKind> {
protected:
  SimulatorOptions Options = optionsFor(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Engines, Instructions,
                         testing::Values(EngineKind::Fast,
                                         EngineKind::Lockstep));

constexpr uint32_t Min = 0x80000000, Max = 0x7fffffff, Ones = ~0U;
constexpr uint32_t N = 8, Z = 4, V = 2, C = 1;

Code setIcc(uint32_t Icc) {
  return set(SupervisorPsr | Icc << 20, L0) + Code{reg(WRPSR, L0, G0, G0)};
}

TEST_P(Instructions, Arithmetic) {
  const struct {
    Mnemonic M;
    uint32_t A, B, Icc, Y, Result, NewIcc, NewY;
  } Cases[] = {
      {ADD, Max, 1, Z, 0, Min, Z, 0},
      {ADDCC, Max, 1, 0, 0, Min, N | V, 0},
      {ADDCC, Min, Min, 0, 0, 0, Z | V | C, 0},
      {ADDX, 1, 2, C, 0, 4, C, 0},
      {ADDXCC, Ones, 0, C, 0, 0, Z | C, 0},
      {SUBCC, 1, 2, 0, 0, Ones, N | C, 0},
      {SUBCC, Min, 1, 0, 0, Max, V, 0},
      {SUBX, 5, 2, C, 0, 2, C, 0},
      {SUBXCC, 5, 5, C, 0, Ones, N | C, 0},
      {SUBXCC, 0, Ones, C, 0, 0, Z | C, 0},
      {TADDCC, 4, 1, 0, 0, 5, V, 0},
      {TSUBCC, 8, 4, V, 0, 4, 0, 0},
      {TSUBCCTV, 4, 8, 0, 0, ~3U, N | C, 0},
      {AND, 12, 10, 0, 0, 8, 0, 0},
      {ANDNCC, 12, 12, V | C, 0, 0, Z, 0},
      {OR, 12, 10, 0, 0, 14, 0, 0},
      {ORNCC, 0, Max, 0, 0, Min, N, 0},
      {XORCC, 12, 10, N, 0, 6, 0, 0},
      {XNOR, 12, 10, 0, 0, ~6U, 0, 0},
      {SLL, 3, 63, 0, 0, Min, 0, 0},
      {SRL, Min, 31, 0, 0, 1, 0, 0},
      {SRA, Min, 31, 0, 0, Ones, 0, 0},
      {UMUL, Ones, Ones, 0, 0, 1, 0, ~1U},
      {SMULCC, Ones, 2, V | C, 0, ~1U, N, Ones},
      {MULSCC, 5, 16, N, 3, Min + 18, N, Min + 1},
      {MULSCC, 4, 16, N | V, 2, 2, 0, 1},
      {UDIV, 0, 2, 0, 1, Min, 0, 1},
      {UDIVCC, 0, 1, 0, 1, Ones, N | V, 1},
      {SDIV, -7U, 2, 0, Ones, -3U, 0, Ones},
      {SDIVCC, Min, Ones, 0, Ones, Max, V, Ones},
      {SDIVCC, 0, Ones, 0, Min, Max, V, Min},
      {SDIVCC, 0, 1, 0, Min, Min, N | V, Min},
  };
  for (const auto &T : Cases) {
    SCOPED_TRACE(&T - Cases);
    Guest G(set(T.A, O0) + set(T.B, O1) + set(T.Y, O2) + setIcc(T.Icc) +
                Code{reg(WRY, O2, G0, G0), reg(T.M, O0, O1, O3)},
            Options);
    ASSERT_TRUE(G.finishes());
    EXPECT_EQ(G[O3], T.Result);
    EXPECT_EQ(G.state().psr() >> 20 & 15, T.NewIcc);
    EXPECT_EQ(G.state().Y, T.NewY);
  }
}

TEST_P(Instructions, BranchesCompareAsTheirNamesSay) {
  for (uint32_t A : {0U, 1U, Min, Ones})
    for (uint32_t B : {0U, 1U, Max}) {
      int64_t Difference = int64_t(int32_t(A)) - int32_t(B);
      const bool Holds[] = {
          false,  A == B, Difference <= 0,    Difference < 0,
          A <= B, A < B,  int32_t(A - B) < 0, Difference != int32_t(A - B)};
      Code Body = set(A, O0) + set(B, O1) + set(0, O2);
      uint32_t Expected = 0;
      for (unsigned Cond = 0; Cond < 16; ++Cond) {
        Body = Body + Code{reg(SUBCC, O0, O1, G0), branch(Cond, 3),
                           imm(SLL, O2, 1, O2), imm(OR, O2, 1, O2)};
        Expected = Expected << 1 | (Holds[Cond % 8] == (Cond >= 8));
      }
      Guest G(Body, Options);
      ASSERT_TRUE(G.finishes());
      EXPECT_EQ(G[O2], Expected) << A << " and " << B;
    }
}

TEST_P(Instructions, MemoryIsBigEndian) {
  Guest G(set(0x8182f3f4, O0) + Code{imm(ST, G7, 0, O0), imm(LDUB, G7, 0, L0),
                                     imm(LDSB, G7, 1, L1), imm(LDUH, G7, 2, L2),
                                     imm(LDSH, G7, 0, L3), imm(STB, G7, 5, O0),
                                     imm(STH, G7, 6, O0), imm(LDD, G7, 0, L4),
                                     imm(LDD, G7, 0, G0),
                                     reg(LDA, G7, G0, L6) | 0x0b << 5},
          Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_THAT(
      (Code{G[L0], G[L1], G[L2], G[L3], G[L4], G[L5], G[L6], G[G0], G[G1]}),
      ElementsAre(0x81, 0xffffff82, 0xf3f4, 0xffff8182, 0x8182f3f4, 0x00f4f3f4,
                  0x8182f3f4, 0, 0x00f4f3f4));
}

TEST_P(Instructions, Atomics) {
  Guest G({imm(LDSTUB, G7, 0, O0), imm(SWAP, G7, 0, O1),
           reg(CASA, G7, G0, O2) | 10 << 5, reg(CASA, G7, O2, O3) | 10 << 5},
          Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_THAT(
      (Code{G[O0], G[O1], G[O2], G[O3], G.word(DataAddress)}),
      ElementsAre(0, 0xff000000, initial(O1), initial(O1), initial(O3)));
}

TEST_P(Instructions, OnlyFiveBitsOfAnAsiCountAndUnlistedSpacesAreMemory) {
  for (unsigned Asi :
       {0x00, 0x01, 0x07, 0x0b, 0x1c, 0x1f, 0x80, 0x8a, 0x19, 0x39}) {
    Guest G({reg(STA, G7, G0, O0) | Asi << 5, reg(CASA, G7, O0, O1) | Asi << 5,
             reg(LDA, G7, G0, O2) | Asi << 5},
            Options);
    ASSERT_TRUE(G.finishes());
    bool IsMemory = Asi % 32 != 0x19;
    EXPECT_EQ(G[O1], IsMemory ? initial(O0) : 0) << Asi;
    EXPECT_EQ(G[O2], IsMemory ? initial(O1) : 0) << Asi;
  }
}

TEST_P(Instructions, PermisMoveEachValueToTheNextOperand) {
  Guest G(setIcc(N | C) +
              Code{permi5({I3, L1, G1, O5, I0}), permi23({G2, G3, O0, O1, O2})},
          Options);
  ASSERT_TRUE(G.finishes());
  for (auto [From, To] : {std::pair(I3, L1),
                          {L1, G1},
                          {G1, O5},
                          {O5, I0},
                          {I0, I3},
                          {G2, G3},
                          {G3, G2},
                          {O0, O1},
                          {O1, O2},
                          {O2, O0}})
    EXPECT_EQ(G[To], initial(From));
  EXPECT_EQ(G.state().psr() >> 20 & 15, N | C);
}

TEST_P(Instructions, Asr17AndWimFollowTheWindowCount) {
  Options.Windows = 5;
  Guest G(
      {reg(RDY, 17, G0, O0), imm(WRWIM, G0, -2, G0), reg(RDWIM, G0, G0, O1)},
      Options);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[O0] & 31, 4U);
  EXPECT_EQ(G[O1], 0x1eU);
}

TEST_P(Instructions, AJumpOutOfRamTrapsAfterItsDelaySlot) {
  // The handler sends the trap back to the end of the body.
  Guest G({imm(JMPL, G0, 0, G0), imm(OR, G0, 5, O0)}, Options,
          {imm(ST, G7, 0, L1), imm(ADD, G6, 8, L2), reg(RDTBR, G0, G0, G1)});
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[O0], 5U);
  EXPECT_EQ(G[G1], RamBase + 0x10);
}

TEST_P(Instructions, OnlyCompletedInstructionsAreCounted) {
  Guest Empty({}, Options);
  Guest G({reg(OR, G0, O0, O1), reg(OR, G0, G0, O1), imm(OR, G0, 1, O1),
           reg(OR, G0, O0, G0), branch(Always, 2, true), reg(OR, G0, O0, O1),
           Nop},
          Options);
  ASSERT_TRUE(Empty.finishes());
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G->counts().Instructions - Empty->counts().Instructions, 6U);
  EXPECT_EQ(G->counts().Nops - Empty->counts().Nops, 1U);
  EXPECT_EQ(G->counts().Moves, 1U);
}

struct FpResult {
  uint64_t Bits;
  uint32_t Raised;
  Trap Type;
};

/// Operands and result are pairs; a single is the high half of one.
FpResult compute(Opf F, uint64_t A, uint64_t B, uint32_t Fsr = 0) {
  State S(8);
  S.FSR = Fsr;
  S.setFpPair(0, A);
  S.setFpPair(2, B);
  Instruction I = decode(fpop(F, 0, 2, 4), 0);
  Trap T = FpOpInfos[I.Imm].Execute(S, I);
  bool Compares = FpOpInfos[I.Imm].Timing == FpTiming::Compare;
  return {Compares ? S.FSR >> fsr::FccShift & 3 : S.fpPair(4),
          S.FSR & fsr::CurrentMask, T};
}

uint64_t pairOf(const APFloat &X) {
  llvm::APInt Bits = X.bitcastToAPInt();
  return Bits.getZExtValue() << (64 - Bits.getBitWidth());
}
uint64_t pairOf(double X) { return pairOf(APFloat(X)); }
uint64_t pairOf(float X) { return pairOf(APFloat(X)); }

/// Favours the ends of the range, and short significands, which stay exact.
APFloat randomNumber(std::mt19937_64 &Random, bool Double) {
  unsigned Fraction = Double ? 52 : 23, Top = Double ? 2047 : 255;
  const uint64_t Centres[] = {2,       Top / 4,       Top / 2,
                              Top / 2, Top / 2 - 126, Top - 3};
  uint64_t Exponent = Centres[Random() % 6] - 2;
  Exponent += Random() % 6;
  uint64_t Mask = (uint64_t(1) << Fraction) - 1;
  uint64_t Short = Mask << Random() % (Fraction + 1);
  const uint64_t Fractions[] = {Random(), Random() & Short, Short, 0};
  uint64_t Bits = Exponent << Fraction;
  if (Exponent != Top)
    Bits |= Fractions[Random() % 4] & Mask;
  APFloat X(Double ? APFloat::IEEEdouble() : APFloat::IEEEsingle(),
            llvm::APInt(Double ? 64 : 32, Bits));
  return Random() % 2 ? X : -X;
}

template <class Fn>
void expectAsApFloat(Opf F, const APFloat &A, const APFloat &B, Fn Apply) {
  const APFloat::roundingMode Modes[] = {
      APFloat::rmNearestTiesToEven, APFloat::rmTowardZero,
      APFloat::rmTowardPositive, APFloat::rmTowardNegative};
  APFloat Truncated = A;
  Apply(Truncated, APFloat::rmTowardZero);
  for (uint32_t Mode = 0; Mode < 4; ++Mode) {
    APFloat R = A;
    unsigned Status = Apply(R, Modes[Mode]);
    uint32_t Raised = (Status & APFloat::opInvalidOp ? fsr::Invalid : 0U) |
                      (Status & APFloat::opDivByZero ? fsr::DivideByZero : 0U);
    if (Status & APFloat::opInexact)
      Raised |= fsr::Inexact | (Truncated.isNormal() ? 0U : fsr::Underflow);
    FpResult Got = compute(F, pairOf(A), pairOf(B), Mode << fsr::RoundingShift);
    // APFloat reports no overflow when the result rounds to the largest number.
    Raised |= Status & APFloat::opOverflow ? fsr::Overflow : 0U;
    uint32_t Unknown = R.isLargest() ? fsr::Overflow : 0U;
    if ((Got.Raised | Unknown) != (Raised | Unknown) ||
        (!R.isNaN() && Got.Bits != pairOf(R)))
      FAIL() << std::hex << "opf " << F << ", mode " << Mode << ": "
             << pairOf(A) << " and " << pairOf(B) << " give " << Got.Bits
             << " with flags " << Got.Raised << ", not " << pairOf(R)
             << " with " << Raised;
  }
}

TEST(Fpu, AgreesWithSoftwareArithmeticInEveryRoundingMode) {
  std::mt19937_64 Random(1);
  for (unsigned K = 0; K < 30000 && !HasFailure(); ++K) {
    bool Double = K % 2;
    APFloat A = randomNumber(Random, Double), B = randomNumber(Random, Double);
    for (auto [F, Method] : {std::pair(FADDS, &APFloat::add),
                             {FSUBS, &APFloat::subtract},
                             {FMULS, &APFloat::multiply},
                             {FDIVS, &APFloat::divide}})
      expectAsApFloat(
          Opf(F + Double), A, B,
          [&, M = Method](APFloat &R, auto Mode) { return (R.*M)(B, Mode); });
    expectAsApFloat(Double ? FDTOS : FSTOD, A, A, [&](APFloat &R, auto Mode) {
      bool Lost;
      return R.convert(Double ? APFloat::IEEEsingle() : APFloat::IEEEdouble(),
                       Mode, &Lost);
    });
  }
}

TEST(Fpu, SpecialCases) {
  constexpr uint64_t Quiet = 0x7ff8000000000001, Signaling = 0xfff0000000000002,
                     Default = 0x7fffe00000000000;
  constexpr uint32_t ToZero = 1U << 30, Up = 2U << 30;
  auto Word = [](uint32_t X) { return uint64_t(X) << 32; };
  const struct {
    Opf F;
    uint64_t A, B;
    uint32_t Fsr;
    uint64_t Bits;
    uint32_t Raised;
  } Cases[] = {
      {FADDD, Quiet, Quiet + 1, 0, Quiet + 1, 0},
      {FADDD, Quiet, pairOf(1.0), 0, Quiet, 0},
      {FMULD, Signaling, Quiet, 0, Default, fsr::Invalid},
      {FDIVD, 0, 0, 0, Default, fsr::Invalid},
      {FMULD, pairOf(1e300), pairOf(1e300), ToZero, 0x7fefffffffffffff,
       fsr::Overflow | fsr::Inexact},
      {FDTOS, 0, 0xfff4000000000000, 0, Word(0x7fff0000), fsr::Invalid},
      {FDTOS, 0, 0xfffc000000000000, 0, Word(0xffe00000), 0},
      {FSUBS, Word(0x7f800000), Word(0x7f800000), 0, Word(0x7fff0000),
       fsr::Invalid},
      {FDTOI, 0, 0xfff8000000000000, 0, Word(Min), fsr::Invalid},
      {FSTOI, 0, Word(0xffc00000), 0, Word(Min), fsr::Invalid},
      {FDTOI, 0, Quiet, 0, Word(Max), fsr::Invalid},
      {FSQRTD, 0, pairOf(-1.0), 0, Default, fsr::Invalid},
      {FSQRTD, 0, pairOf(-0.0), 0, pairOf(-0.0), 0},
      {FSQRTD, 0, pairOf(2.25), 0, pairOf(1.5), 0},
      {FSQRTD, 0, pairOf(2.0), 0, 0x3ff6a09e667f3bcd, fsr::Inexact},
      {FSQRTD, 0, pairOf(2.0), ToZero, 0x3ff6a09e667f3bcc, fsr::Inexact},
      {FSMULD, pairOf(16777215.F), pairOf(16777215.F), 0,
       pairOf(281474943156225.0), 0},
      {FITOS, 0, Word(16777217), 0, pairOf(16777216.F), fsr::Inexact},
      {FITOS, 0, Word(16777217), Up, pairOf(16777218.F), fsr::Inexact},
      {FITOD, 0, Word(Min), 0, pairOf(-2147483648.0), 0},
      {FDTOI, 0, pairOf(-2147483648.5), 0, Word(Min), fsr::Inexact},
      {FDTOI, 0, pairOf(2147483648.0), 0, Word(Max), fsr::Invalid},
      {FSTOI, 0, pairOf(-1e20F), 0, Word(Min), fsr::Invalid},
      {FNEGS, 0, Word(0x7f800001), 0, Word(0xff800001), 0},
      {FABSS, 0, pairOf(-2.F), 0, pairOf(2.F), 0},
      {FCMPD, pairOf(0.0), pairOf(-0.0), 0, 0, 0},
      {FCMPS, pairOf(1.F), pairOf(2.F), 0, 1, 0},
      {FCMPD, pairOf(2.0), pairOf(1.0), 0, 2, 0},
      {FCMPD, Quiet, 0, 0, 3, 0},
      {FCMPED, Quiet, 0, 0, 3, fsr::Invalid},
  };
  for (const auto &T : Cases) {
    SCOPED_TRACE(&T - Cases);
    FpResult R = compute(T.F, T.A, T.B, T.Fsr);
    EXPECT_EQ(R.Bits, T.Bits);
    EXPECT_EQ(R.Raised, T.Raised);
    EXPECT_EQ(R.Type, Trap::None);
  }
}

TEST(Fpu, AnEnabledExceptionTrapsAndLeavesTheDestination) {
  FpResult R =
      compute(FDIVD, pairOf(1.0), 0, fsr::DivideByZero << fsr::EnableShift);
  EXPECT_EQ(R.Type, Trap::FpException);
  EXPECT_EQ(R.Raised, fsr::DivideByZero);
  EXPECT_EQ(R.Bits, 0U);
  // With its trap enabled, even an exact tiny result is an underflow.
  R = compute(FADDD, 1, 1, fsr::Underflow << fsr::EnableShift);
  EXPECT_EQ(R.Type, Trap::FpException);
  EXPECT_EQ(R.Raised, fsr::Underflow);
}

} // namespace
