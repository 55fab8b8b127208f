//===- Emit.cpp - From shuffle code to machine instructions ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Shuffle/Emit.h"
#include "CodeGen/Analysis/Transfers.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

/// Flags the operands of \p MI, which is \p I, whose values nobody needs.
/// Returns what is live before it.
static RegSet flagUnneeded(const RegisterFile &File, MachineInstr &MI,
                           const perm::Instruction &I, RegSet LiveAfter) {
  RegSet Needed = 0;
  if (I.Op == Opcode::Xor || I.Op == Opcode::Mov)
    Needed = ~RegSet(0);
  else
    forEachTransfer(I, [&](Reg From, Reg To) {
      if (File.set(To) & LiveAfter)
        Needed |= File.set(From);
    });

  for (MachineOperand &MO : MI.explicit_operands()) {
    if (MO.isDef())
      MO.setIsDead(!(File.set(MO.getReg()) & LiveAfter));
    else
      MO.setIsUndef(!(File.set(MO.getReg()) & Needed));
  }
  return File.effects(MI).liveBefore(LiveAfter);
}

SmallVector<MachineInstr *, 4>
codegen::emitCode(const RegisterFile &File, MachineBasicBlock &MBB,
                  MachineBasicBlock::iterator At, const DebugLoc &DL,
                  ArrayRef<Instruction> Shuffle, RegSet LiveAfter,
                  RegSet Defined) {
  SmallVector<MachineInstr *, 4> Emitted;
  for (const Instruction &I : Shuffle) {
    PERM_ASSERT(!(File.set(I) & ~File.writable()),
                "shuffle code must name writable registers only");
    Emitted.push_back(&File.target().emit(MBB, At, DL, I));
  }

  RegSet Live = LiveAfter | ~File.writable();
  for (size_t N = Shuffle.size(); N-- != 0;)
    Live = flagUnneeded(File, *Emitted[N], Shuffle[N], Live);

  Defined |= ~File.writable();
  for (MachineInstr *MI : Emitted) {
    for (MachineOperand &MO : MI->explicit_uses())
      if (!(File.set(MO.getReg()) & Defined))
        MO.setIsUndef();
    Defined = File.effects(*MI).definedAfter(Defined);
  }
  return Emitted;
}
