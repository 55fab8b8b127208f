//===- Fpu.h - The floating-point unit --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_FPU_H
#define PERM_ARCH_FPU_H

#include "Arch/Instruction.h"
#include "Arch/State.h"
#include "Arch/Trap.h"

namespace perm::model {

namespace fsr {
enum : uint32_t {
  Inexact = 1,
  DivideByZero = 2,
  Underflow = 4,
  Overflow = 8,
  Invalid = 16,
  CurrentMask = 31,
  AccruedShift = 5,
  FccShift = 10,
  TrapTypeShift = 14,
  EnableShift = 23,
  RoundingShift = 30,
  /// What ld %fsr writes: all but the version, trap type and queue fields.
  Writable = 0xcf800fff,
};
enum TrapType : uint32_t { Ieee754 = 1, Unimplemented = 3, SequenceError = 4 };
} // namespace fsr

enum class FpTiming : uint8_t {
  Simple,
  Compare,
  DivideSingle,
  DivideDouble,
  SqrtSingle,
  SqrtDouble
};

/// Division and square root share one unit, which is not pipelined.
constexpr bool usesDivider(FpTiming Timing) {
  return !isAny(Timing, FpTiming::Simple, FpTiming::Compare);
}

struct FpOpInfo {
  uint16_t Opf;
  /// How many registers each operand takes: 0, 1 or 2.
  uint8_t Rs1Width, Rs2Width, RdWidth;
  FpTiming Timing;
  Trap (*Execute)(State &, Instruction);
};

/// Indexed by the Imm field of an Op::FpOp.
extern const FpOpInfo FpOpInfos[];

Instruction decodeFpOp(uint32_t Word);

/// How many %f registers a floating-point load or store moves.
constexpr unsigned fpAccessWidth(Op O) {
  if (O == Op::LddF || O == Op::StdF)
    return 2;
  return O == Op::LdF || O == Op::StF;
}

inline Trap raiseFpTrap(State &S, fsr::TrapType Type) {
  S.FSR = (S.FSR & ~(7U << fsr::TrapTypeShift)) | Type << fsr::TrapTypeShift;
  return Trap::FpException;
}

/// Evaluates the cond field of an FBfcc.
inline bool fccHolds(const State &S, unsigned Condition) {
  // Bit n says whether the test holds when fcc is n: =, <, >, unordered.
  static constexpr uint8_t Tests[8] = {0x0, 0xe, 0x6, 0xa, 0x2, 0xc, 0x4, 0x8};
  bool Holds = Tests[Condition & 7] >> (S.FSR >> fsr::FccShift & 3) & 1;
  return Holds != (Condition >= 8);
}

} // namespace perm::model

#endif
