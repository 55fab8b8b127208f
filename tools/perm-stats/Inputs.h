//===- Inputs.h - The records and profiles of perm-stats --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_PERM_STATS_INPUTS_H
#define PERM_PERM_STATS_INPUTS_H

#include "Stats/Profile.h"
#include "llvm/Support/CommandLine.h"

namespace perm::stats {

llvm::cl::OptionCategory &toolOptions();

/// The files that the command line names.
struct BuildFiles {
  std::vector<std::string> Records;
  std::string Profile;
};

// Each of these ends the program if its input is bad.
Records loadRecords(llvm::ArrayRef<std::string> Files);
Profile loadProfile(const std::string &File);
/// The records of the library functions that ran and have none among \p Own.
Records loadLibraries(const Profile &P, const Records &Own);

/// Says how many of the executed movs and permis \p Gaps hold, if that is more
/// than the share \p Quiet of them.
void reportGaps(const Profile &P, std::vector<Gap> Gaps, double Quiet = 0);

} // namespace perm::stats

#endif
