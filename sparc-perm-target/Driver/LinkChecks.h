//===- LinkChecks.h - What the runtime cannot serve -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TARGET_DRIVER_LINKCHECKS_H
#define PERM_TARGET_DRIVER_LINKCHECKS_H

#include "Driver/LeonToolChain.h"

namespace perm::sparc {

/// For a link with the runtime: refuses the options that need a library which
/// it lacks, and warns where its libraries are not compiled as \p Args ask.
void checkRuntimeFits(const LeonToolChain &TC, const llvm::opt::ArgList &Args);

} // namespace perm::sparc

#endif
