//===- OutputFile.h - A report's file ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_PERM_SIM_OUTPUTFILE_H
#define PERM_PERM_SIM_OUTPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace perm::model {

/// Opened before the run, so that a bad path costs no time. A regular file gets
/// its name only when it is complete; until then an older one stays as it is.
class OutputFile {
public:
  /// Gives null for an empty \p Path. "-" is stdout.
  static llvm::Expected<std::unique_ptr<OutputFile>>
  create(const std::string &Path);
  ~OutputFile();

  llvm::raw_ostream &stream() { return Stream ? *Stream : llvm::outs(); }
  bool replacesFile() const { return Temporary.has_value(); }
  llvm::Error commit();

private:
  std::string Path;
  std::optional<llvm::sys::fs::TempFile> Temporary;
  std::optional<llvm::raw_fd_ostream> Stream;
};

/// Has each signal that ends the process remove the unfinished files first.
/// LLVM's own handlers miss some, such as that of a closed pipe, and after
/// others let the run go on without its files.
class SignalCleanup {
public:
  /// Notes which signals are ignored. Must come before the first file.
  SignalCleanup();
  /// Must come after the last file.
  void install() const;

private:
  llvm::SmallVector<int, 4> Ignored;
};

} // namespace perm::model

#endif
