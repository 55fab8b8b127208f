//===- DebugValues.h - Variable locations while copies move -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The rule for every pass that moves a copy: a DBG_VALUE must be true where it
// stands. FollowValuesPass later takes each location from there through the
// movs and permis that follow.

#ifndef PERM_CODEGEN_DEBUG_DEBUGVALUES_H
#define PERM_CODEGEN_DEBUG_DEBUGVALUES_H

#include "CodeGen/Analysis/RegisterFile.h"

namespace perm::codegen {

/// Remembers which value each DBG_VALUE of a block means, so that any change to
/// the block's copies can be repaired afterwards.
class DebugValueKeeper {
public:
  DebugValueKeeper(llvm::MachineBasicBlock &MBB, const RegisterFile &File);

  /// Points each DBG_VALUE at a register that now holds its value, or ends the
  /// location if there is none.
  void repair();

private:
  using Contents = std::array<uint64_t, NumRegs>;

  void forEachLocation(
      llvm::function_ref<void(llvm::MachineOperand &, const Contents &)> Visit);

  llvm::MachineBasicBlock &MBB;
  const RegisterFile &File;
  /// One for each register of each operand, in the block's order.
  llvm::SmallVector<uint64_t, 16> Meant;
};

/// Call before the delay-slot filler moves \p Filler down behind \p Delayed.
void prepareToFillSlot(llvm::MachineInstr &Filler, llvm::MachineInstr &Delayed,
                       const PermTarget &Target);

/// Call before the filler tries to fold the instruction before \p Restore into
/// it. A debug instruction between the two would prevent that.
void prepareToFoldRestore(llvm::MachineInstr &Restore,
                          const PermTarget &Target);

} // namespace perm::codegen

#endif
