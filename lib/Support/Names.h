//===- Names.h - Symbols as their authors wrote them ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SUPPORT_NAMES_H
#define PERM_SUPPORT_NAMES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"

namespace perm {
inline namespace support {

/// The demangler recurses without a limit, so a longer symbol stays as it is.
constexpr size_t MaxDemangledSymbol = 4096;

/// Whether demangled() will try to demangle \p Symbol.
inline bool looksMangled(llvm::StringRef Symbol) {
  return Symbol.starts_with("_Z") && Symbol.size() <= MaxDemangledSymbol;
}

/// The C++ name of \p Symbol, or \p Symbol itself if it has none.
inline std::string demangled(llvm::StringRef Symbol) {
  return looksMangled(Symbol) ? llvm::demangle(Symbol) : Symbol.str();
}

} // namespace support
} // namespace perm

#endif
