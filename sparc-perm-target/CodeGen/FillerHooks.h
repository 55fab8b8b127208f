//===- FillerHooks.h - Calls from the delay-slot filler ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// CodeGen/Debug/DebugValues.h says what they are for. They change no
// instruction of a function that has neither permis nor tuning.

#ifndef PERM_SPARC_CODEGEN_FILLERHOOKS_H
#define PERM_SPARC_CODEGEN_FILLERHOOKS_H

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace perm::sparc {

void beforeFillingSlot(llvm::MachineInstr &Filler, llvm::MachineInstr &Delayed);
void beforeFoldingRestore(llvm::MachineInstr &Restore);

/// Whether the filler may look past the instruction just above \p Delayed. It
/// may not if Leon3/Schedule.h has already chosen.
bool mayFillSlotFromAfar(const llvm::MachineInstr &Delayed);

} // namespace perm::sparc

#endif
