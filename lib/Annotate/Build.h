//===- Build.h - A program with its profile and records ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_BUILD_H
#define PERM_ANNOTATE_BUILD_H

#include "Binary/Executable.h"
#include "Binary/LineTable.h"
#include "Stats/Profile.h"

namespace perm::annotate {

using binary::Function;
using binary::Operation;

class Build {
public:
  /// Fails unless \p Counts, from the file \p ProfilePath, is a profile of the
  /// program at \p Path. The line table is read only \p WithLines.
  static llvm::Expected<Build> open(llvm::StringRef Path, stats::Profile Counts,
                                    llvm::StringRef ProfilePath,
                                    bool WithLines);

  /// Gives each function without a record the first of \p More that describes
  /// its code. Returns how many have got one.
  size_t addRecords(stats::Records More);
  const stats::FunctionRecord *recordOf(const Function &F) const;

  const stats::Profile::Site &at(uint32_t PC) const { return Counts.at(PC); }
  /// The functions that have the symbol or the C++ name \p Name, with or
  /// without its parameters, and the parts that GCC has split from them.
  std::vector<const Function *> functionsNamed(llvm::StringRef Name) const;

  std::string Path;
  binary::Executable Program;
  binary::LineTable Lines;
  stats::Profile Counts;

private:
  /// By the function's address.
  std::map<uint32_t, stats::FunctionRecord> Recorded;
};

/// \p Symbol without a suffix such as GCC's ".part.0".
inline llvm::StringRef stemOf(llvm::StringRef Symbol) {
  return Symbol.take_front(Symbol.find('.', 1));
}

} // namespace perm::annotate

#endif
