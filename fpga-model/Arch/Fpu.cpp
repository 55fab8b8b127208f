//===- Fpu.cpp - IEEE 754 arithmetic with GRFPU's NaNs --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The host computes the values. Its exception flags are slow to read, so the
// common case does without them: when rounding is to nearest and nothing comes
// near the ends of the range, only inexact can arise, and integer arithmetic
// decides that. NaNs never reach the host, and tininess is detected before
// rounding, as the SPARC V8 manual asks.
//
//===----------------------------------------------------------------------===//

#include "Arch/Fpu.h"
#include "llvm/ADT/bit.h"
#include <cfenv>
#include <cfloat>
#include <cmath>
#include <limits>
#include <type_traits>

using namespace perm;
using namespace perm::model;

static_assert(FLT_EVAL_METHOD == 0, "the host must not use excess precision");

namespace {

template <class T> struct Format {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  static constexpr unsigned Precision = std::numeric_limits<T>::digits;
  static constexpr Bits Hidden = Bits(1) << (Precision - 1);
  static constexpr Bits Quiet = Hidden >> 1;
  /// What GRFPU gives for an invalid operation.
  static constexpr Bits DefaultNaN =
      Bits(sizeof(T) == 4 ? 0x7fff0000 : 0x7fffe00000000000);
};

template <class T> auto bitsOf(T X) {
  return llvm::bit_cast<typename Format<T>::Bits>(X);
}
template <class T> T fromBits(typename Format<T>::Bits Bits) {
  return llvm::bit_cast<T>(Bits);
}
template <class T> bool isSignaling(T X) {
  return std::isnan(X) && !(bitsOf(X) & Format<T>::Quiet);
}

template <class T> T read(const State &S, unsigned R) {
  if constexpr (sizeof(T) == 4)
    return llvm::bit_cast<T>(S.F[R]);
  else
    return llvm::bit_cast<T>(S.fpPair(R));
}

template <class T> struct Result {
  T Value;
  uint32_t Raised;
  /// Exact but subnormal: an underflow only if that trap is enabled.
  bool Tiny = false;
};

/// Records the exceptions of a finished operation.
Trap report(State &S, uint32_t Raised) {
  S.FSR &= ~(fsr::CurrentMask | 7U << fsr::TrapTypeShift);
  if (uint32_t Trapped = Raised & S.FSR >> fsr::EnableShift) {
    // A trapped overflow or underflow hides inexact.
    S.FSR |= Trapped == fsr::Inexact ? Trapped : Trapped & ~fsr::Inexact;
    return raiseFpTrap(S, fsr::Ieee754);
  }
  S.FSR |= Raised | Raised << fsr::AccruedShift;
  return Trap::None;
}

template <class T> Trap finish(State &S, unsigned Rd, Result<T> R) {
  if (R.Tiny)
    R.Raised |= S.FSR >> fsr::EnableShift & fsr::Underflow;
  if (Trap Raised = report(S, R.Raised); Raised != Trap::None)
    return Raised;
  if constexpr (sizeof(T) == 4)
    S.F[Rd] = llvm::bit_cast<uint32_t>(R.Value);
  else
    S.setFpPair(Rd, llvm::bit_cast<uint64_t>(R.Value));
  return Trap::None;
}

bool roundsToNearest(const State &S) { return !(S.FSR >> fsr::RoundingShift); }

/// Runs \p Compute under the guest's rounding mode and collects the flags. The
/// volatile objects keep the arithmetic between the calls to <cfenv>.
template <class T, class In, class Fn>
Result<T> onHost(const State &S, In A, In B, Fn Compute) {
  static constexpr int Modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD,
                                  FE_DOWNWARD};
  volatile In Left = A, Right = B;
  std::fesetround(Modes[S.FSR >> fsr::RoundingShift]);
  std::feclearexcept(FE_ALL_EXCEPT);
  volatile T Rounded = Compute(Left, Right);
  int Flags = std::fetestexcept(FE_ALL_EXCEPT);
  std::fesetround(FE_TOWARDZERO);
  volatile T Truncated = Compute(Left, Right);
  std::fesetround(FE_TONEAREST);

  if (Flags & FE_INVALID)
    return {fromBits<T>(Format<T>::DefaultNaN), fsr::Invalid};
  Result<T> R{Rounded, 0};
  bool Small = std::fabs(Truncated) < std::numeric_limits<T>::min();
  if (Flags & FE_DIVBYZERO)
    R.Raised |= fsr::DivideByZero;
  if (Flags & FE_OVERFLOW)
    R.Raised |= fsr::Overflow;
  if (Flags & FE_INEXACT)
    R.Raised |= Small ? fsr::Inexact | fsr::Underflow : fsr::Inexact;
  R.Tiny = Small && R.Value != 0;
  return R;
}

