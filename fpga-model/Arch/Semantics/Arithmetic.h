//===- Arithmetic.h - Instructions that compute a value ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_SEMANTICS_ARITHMETIC_H
#define PERM_ARCH_SEMANTICS_ARITHMETIC_H

#include "Arch/Fpu.h"
#include <algorithm>

namespace perm::model {

/// Moves what each of a permi's five fields holds to the next one of its cycle.
/// Padding repeats a field, which then only assigns it to itself.
template <class T>
PERM_INLINE void permute(bool IsPermi23, T &A, T &B, T &C, T &D, T &E) {
  T Last = E;
  E = D;
  D = C;
  if (IsPermi23) {
    C = Last;
    std::swap(A, B);
  } else {
    C = B;
    B = A;
    A = Last;
  }
}

namespace semantics {

struct Outcome {
  uint32_t Value;
  Icc Flags;
};

PERM_INLINE Outcome outcome(uint32_t R, bool V = false, bool C = false) {
  return {R, {int32_t(R) < 0, R == 0, V, C}};
}

template <Op O, class Core> PERM_INLINE Trap complete(Core &C, Outcome R) {
  if (setsIcc(O)) {
    // Storing each flag by itself is cheaper than packing them.
    Icc &Flags = C.state().Flags;
    Flags.N = R.Flags.N;
    Flags.Z = R.Flags.Z;
    Flags.V = R.Flags.V;
    Flags.C = R.Flags.C;
  }
  C.setResult(R.Value);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap setConstant(Core &C, Instruction I) {
  C.setResult(I.Imm);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap move(Core &C, Instruction I) {
  C.setResult(C.right());
  return Trap::None;
}

template <Op O, class Core> PERM_INLINE Trap permi(Core &C, Instruction I) {
  C.template permute<O>();
  return Trap::None;
}

using Adder = Outcome(uint32_t, uint32_t, bool);

PERM_INLINE Outcome add(uint32_t A, uint32_t B, bool Carry) {
  uint64_t Wide = uint64_t(A) + B + Carry;
  uint32_t R = Wide;
  return outcome(R, int32_t((A ^ R) & (B ^ R)) < 0, Wide >> 32);
}

PERM_INLINE Outcome subtract(uint32_t A, uint32_t B, bool Borrow) {
  uint32_t R = A - B - Borrow;
  return outcome(R, int32_t((A ^ B) & (A ^ R)) < 0, Borrow ? A <= B : A < B);
}

template <Op O, Adder Apply, class Core>
PERM_INLINE Trap arithmetic(Core &C, Instruction I) {
  return complete<O>(C, Apply(C.left(), C.right(), false));
}

template <Op O, Adder Apply, class Core>
PERM_INLINE Trap withCarry(Core &C, Instruction I) {
  return complete<O>(C, Apply(C.left(), C.right(), C.state().Flags.C));
}

template <Op O, Adder Apply, Trap OnOverflow, class Core>
PERM_INLINE Trap tagged(Core &C, Instruction I) {
  Outcome R = Apply(C.left(), C.right(), false);
  R.Flags.V |= ((C.left() | C.right()) & 3) != 0;
  if (OnOverflow != Trap::None && R.Flags.V)
    return OnOverflow;
  return complete<O>(C, R);
}

using Bitwise = uint32_t(uint32_t, uint32_t);

constexpr uint32_t bitAnd(uint32_t A, uint32_t B) { return A & B; }
constexpr uint32_t bitAndNot(uint32_t A, uint32_t B) { return A & ~B; }
constexpr uint32_t bitOr(uint32_t A, uint32_t B) { return A | B; }
constexpr uint32_t bitOrNot(uint32_t A, uint32_t B) { return A | ~B; }
constexpr uint32_t bitXor(uint32_t A, uint32_t B) { return A ^ B; }
constexpr uint32_t bitXorNot(uint32_t A, uint32_t B) { return A ^ ~B; }
constexpr uint32_t shiftLeft(uint32_t A, uint32_t B) { return A << (B & 31); }
constexpr uint32_t shiftRight(uint32_t A, uint32_t B) { return A >> (B & 31); }
constexpr uint32_t shiftRightSigned(uint32_t A, uint32_t B) {
  return int32_t(A) >> (B & 31);
}

template <Op O, Bitwise Apply, class Core>
PERM_INLINE Trap logic(Core &C, Instruction I) {
  return complete<O>(C, outcome(Apply(C.left(), C.right())));
}

template <class Core> PERM_INLINE Trap multiplyStep(Core &C, Instruction I) {
  State &S = C.state();
  uint32_t A = C.left();
  Outcome R = add(uint32_t(S.Flags.N != S.Flags.V) << 31 | A >> 1,
                  S.Y & 1 ? C.right() : 0, false);
  S.Y = A << 31 | S.Y >> 1;
  return complete<Op::MulSCC>(C, R);
}

template <Op O, class Factor, class Core>
PERM_INLINE Trap multiply(Core &C, Instruction I) {
  uint64_t R = uint64_t(Factor(C.left())) * uint64_t(Factor(C.right()));
  C.state().Y = R >> 32;
  return complete<O>(C, outcome(R));
}

template <Op O, class Core>
PERM_INLINE Trap divideUnsigned(Core &C, Instruction I) {
  if (C.right() == 0)
    return Trap::DivisionByZero;
  uint64_t Q = (uint64_t(C.state().Y) << 32 | C.left()) / C.right();
  return complete<O>(
      C, outcome(std::min<uint64_t>(Q, UINT32_MAX), Q > UINT32_MAX));
}

template <Op O, class Core>
PERM_INLINE Trap divideSigned(Core &C, Instruction I) {
  auto Dividend = int64_t(uint64_t(C.state().Y) << 32 | C.left());
  auto Divisor = int32_t(C.right());
  if (Divisor == 0)
    return Trap::DivisionByZero;
  bool HostOverflows = Dividend == INT64_MIN && Divisor == -1;
  int64_t Q = HostOverflows ? INT64_MAX : Dividend / Divisor;
  int64_t Clamped = std::clamp<int64_t>(Q, INT32_MIN, INT32_MAX);
  return complete<O>(C, outcome(Clamped, Clamped != Q));
}

template <class Core> PERM_INLINE Trap fpOperate(Core &C, Instruction I) {
  return FpOpInfos[I.Imm].Execute(C.state(), I);
}

} // namespace semantics

} // namespace perm::model

#endif
