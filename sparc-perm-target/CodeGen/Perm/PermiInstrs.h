//===- PermiInstrs.h - Permis as machine instructions -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_PERM_PERMIINSTRS_H
#define PERM_SPARC_CODEGEN_PERM_PERMIINSTRS_H

#include "Shuffle/Code.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include <optional>

namespace perm::sparc {

/// Whether \p MachineOpcode is that of a permi5 or a permi23.
bool isPermi(unsigned MachineOpcode);

/// \p MI as shuffle code, if it is a permi.
std::optional<Instruction> decodePermi(const llvm::MachineInstr &MI);

/// Inserts the permi \p I before \p At.
llvm::MachineInstr &emitPermi(llvm::MachineBasicBlock &MBB,
                              llvm::MachineBasicBlock::iterator At,
                              const llvm::DebugLoc &DL, const Instruction &I);

} // namespace perm::sparc

#endif