/// The result when an operand is a NaN. A signaling one is invalid, as in
/// GRFPU; of two quiet ones, rs2's is taken.
template <class To, class From> Result<To> propagateNaN(From A, From B) {
  if (isSignaling(A) || isSignaling(B))
    return {fromBits<To>(Format<To>::DefaultNaN), fsr::Invalid};
  From NaN = std::isnan(B) ? B : A;
  uint64_t Payload = uint64_t(bitsOf(NaN)) << (65 - Format<From>::Precision);
  auto Bits = bitsOf(std::numeric_limits<To>::infinity()) | Format<To>::Quiet |
              Payload >> (65 - Format<To>::Precision);
  Bits |= uint64_t(std::signbit(NaN)) << (8 * sizeof(To) - 1);
  return {fromBits<To>(Bits), 0};
}

/// Whether \p X is far enough from the ends of the range that neither it nor a
/// neighbour is tiny or infinite.
template <class T> bool isOrdinary(T X) {
  return std::fabs(X) > 2 * std::numeric_limits<T>::min() &&
         std::fabs(X) < std::numeric_limits<T>::max() / 4;
}
template <class T> bool isOrdinaryOrZero(T X) {
  return isOrdinary(X) || X == 0;
}

/// Whether the product of two normal numbers fits the significand.
template <class T> bool productFits(T A, T B) {
  auto OddPart = [](T X) {
    uint64_t M = (bitsOf(X) & (Format<T>::Hidden - 1)) | Format<T>::Hidden;
    return M >> llvm::countr_zero(M);
  };
  uint64_t Product;
  return !__builtin_mul_overflow(OddPart(A), OddPart(B), &Product) &&
         !(Product >> Format<T>::Precision);
}

// Each operation says how to compute it, whether zero is its exact result, and
// whether an ordinary result R is exact.
struct Add {
  template <class T> static T apply(T A, T B) { return A + B; }
  template <class T> static bool isZero(T A, T B) { return A == -B; }
  template <class T> static bool isExact(T A, T B, T R) {
    return R - A == B && R - B == A;
  }
};
struct Subtract {
  template <class T> static T apply(T A, T B) { return A - B; }
  template <class T> static bool isZero(T A, T B) { return A == B; }
  template <class T> static bool isExact(T A, T B, T R) {
    return Add::isExact(A, -B, R);
  }
};
struct Multiply {
  template <class T> static T apply(T A, T B) { return A * B; }
  template <class T> static bool isZero(T A, T B) { return A == 0 || B == 0; }
  template <class T> static bool isExact(T A, T B, T) {
    return productFits(A, B);
  }
};
struct Divide {
  template <class T> static T apply(T A, T B) { return A / B; }
  template <class T> static bool isZero(T A, T B) { return A == 0 && B != 0; }
  template <class T> static bool isExact(T A, T B, T R) {
    return productFits(R, B) && R * B == A;
  }
};
struct SquareRoot {
  template <class T> static T apply(T, T B) { return std::sqrt(B); }
  template <class T> static bool isZero(T, T B) { return B == 0; }
  template <class T> static bool isExact(T, T B, T R) {
    return productFits(R, R) && R * R == B;
  }
};

template <class Fn, class T, class Wide = T>
Trap arithmetic(State &S, Instruction I) {
  T A = read<T>(S, I.Rs1), B = read<T>(S, I.Rs2);
  if (roundsToNearest(S) && isOrdinaryOrZero(A) && isOrdinaryOrZero(B)) {
    Wide X = A, Y = B, R = Fn::apply(X, Y);
    if (isOrdinary(R))
      return finish<Wide>(S, I.Rd,
                          {R, Fn::isExact(X, Y, R) ? 0U : fsr::Inexact});
    if (Fn::isZero(X, Y))
      return finish<Wide>(S, I.Rd, {R, 0});
  }
  if (std::isnan(A) || std::isnan(B))
    return finish(S, I.Rd, propagateNaN<Wide>(A, B));
  return finish(S, I.Rd, onHost<Wide, Wide>(S, A, B, Fn::template apply<Wide>));
}

template <class To, class From> Trap convert(State &S, Instruction I) {
  From X = read<From>(S, I.Rs2);
  To R = To(X);
  if (roundsToNearest(S) && (isOrdinary(R) || X == 0))
    return finish<To>(S, I.Rd, {R, double(R) == double(X) ? 0U : fsr::Inexact});
  if constexpr (std::is_floating_point_v<From>)
    if (std::isnan(X))
      return finish(S, I.Rd, propagateNaN<To>(X, X));
  return finish(S, I.Rd,
                onHost<To>(S, X, X, [](From, From B) { return To(B); }));
}

template <class T> Trap toInteger(State &S, Instruction I) {
  T Operand = read<T>(S, I.Rs2);
  double X = Operand;
  // A NaN too saturates by its sign.
  if (!(X > -2147483649.0 && X < 2147483648.0))
    return finish<int32_t>(
        S, I.Rd, {std::signbit(Operand) ? INT32_MIN : INT32_MAX, fsr::Invalid});
  auto R = int32_t(X);
  return finish<int32_t>(S, I.Rd, {R, R == X ? 0U : fsr::Inexact});
}

