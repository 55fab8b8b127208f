//===- Executable.h - The code of a linked program --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_BINARY_EXECUTABLE_H
#define PERM_BINARY_EXECUTABLE_H

#include "Binary/Operation.h"
#include "Binary/Symbols.h"

namespace perm::binary {

class Executable {
public:
  /// Reads the ELF file \p Image, which is not needed afterwards.
  static llvm::Expected<Executable> read(llvm::StringRef Image);

  const std::string &digest() const { return Digest; }
  llvm::ArrayRef<Function> functions() const { return Functions; }
  const Function *functionAt(uint32_t PC) const {
    return binary::functionAt(Functions, PC);
  }
  /// An operation for each word of \p F, which is one of functions().
  llvm::ArrayRef<Operation> code(const Function &F) const {
    return Code[&F - Functions.data()];
  }
  /// The addresses inside \p F that stand in the program's data, and so may be
  /// the targets of its indirect jumps.
  llvm::ArrayRef<uint32_t> labelsInData(const Function &F) const;

private:
  /// \p Image has been checked.
  llvm::Error readSections(llvm::StringRef Image);

  std::string Digest;
  std::vector<Function> Functions;
  std::vector<std::vector<Operation>> Code;
  /// Sorted.
  std::vector<uint32_t> Labels;
};

} // namespace perm::binary

#endif
