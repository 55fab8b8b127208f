//===- Tool.h - What perm-shuffle and perm-stats share ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_NOTATION_TOOL_H
#define PERM_NOTATION_TOOL_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace perm::notation {

/// Parses the command line of the tool \p Name. From then on the tool fails at
/// exit if its standard output could not be written.
void startTool(llvm::StringLiteral Name, int Argc, char **Argv,
               llvm::cl::OptionCategory &Options, llvm::StringRef Overview);

/// Prints "NAME: error: MESSAGE" and exits with status 1.
[[noreturn]] void fail(const llvm::Twine &Message);

/// Starts a line "NAME: KIND: " on standard error.
llvm::raw_ostream &diagnostic(llvm::StringRef Kind);

inline void require(bool Condition, const llvm::Twine &Message) {
  if (!Condition)
    fail(Message);
}

inline void orFail(llvm::Error Err, const llvm::Twine &Prefix = "") {
  if (Err)
    fail(Prefix + toString(std::move(Err)));
}

template <typename T>
T orFail(llvm::Expected<T> Value, const llvm::Twine &Prefix = "") {
  orFail(Value.takeError(), Prefix);
  return std::move(*Value);
}

/// Fails if a write to standard output has, so that no more work goes to waste.
void checkStandardOutput();

} // namespace perm::notation

#endif
