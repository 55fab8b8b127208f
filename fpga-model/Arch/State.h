//===- State.h - Processor state but for the integer registers --*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_STATE_H
#define PERM_ARCH_STATE_H

#include <array>
#include <cstdint>

namespace perm::model {

constexpr unsigned MinWindows = 2;
constexpr unsigned MaxWindows = 32;
constexpr unsigned MaxLogicalRegs = 8 + 16 * MaxWindows;

enum : unsigned { RegO0 = 8, RegSP = 14, RegL1 = 17, RegL2 = 18, RegFP = 30 };

struct Icc {
  bool N = false, Z = false, V = false, C = false;

  /// Evaluates the cond field of a Bicc or Ticc.
  constexpr bool holds(unsigned Condition) const {
    bool Less = N != V;
    const bool Tests[8] = {false, Z, Z || Less, Less, C || Z, C, N, V};
    return Tests[Condition & 7] != (Condition >= 8);
  }
};

/// For each cond field, bit NZVC says whether it holds.
inline constexpr std::array<uint16_t, 16> ConditionTable = [] {
  std::array<uint16_t, 16> Table = {};
  for (unsigned Condition = 0; Condition < 16; ++Condition)
    for (unsigned K = 0; K < 16; ++K)
      Table[Condition] |=
          Icc{bool(K & 8), bool(K & 4), bool(K & 2), bool(K & 1)}.holds(
              Condition)
          << K;
  return Table;
}();

/// As Icc::holds, but faster when \p Condition is not a constant.
inline bool conditionHolds(const Icc &Flags, unsigned Condition) {
  return ConditionTable[Condition] >>
             (Flags.N * 8 + Flags.Z * 4 + Flags.V * 2 + Flags.C) &
         1;
}

struct State {
  explicit State(unsigned Windows, unsigned Index = 0)
      : Windows(Windows), Index(Index) {}

  uint32_t PC = 0, NPC = 0;
  Icc Flags;
  uint32_t Y = 0, WIM = 0, TBR = 0, FSR = 0;
  unsigned Windows;
  /// Which processor of its board this is, 0 to 15.
  unsigned Index;
  unsigned CWP = 0, PIL = 0;
  bool S = true, PS = false, ET = false, EF = false;
  std::array<uint32_t, 32> F = {};

  uint32_t psr() const {
    constexpr uint32_t Leon3 = 0xf3000000;
    return Leon3 | Flags.N << 23 | Flags.Z << 22 | Flags.V << 21 |
           Flags.C << 20 | EF << 12 | PIL << 8 | S << 7 | PS << 6 | ET << 5 |
           CWP;
  }

  /// LEON3's configuration register.
  uint32_t asr17() const {
    constexpr uint32_t HasMultiplyAndDivide = 0x100;
    return Index << 28 | HasMultiplyAndDivide | (Windows - 1);
  }

  /// Sets all but CWP: each engine has its own way of changing windows.
  void setPsrFields(uint32_t Psr) {
    auto Bit = [Psr](unsigned N) { return bool(Psr >> N & 1); };
    Flags = {Bit(23), Bit(22), Bit(21), Bit(20)};
    EF = Bit(12);
    PIL = Psr >> 8 & 15;
    S = Bit(7);
    PS = Bit(6);
    ET = Bit(5);
  }

  void setWim(uint32_t Value) { WIM = Value & (~0U >> (32 - Windows)); }

  bool accepts(unsigned InterruptLevel) const {
    return ET && (InterruptLevel > PIL || InterruptLevel == 15);
  }

  /// The window that a save or a trap enters from \p W.
  unsigned calleeOf(unsigned W) const { return (W ? W : Windows) - 1; }
  /// The window that a restore or a rett enters from \p W.
  unsigned callerOf(unsigned W) const { return W + 1 == Windows ? 0 : W + 1; }

  uint64_t fpPair(unsigned R) const { return uint64_t(F[R]) << 32 | F[R + 1]; }
  void setFpPair(unsigned R, uint64_t Value) {
    F[R] = Value >> 32;
    F[R + 1] = Value;
  }
};

constexpr unsigned logicalRegCount(unsigned Windows) {
  return 8 + 16 * Windows;
}

/// Numbers the globals first, then each window's outs and locals. A window's
/// ins are the outs of the next one.
constexpr unsigned logicalReg(unsigned Windows, unsigned Window, unsigned R) {
  if (R < 8)
    return R;
  return R >= 24 && Window + 1 == Windows ? R - 16 : 16 * Window + R;
}

} // namespace perm::model

#endif
