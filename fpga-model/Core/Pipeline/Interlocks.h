//===- Interlocks.h - When Decode may issue a reader ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_INTERLOCKS_H
#define PERM_CORE_PIPELINE_INTERLOCKS_H

#include "Core/Pipeline/FpuScoreboard.h"
#include "Core/Pipeline/Slot.h"

namespace perm::model {

/// Each number is the first step in which a reader of that result may leave
/// Decode. Those of the condition codes also keep Decode from reading them
/// before their writer has taken effect.
struct Interlocks {
  uint64_t Icc = 0, Fcc = 0, Y = 0, Divider = 0;
  /// No branch is predicted in this step, in which a multiply or a divide
  /// delivers its condition codes.
  uint64_t LateIcc = 0;
  std::array<uint64_t, PermutationUnit::Nowhere + 1> Regs = {};
  std::array<Event, PermutationUnit::Nowhere + 1> Causes = {};
  FpuScoreboard Fpu;

  void produce(PhysReg R, uint64_t Step, Event Cause) {
    Regs[R] = Step;
    Causes[R] = Cause;
  }

  /// Forgets \p S, which was annulled right after it had left Decode.
  void cancel(const Slot &S) {
    OpClass Class = classOf(S.Inst.Opcode);
    if (isAny(Class, OpClass::Load, OpClass::LoadDouble, OpClass::Multiply,
              OpClass::Divide))
      Regs[S.Rd] = 0;
    if (Class == OpClass::LoadDouble)
      Regs[S.RdOdd] = 0;
    Icc = LateIcc = Divider = 0;
  }

  /// Forgets all, for a register file of \p Size entries.
  void clear(unsigned Size) {
    Icc = Fcc = Y = Divider = LateIcc = 0;
    std::fill_n(Regs.begin(), Size, 0);
    Fpu = {};
  }
};

} // namespace perm::model

#endif
