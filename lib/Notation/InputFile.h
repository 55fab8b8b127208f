//===- InputFile.h - Reads a tool's input, up to a limit --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_NOTATION_INPUTFILE_H
#define PERM_NOTATION_INPUTFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <cstdio>
#include <memory>
#include <string>

namespace perm::notation {

constexpr size_t MaxInputMiB = 256;

/// Text that can be read more than once, and is never in memory as a whole.
/// Unlike MemoryBuffer, it gives up on an endless stream. Errors name the file.
class InputFile {
public:
  /// Opens the file \p Name, or standard input for "-".
  static llvm::Expected<InputFile> open(llvm::StringRef Name);
  /// Stands for a file that holds \p Text.
  InputFile(llvm::StringRef Name, llvm::StringRef Text)
      : Name(Name), Head(Text) {}

  /// Visits each line, without its LF, CRLF or CR, until one gives an error.
  /// The numbers start at 1.
  llvm::Error forEachLine(
      llvm::function_ref<llvm::Error(llvm::StringRef Line, unsigned Number)>
          Visit) const;
  llvm::Error
  forEachChunk(llvm::function_ref<llvm::Error(llvm::StringRef)> Visit) const;

  llvm::StringRef name() const { return Name; }

private:
  struct Closer {
    void operator()(std::FILE *File) const { std::fclose(File); }
  };
  using Handle = std::unique_ptr<std::FILE, Closer>;

  llvm::Error store(std::FILE *Stream);
  llvm::Error append(llvm::StringRef Chunk);

  std::string Name;
  /// The text is Head and then Tail. A regular file is its own Tail. The start
  /// of a stream is in Head, and the rest in a temporary file with no name.
  std::string Head;
  Handle Tail;
};

/// All the text of InputFile::open(Name).
llvm::Expected<std::string> readInputFile(llvm::StringRef Name);

} // namespace perm::notation

#endif
