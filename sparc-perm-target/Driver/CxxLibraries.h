//===- CxxLibraries.h - The C++ libraries in a link -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// clang links them as clang++ does, since a program takes from an archive only
// what it uses. But a build may lack them, and a C program then does without.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_DRIVER_CXXLIBRARIES_H
#define PERM_TARGET_DRIVER_CXXLIBRARIES_H

#include "Driver/LeonToolChain.h"

namespace perm::sparc {

/// Adds the C++ libraries to \p Line. If they are not built, returns a message
/// that says how to build them.
std::optional<std::string> addCxxLibraries(const LeonToolChain &TC,
                                           const llvm::opt::ArgList &Args,
                                           llvm::opt::ArgStringList &Line);

} // namespace perm::sparc

#endif
