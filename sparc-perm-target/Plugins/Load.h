//===- Load.h - Loads a plug-in, or says why not ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TARGET_PLUGINS_LOAD_H
#define PERM_TARGET_PLUGINS_LOAD_H

#include "llvm/Support/Error.h"

namespace perm::sparc {

/// Loads the shared library \p Path for good, unless it was built for another
/// compiler. If a bare name is that of a file in the current folder, \p Path
/// gets a "./", so that LLVM's own loaders find the same file afterwards.
llvm::Error loadPlugin(std::string &Path);

} // namespace perm::sparc

#endif
