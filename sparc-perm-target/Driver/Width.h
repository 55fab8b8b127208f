//===- Width.h - -mperm-width in clang's driver -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TARGET_DRIVER_WIDTH_H
#define PERM_TARGET_DRIVER_WIDTH_H

#include "clang/Driver/ToolChain.h"
#include "llvm/Support/Error.h"

namespace perm::sparc {

/// Refuses a width out of range, and warns of one that has no effect.
void checkWidthOption(const clang::driver::Driver &D,
                      const llvm::opt::ArgList &Args);

/// The width, if \p Args ask for permis of fewer registers than they can have.
std::optional<unsigned> narrowWidth(const llvm::opt::ArgList &Args);

/// Fails if the code of the ELF file \p Path has a permi of more than \p Width
/// registers.
llvm::Error checkProgramWidth(llvm::StringRef Path, unsigned Width);

} // namespace perm::sparc

#endif