template <uint32_t Keep, uint32_t Flip> Trap move(State &S, Instruction I) {
  return finish<uint32_t>(S, I.Rd, {(S.F[I.Rs2] & Keep) ^ Flip, 0});
}

template <class T, bool QuietNaNSignals> Trap compare(State &S, Instruction I) {
  T A = read<T>(S, I.Rs1), B = read<T>(S, I.Rs2);
  bool Unordered = std::isunordered(A, B);
  bool Invalid =
      Unordered && (QuietNaNSignals || isSignaling(A) || isSignaling(B));
  if (Trap Raised = report(S, Invalid ? fsr::Invalid : 0U);
      Raised != Trap::None)
    return Raised;
  uint32_t Fcc = Unordered ? 3 : (A < B) + 2 * (A > B);
  S.FSR = (S.FSR & ~(3U << fsr::FccShift)) | Fcc << fsr::FccShift;
  return Trap::None;
}

Trap unimplemented(State &S, Instruction) {
  return raiseFpTrap(S, fsr::Unimplemented);
}

constexpr uint32_t Sign = 0x80000000;
/// Added to the opf field of an FPop2.
constexpr uint16_t FpOp2 = 0x200;

} // namespace

const FpOpInfo model::FpOpInfos[] = {
    {0x000, 0, 0, 0, FpTiming::Simple, unimplemented},
    {0x001, 0, 1, 1, FpTiming::Simple, move<~0U, 0>},
    {0x005, 0, 1, 1, FpTiming::Simple, move<~0U, Sign>},
    {0x009, 0, 1, 1, FpTiming::Simple, move<~Sign, 0>},
    {0x029, 0, 1, 1, FpTiming::SqrtSingle, arithmetic<SquareRoot, float>},
    {0x02a, 0, 2, 2, FpTiming::SqrtDouble, arithmetic<SquareRoot, double>},
    {0x041, 1, 1, 1, FpTiming::Simple, arithmetic<Add, float>},
    {0x042, 2, 2, 2, FpTiming::Simple, arithmetic<Add, double>},
    {0x045, 1, 1, 1, FpTiming::Simple, arithmetic<Subtract, float>},
    {0x046, 2, 2, 2, FpTiming::Simple, arithmetic<Subtract, double>},
    {0x049, 1, 1, 1, FpTiming::Simple, arithmetic<Multiply, float>},
    {0x04a, 2, 2, 2, FpTiming::Simple, arithmetic<Multiply, double>},
    {0x04d, 1, 1, 1, FpTiming::DivideSingle, arithmetic<Divide, float>},
    {0x04e, 2, 2, 2, FpTiming::DivideDouble, arithmetic<Divide, double>},
    {0x069, 1, 1, 2, FpTiming::Simple, arithmetic<Multiply, float, double>},
    {0x0c4, 0, 1, 1, FpTiming::Simple, convert<float, int32_t>},
    {0x0c6, 0, 2, 1, FpTiming::Simple, convert<float, double>},
    {0x0c8, 0, 1, 2, FpTiming::Simple, convert<double, int32_t>},
    {0x0c9, 0, 1, 2, FpTiming::Simple, convert<double, float>},
    {0x0d1, 0, 1, 1, FpTiming::Simple, toInteger<float>},
    {0x0d2, 0, 2, 1, FpTiming::Simple, toInteger<double>},
    {FpOp2 | 0x51, 1, 1, 0, FpTiming::Compare, compare<float, false>},
    {FpOp2 | 0x52, 2, 2, 0, FpTiming::Compare, compare<double, false>},
    {FpOp2 | 0x55, 1, 1, 0, FpTiming::Compare, compare<float, true>},
    {FpOp2 | 0x56, 2, 2, 0, FpTiming::Compare, compare<double, true>},
};

Instruction model::decodeFpOp(uint32_t Word) {
  unsigned Opf = (Word >> 5 & 0x1ff) | (Word >> 19 & 1 ? FpOp2 : 0);
  for (const FpOpInfo &Info : FpOpInfos) {
    if (Info.Opf != Opf)
      continue;
    // A double's register number loses its low bit.
    auto Reg = [Word](unsigned Shift, unsigned Width) {
      return uint8_t(Word >> Shift & (Width == 2 ? 30 : 31));
    };
    uint8_t Rs2 = Reg(0, Info.Rs2Width);
    // An operation with one operand has it on both sides.
    uint8_t Rs1 = Info.Rs1Width ? Reg(14, Info.Rs1Width) : Rs2;
    return {Op::FpOp, Reg(25, Info.RdWidth), Rs1, Rs2,
            uint32_t(&Info - FpOpInfos)};
  }
  return {Op::FpOp};
}
