//===- Control.h - Transfers, windows and state registers -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_SEMANTICS_CONTROL_H
#define PERM_ARCH_SEMANTICS_CONTROL_H

#include "Arch/Fpu.h"

namespace perm::model {

/// Whether a Bicc or FBfcc annuls its delay slot.
PERM_INLINE bool annulsSlot(Instruction I, bool Taken) {
  return I.annuls() && (!Taken || I.condition() == AlwaysCondition);
}

namespace semantics {

template <class Core> PERM_INLINE Trap nothing(Core &C, Instruction I) {
  return Trap::None;
}

template <Trap T, class Core> PERM_INLINE Trap raise(Core &C, Instruction I) {
  return T;
}

template <class Core> PERM_INLINE Trap trapOnIcc(Core &C, Instruction I) {
  if (!C.state().Flags.holds(I.condition()))
    return Trap::None;
  return softwareTrap(C.left() + C.right());
}

template <unsigned Condition, class Core>
PERM_INLINE Trap branch(Core &C, Instruction I) {
  bool Taken = C.state().Flags.holds(Condition);
  C.branch(Taken, (Condition == AlwaysCondition || !Taken) && I.annuls(),
           I.Imm);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap fpBranch(Core &C, Instruction I) {
  bool Taken = fccHolds(C.state(), I.condition());
  C.branch(Taken, annulsSlot(I, Taken), I.Imm);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap call(Core &C, Instruction I) {
  C.setResult(C.pc());
  C.branch(true, false, I.Imm);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap jumpAndLink(Core &C, Instruction I) {
  uint32_t Target = C.left() + C.right();
  if (Target & 3)
    return Trap::NotAligned;
  C.setResult(C.pc());
  C.jump(Target);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap returnFromTrap(Core &C, Instruction I) {
  State &S = C.state();
  unsigned W = S.callerOf(S.CWP);
  uint32_t Target = C.left() + C.right();
  if (S.ET)
    return Trap::IllegalInstruction;
  if (S.WIM >> W & 1)
    return Trap::WindowUnderflow;
  if (Target & 3)
    return Trap::NotAligned;
  S.ET = true;
  S.S = S.PS;
  C.setWindow(W);
  C.jump(Target);
  return Trap::None;
}

template <class Core>
PERM_INLINE Trap enterWindow(Core &C, unsigned W, Trap IfInvalid) {
  if (C.state().WIM >> W & 1)
    return IfInvalid;
  uint32_t R = C.left() + C.right();
  C.setWindow(W);
  C.setResult(R);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap save(Core &C, Instruction I) {
  const State &S = C.state();
  return enterWindow(C, S.calleeOf(S.CWP), Trap::WindowOverflow);
}

template <class Core> PERM_INLINE Trap restore(Core &C, Instruction I) {
  const State &S = C.state();
  return enterWindow(C, S.callerOf(S.CWP), Trap::WindowUnderflow);
}

template <uint32_t State::*Register, class Core>
PERM_INLINE Trap readRegister(Core &C, Instruction I) {
  C.setResult(C.state().*Register);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap readPsr(Core &C, Instruction I) {
  C.setResult(C.state().psr());
  return Trap::None;
}

template <class Core> PERM_INLINE Trap readAncillary(Core &C, Instruction I) {
  C.setResult(I.Imm == 17 ? C.state().asr17() : 0);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap writeY(Core &C, Instruction I) {
  C.state().Y = C.left() ^ C.right();
  return Trap::None;
}

template <class Core> PERM_INLINE Trap writePsr(Core &C, Instruction I) {
  uint32_t Value = C.left() ^ C.right();
  if ((Value & 31) >= C.state().Windows)
    return Trap::IllegalInstruction;
  C.state().setPsrFields(Value);
  C.setWindow(Value & 31);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap writeWim(Core &C, Instruction I) {
  C.state().setWim(C.left() ^ C.right());
  return Trap::None;
}

template <class Core> PERM_INLINE Trap writeTbr(Core &C, Instruction I) {
  State &S = C.state();
  S.TBR = ((C.left() ^ C.right()) & ~0xfffU) | (S.TBR & 0xfff);
  return Trap::None;
}

template <class Core> PERM_INLINE Trap powerDown(Core &C, Instruction I) {
  C.powerDown();
  return Trap::None;
}

template <class Core> PERM_INLINE Trap flush(Core &C, Instruction I) {
  C.flush();
  return Trap::None;
}

} // namespace semantics

} // namespace perm::model

#endif
