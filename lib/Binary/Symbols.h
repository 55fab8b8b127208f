//===- Symbols.h - The functions of an ELF file -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_BINARY_SYMBOLS_H
#define PERM_BINARY_SYMBOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace perm::binary {

struct Function {
  std::string Name;
  uint32_t Address;
  uint32_t Size;
  /// Its other symbols.
  std::vector<std::string> Aliases = {};
};

/// Those of the 32-bit big-endian \p Image, in order of address and without
/// overlaps.
llvm::Expected<std::vector<Function>> readFunctions(llvm::StringRef Image);

/// The one of those \p Functions that holds \p PC, or null.
const Function *functionAt(llvm::ArrayRef<Function> Functions, uint32_t PC);

} // namespace perm::binary

#endif
