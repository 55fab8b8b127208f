//===- Threads.h - -pthread and -mtiles -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DRIVER_THREADS_H
#define PERM_DRIVER_THREADS_H

#include "Driver/LeonToolChain.h"

namespace perm::sparc {

/// Whether a link takes the libraries for several threads.
bool linksThreads(const llvm::opt::ArgList &Args);

void addThreadCompileOptions(const LeonToolChain &TC,
                             const llvm::opt::ArgList &Args,
                             llvm::opt::ArgStringList &CC1Args);

/// Must come before the inputs, and before the folder of the other libraries.
void addThreadLibraries(const LeonToolChain &TC, const llvm::opt::ArgList &Args,
                        llvm::opt::ArgStringList &Line);

} // namespace perm::sparc

#endif
