//===- Libraries.h - The records of the runtime's libraries -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each flavour of the runtime is a folder, in which NAME.jsonl holds the
// records of NAME.a. A program does not say which flavour it was linked with,
// so that is taken to be the one whose records fit its profile best.

#ifndef PERM_STATS_LIBRARIES_H
#define PERM_STATS_LIBRARIES_H

#include "Stats/Profile.h"

namespace perm::stats {

/// The runtime of the toolchain to which the program \p Tool belongs, built or
/// installed, or nothing if there is none.
std::string findRuntime(llvm::StringRef Tool);

/// The records under \p Runtime of the functions that ran in \p P, apart from
/// those that have one among \p Own.
llvm::Expected<Records> readLibraryRecords(llvm::StringRef Runtime,
                                           const Profile &P,
                                           const Records &Own);

} // namespace perm::stats

#endif
