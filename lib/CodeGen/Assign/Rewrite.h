//===- Rewrite.h - From a colouring to machine code -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_ASSIGN_REWRITE_H
#define PERM_CODEGEN_ASSIGN_REWRITE_H

#include "CodeGen/Assign/Extract.h"

namespace perm::codegen::assign {

/// Renames the registers of \p MF, deletes LLVM's movs, emits the shuffles and
/// renews the record of liveness. That leaves \p Code and \p X stale.
void rewrite(const RegisterFile &File, const Steps &Code, const Extraction &X,
             const Coloring &Colors, Method How, llvm::MachineFunction &MF,
             llvm::Pass &Owner);

} // namespace perm::codegen::assign

#endif
