//===- Code.h - Shuffle code ------------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SHUFFLE_CODE_H
#define PERM_SHUFFLE_CODE_H

#include "Shuffle/Graph.h"
#include "Shuffle/InstructionSet.h"
#include "llvm/ADT/ArrayRef.h"

namespace perm {

enum class Opcode {
  Permi5,  ///< Each register's value moves to the next, the last to the first.
  Permi23, ///< Swaps the first two registers and cycles the others.
  Mov,     ///< Regs[1] = Regs[0].
  Xor,     ///< Regs[1] ^= Regs[0]. Only Lowering::Moves emits it.
  Permute, ///< Cycles of more than five registers in all. See Width.h.
};

using RegList = llvm::SmallVector<Reg, InstructionSet::PermiWidth>;

struct Instruction {
  Opcode Op;
  RegList Regs;
  /// For Permute: bit I is set if Regs[I] is the last register of a cycle.
  uint32_t CycleEnds = 0;

  /// The instruction that rotates each of the disjoint \p Cycles. It is a permi
  /// if one can do that.
  static Instruction rotating(llvm::ArrayRef<llvm::ArrayRef<Reg>> Cycles);

  /// The cycles that this rotates, each in flow order. A mov or xor has none.
  llvm::SmallVector<llvm::ArrayRef<Reg>, 2> cycles() const;
};

using Code = llvm::SmallVector<Instruction, 4>;

inline Instruction
Instruction::rotating(llvm::ArrayRef<llvm::ArrayRef<Reg>> Cycles) {
  Instruction I{Opcode::Permute, {}};
  for (llvm::ArrayRef<Reg> Cycle : Cycles) {
    I.Regs.append(Cycle.begin(), Cycle.end());
    assert(Cycle.size() >= 2 && I.Regs.size() <= InstructionSet::MaxWidth &&
           "no instruction has such cycles");
    I.CycleEnds |= uint32_t{1} << (I.Regs.size() - 1);
  }
  if (I.Regs.size() > InstructionSet::PermiWidth)
    return I;
  if (Cycles.size() == 1)
    return {Opcode::Permi5, I.Regs};
  // A permi23 names its swap first.
  if (Cycles.front().size() != 2)
    std::rotate(I.Regs.begin(), I.Regs.end() - 2, I.Regs.end());
  return {Opcode::Permi23, I.Regs};
}

inline llvm::SmallVector<llvm::ArrayRef<Reg>, 2> Instruction::cycles() const {
  llvm::ArrayRef<Reg> All = Regs;
  if (Op == Opcode::Permi5)
    return {All};
  if (Op == Opcode::Permi23)
    return {All.take_front(2), All.drop_front(2)};

  llvm::SmallVector<llvm::ArrayRef<Reg>, 2> Cycles;
  for (size_t First = 0, Last = 0; Last != All.size(); ++Last) {
    if (CycleEnds >> Last & 1) {
      Cycles.push_back(All.slice(First, Last + 1 - First));
      First = Last + 1;
    }
  }
  return Cycles;
}

} // namespace perm

#endif
