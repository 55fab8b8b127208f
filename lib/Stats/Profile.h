//===- Profile.h - What perm-sim --profile-json writes ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_PROFILE_H
#define PERM_STATS_PROFILE_H

#include "Stats/Input.h"
#include "Stats/Records.h"
#include <map>
#include <unordered_map>

namespace perm::stats {

struct Profile {
  struct Function {
    std::string Name;
    Natural<32> Address;
    /// 0 for the code that has no symbol.
    Natural<32> Size;
    std::vector<std::string> Aliases;
    Natural<44> Instructions, Cycles, Moves, Permi5, Permi23;

    llvm::SmallVector<llvm::StringRef, 2> symbols() const;
    int64_t copies() const { return Moves + Permi5 + Permi23; }
  };

  /// One instruction.
  struct Site {
    int64_t Executions = 0, Cycles = 0;
    /// Cycles, by cause.
    std::map<std::string, int64_t> Stalls;
  };

  const Site &at(int64_t Address) const;
  bool hasCycles() const { return Engine != "fast"; }

  std::string Engine;
  /// Of the program. Older profiles have none.
  std::string Digest;
  /// Those that ran.
  std::vector<Function> Functions;
  /// By address.
  std::unordered_map<int64_t, Site> Sites;
};

/// An error starts with "FileName: ".
llvm::Expected<Profile> parseProfile(llvm::StringRef Text,
                                     llvm::StringRef FileName);

/// Movs and permis that ran in a function, and that no record covers.
struct Gap {
  std::string Symbol;
  int64_t Executed;
};

struct JoinResult {
  /// Records whose function ran.
  size_t Matched = 0;
  /// Records that were left without counts, because the function of their name
  /// has another size, or because several have the same name and size.
  std::vector<std::string> Unmatched;
  std::vector<Gap> Gaps;
};

/// Fills in the execution counts of \p All. A function that \p P does not name
/// never ran.
JoinResult joinProfile(Records &All, const Profile &P);

} // namespace perm::stats

#endif
