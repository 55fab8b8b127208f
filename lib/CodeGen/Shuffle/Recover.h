//===- Recover.h - From machine instructions to steps -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_SHUFFLE_RECOVER_H
#define PERM_CODEGEN_SHUFFLE_RECOVER_H

#include "CodeGen/Analysis/Liveness.h"
#include "CodeGen/Shuffle/Gather.h"

namespace perm::codegen {

/// The end of a basic block as steps. Debug instructions have none, so they
/// cannot change any decision.
struct RecoveredBlock : StepList {
  /// The first instruction of each step; null for the block's end.
  llvm::SmallVector<llvm::MachineInstr *, 32> Instrs;
  /// The steps that are movs or permis, but name a register that is not ours.
  llvm::SmallVector<unsigned, 2> Fixed;

  /// The instructions of the steps \p Members.
  llvm::SmallVector<llvm::MachineInstr *, 4>
  instructions(llvm::ArrayRef<unsigned> Members) const;
};

/// What a glance at a block's opcodes shows.
struct Glance {
  llvm::MachineInstr *First = nullptr; ///< No copy comes before this.
  /// Before this, there is at most one plain mov between two calls. That is as
  /// short as can be unless it is dead, and LLVM leaves no dead ones.
  llvm::MachineInstr *MayShrink = nullptr;
};

Glance glance(llvm::MachineBasicBlock &MBB, const PermTarget &Target);

/// Recovers the block from \p First on. With \p AllRegisters false, liveness is
/// exact only for the registers of copies, and the others count as live.
void recover(llvm::MachineInstr &First, const RegisterFile &File,
             Liveness &Live, bool AllRegisters, RecoveredBlock &Block);

} // namespace perm::codegen

#endif
