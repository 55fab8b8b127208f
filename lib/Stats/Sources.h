//===- Sources.h - Which source file a record is of -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A record names its file as the compiler was given it. So one name can stand
// for files in different folders, and one file can have several names.

#ifndef PERM_STATS_SOURCES_H
#define PERM_STATS_SOURCES_H

#include "Stats/Records.h"
#include "llvm/ADT/ArrayRef.h"

namespace perm::stats {

/// Keeps only the last record of each source file and function, since compiling
/// a file again appends its records again. Returns how many it dropped.
size_t dropSuperseded(Records &All);

/// Where one name stands for several files of a build, renames the files of
/// that name in all \p Builds, to as much of their paths' ends as tells them
/// apart. Builds in different places thus still agree on their names.
void disambiguateFiles(llvm::ArrayRef<Records *> Builds);

} // namespace perm::stats

#endif
