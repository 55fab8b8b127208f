//===- Profile.h - What perm-sim --profile-json writes ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_PROFILE_H
#define PERM_STATS_PROFILE_H

#include "Stats/Input.h"
#include "Stats/Records.h"
#include <map>

namespace perm::stats {

struct Profile {
  struct Function {
    std::string Name;
    Natural<32> Address;
    Natural<32> Size;
  };

  /// Those that ran.
  std::vector<Function> Functions;
  /// By address.
  std::map<int64_t, int64_t> Executions;
};

/// An error starts with "FileName: ".
llvm::Expected<Profile> parseProfile(llvm::StringRef Text,
                                     llvm::StringRef FileName);

struct JoinResult {
  /// Records whose function ran.
  size_t Matched = 0;
  /// Records that were left without counts, because the function of their name
  /// has another size, or because several have the same name and size.
  std::vector<std::string> Unmatched;
};

/// Fills in the execution counts of \p All. A function that \p P does not name
/// never ran.
JoinResult joinProfile(Records &All, const Profile &P);

} // namespace perm::stats

#endif
