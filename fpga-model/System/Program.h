//===- Program.h - A SPARC executable ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_PROGRAM_H
#define PERM_SYSTEM_PROGRAM_H

#include "Binary/Symbols.h"
#include "Memory/Memory.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace perm::model {

using binary::Function;

/// The entry point and the functions of an ELF file that has been loaded.
class Program {
public:
  /// Checks \p Image and copies its segments to \p Ram.
  static llvm::Expected<Program> load(llvm::StringRef Image, Memory &Ram);

  uint32_t entry() const { return Entry; }
  /// Tells this build from others.
  const std::string &digest() const { return Digest; }
  /// The address and the length of each range that the file has bytes for.
  llvm::ArrayRef<std::pair<uint32_t, uint32_t>> contents() const {
    return Contents;
  }
  /// The function that holds \p PC, or null.
  const Function *functionAt(uint32_t PC) const;
  /// As in "0x40001234 in main+0x10".
  std::string describe(uint32_t PC) const;

private:
  uint32_t Entry = 0;
  std::string Digest;
  std::vector<std::pair<uint32_t, uint32_t>> Contents;
  /// In order of address, without overlaps.
  std::vector<Function> Functions;
};

} // namespace perm::model

#endif
