//===- Emit.h - From shuffle code to machine instructions -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_SHUFFLE_EMIT_H
#define PERM_CODEGEN_SHUFFLE_EMIT_H

#include "CodeGen/Analysis/RegisterFile.h"

namespace perm::codegen {

/// Inserts \p Shuffle, whose registers are MCRegisters, before \p At, and
/// returns the new instructions.
///
/// The flags record the graph: a value that is not needed in the end, as on the
/// edge that closes a path, is read as undef and written as dead. \p LiveAfter
/// holds the registers that are needed after the code. A register outside
/// \p Defined has no value before it, and is read as undef too.
llvm::SmallVector<llvm::MachineInstr *, 4>
emitCode(const RegisterFile &File, llvm::MachineBasicBlock &MBB,
         llvm::MachineBasicBlock::iterator At, const llvm::DebugLoc &DL,
         llvm::ArrayRef<Instruction> Shuffle, RegSet LiveAfter,
         RegSet Defined = ~RegSet(0));

} // namespace perm::codegen

#endif
