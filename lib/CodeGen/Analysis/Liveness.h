//===- Liveness.h - Which registers will be read again ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// LLVM's own record of liveness is too coarse after frame lowering. A live-in
// list names a whole pair when one half is live, and keeps registers whose last
// reader has since been deleted. Kill flags may be missing, and a function may
// have no lists at all. So this is a data-flow analysis of the operands, and it
// reads neither lists nor kill flags.
//
// It takes save and restore as LLVM does: they rename nothing, so the return
// that follows a restore reads %i0.

#ifndef PERM_CODEGEN_ANALYSIS_LIVENESS_H
#define PERM_CODEGEN_ANALYSIS_LIVENESS_H

#include "CodeGen/Analysis/RegisterFile.h"

namespace perm::codegen {

/// For code whose delay slots are not filled yet. Registers that are not
/// writable are live everywhere.
class Liveness {
public:
  Liveness(const llvm::MachineFunction &MF, const RegisterFile &File);

  /// Knows what LLVM's allocator knows of exceptions: only a block's last call
  /// leads to its landing pad, and the unwinder writes registers on the way.
  /// Otherwise any call may lead there, with all registers as they are.
  struct AsAllocated {};
  Liveness(const llvm::MachineFunction &MF, const RegisterFile &File,
           AsAllocated);

  /// Looks at no instruction yet. Ask liveOutAmong() about a block before
  /// anything else.
  struct OnDemand {};
  Liveness(const llvm::MachineFunction &MF, const RegisterFile &File, OnDemand);

  /// Call before \p MBB changes. All answers stay those for the code as it was.
  void remember(const llvm::MachineBasicBlock &MBB) { summarize(MBB); }

  /// Like liveOut(), but takes the registers outside \p Wanted as live, and
  /// searches only as far as it must.
  RegSet liveOutAmong(const llvm::MachineBasicBlock &MBB, RegSet Wanted);

  RegSet liveIn(const llvm::MachineBasicBlock &MBB) const {
    PERM_ASSERT(IsComplete, "liveness on demand knows no live-in sets yet");
    return Blocks[MBB.getNumber()].LiveIn | ~File.writable();
  }
  RegSet liveOut(const llvm::MachineBasicBlock &MBB) const;

  /// The part of liveIn() that the predecessors of \p MBB must provide.
  RegSet liveOnEdgeTo(const llvm::MachineBasicBlock &MBB) const {
    return liveIn(MBB) & ~(MBB.isEHPad() ? Unwound : 0);
  }

  /// What is live where \p MI may leave its block early for: a landing pad, or
  /// a label of an asm goto.
  RegSet liveAtSideExit(const llvm::MachineInstr &MI) const;

  /// One step of a backward walk that starts with liveOut().
  RegSet liveBefore(const llvm::MachineInstr &MI, RegSet LiveAfter) const {
    return File.effects(MI).liveBefore(LiveAfter | liveAtSideExit(MI)) |
           ~File.writable();
  }

  /// Makes the writable registers in each live-in list those of liveIn().
  void updateLiveInLists(llvm::MachineFunction &MF) const;

private:
  struct Block {
    RegSet Defs = 0;
    RegSet DefsBeforeSideExit = 0;
    RegSet LiveIn = 0; ///< Until complete(), only what the block itself reads.
    RegSet Searched = 0;
    /// The sets above cover the block up to and including this instruction.
    const llvm::MachineInstr *Seen = nullptr;
    bool MayHaveLeft = false;
    bool IsSummarized = false;
  };

  /// Reads on in \p MBB: to its end, or until each register of \p Wanted has
  /// been read or written.
  Block &summarize(const llvm::MachineBasicBlock &MBB,
                   std::optional<RegSet> Wanted = std::nullopt);
  void complete(const llvm::MachineFunction &MF);
  RegSet search(const llvm::MachineBasicBlock &From, RegSet Wanted);

  const RegisterFile &File;
  llvm::SmallVector<Block, 64> Blocks;
  RegSet Unwound = 0;
  bool OnlyLastCallThrows = false;
  bool IsComplete = false;
  size_t SearchSteps = 0;
};

} // namespace perm::codegen

#endif
