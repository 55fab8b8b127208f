//===- Digest.h - Tells one build of a program from another -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_BINARY_DIGEST_H
#define PERM_BINARY_DIGEST_H

#include "llvm/Object/ELF.h"

namespace perm::binary {

/// Sixteen hexadecimal digits for the code and data of \p File and their
/// addresses. Symbols and debug information do not count.
llvm::Expected<std::string> digestOf(const llvm::object::ELF32BEFile &File);

} // namespace perm::binary

#endif
