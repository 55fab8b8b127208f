//===- Steps.h - Instructions as the assigner sees them ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_ASSIGN_STEPS_H
#define PERM_CODEGEN_ASSIGN_STEPS_H

#include "Coalesce/Problem.h"
#include "CodeGen/Analysis/Liveness.h"

namespace perm::codegen::assign {

// This folder translates between machine code and that library's terms.
using namespace coalesce;

enum class Role {
  None,        ///< No writable register, or an undefined input.
  Free,        ///< Takes any register, or any pair.
  Fixed,       ///< Keeps its register, as a call's or an asm's operands do.
  Bookkeeping, ///< See RegisterFile::isBookkeeping.
};

Role roleOf(const RegisterFile &File, const llvm::MachineOperand &MO);

/// The successors of \p MBB, without its landing pad.
inline auto normalSuccessors(const llvm::MachineBasicBlock &MBB) {
  return llvm::make_filter_range(
      MBB.successors(), std::not_fn(&llvm::MachineBasicBlock::isEHPad));
}

/// The last call of \p MBB, if the block has a landing pad. Otherwise null.
const llvm::MachineInstr *throwingCall(const llvm::MachineBasicBlock &MBB);

/// What one instruction does with the writable registers, and asks of them.
struct Step {
  enum KindTy : uint8_t {
    None,      ///< Names none of them.
    Debug,     ///< A debug instruction.
    Copy,      ///< A mov from Uses to Defs.
    Pseudo,    ///< KILL or IMPLICIT_DEF. Defs become undefined.
    Operation, ///< Anything else.
  };

  Step(const RegisterFile &File, llvm::MachineInstr &MI);

  RegSet liveThrough() const { return LiveAfter & ~Defs & ~Clobbers; }
  RegSet liveBefore() const { return liveThrough() | Uses; }
  bool isConstrained() const {
    return FixedUses | FixedDefs | PairUses | PairDefs | Clobbers | Caught;
  }

  llvm::MachineInstr *MI;
  KindTy Kind = None;
  RegSet Uses = 0, Defs = 0;
  RegSet FixedUses = 0, FixedDefs = 0;
  /// The halves of free pairs.
  RegSet PairUses = 0, PairDefs = 0;
  /// Destroyed by a call, and not among its results.
  RegSet Clobbers = 0;
  /// Kept over a call, for its landing pad to read.
  RegSet Caught = 0;
  RegSet LiveAfter = 0;
};

/// A step for each instruction of a function.
class Steps {
public:
  Steps(const RegisterFile &File, llvm::MachineFunction &MF);

  llvm::ArrayRef<Step> of(const llvm::MachineBasicBlock &MBB) const {
    auto [First, Size] = Ranges[MBB.getNumber()];
    return llvm::ArrayRef(All).slice(First, Size);
  }
  llvm::ArrayRef<Step> all() const { return All; }

  RegSet liveIn(const llvm::MachineBasicBlock &MBB) const {
    return Live.liveIn(MBB) & Writable;
  }
  /// Without what only a landing pad reads.
  RegSet liveOut(const llvm::MachineBasicBlock &MBB) const;

private:
  Liveness Live;
  RegSet Writable;
  std::vector<Step> All;
  std::vector<std::pair<unsigned, unsigned>> Ranges;
};

} // namespace perm::codegen::assign

#endif
