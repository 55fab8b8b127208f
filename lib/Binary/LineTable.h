//===- LineTable.h - The source line of each address ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_BINARY_LINETABLE_H
#define PERM_BINARY_LINETABLE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <optional>
#include <vector>

namespace perm::binary {

struct SourceFile {
  std::string Path;
  /// Of the text that was compiled. Only some compilers record it.
  std::optional<llvm::MD5::MD5Result> Checksum;
};

struct SourceLine {
  /// An index into LineTable::files().
  unsigned File = 0;
  /// From 1, or 0 if the code has no line.
  unsigned Number = 0;

  explicit operator bool() const { return Number != 0; }
  bool operator==(SourceLine L) const {
    return File == L.File && Number == L.Number;
  }
  bool operator!=(SourceLine L) const { return !(*this == L); }
};

/// Empty for a program that was compiled without -g.
class LineTable {
public:
  /// Reads the DWARF of the ELF file \p Image, which is not needed afterwards.
  static llvm::Expected<LineTable> read(llvm::MemoryBufferRef Image);

  SourceLine at(uint32_t Address) const;
  llvm::ArrayRef<SourceFile> files() const { return Files; }

private:
  struct Range {
    uint32_t Begin, End;
    SourceLine Line;
  };

  std::vector<SourceFile> Files;
  /// In order of address.
  std::vector<Range> Ranges;
};

} // namespace perm::binary

#endif
