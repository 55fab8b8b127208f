//===- Profile.h - The counts of a run, in all and by function --*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_REPORT_PROFILE_H
#define PERM_REPORT_PROFILE_H

#include "Core/CodeCache.h"
#include "Core/Ledger.h"
#include "System/Program.h"

namespace perm::model {

struct Counts {
  uint64_t Instructions = 0;
  uint64_t Moves = 0, Permi5 = 0, Permi23 = 0, Nops = 0, Loads = 0, Stores = 0;
  EventCounts Events = {};

  uint64_t operator[](Event E) const { return Events[unsigned(E)]; }
  uint64_t cycles() const;
  void add(Op O, uint64_t Executions);
  void add(const EventCounts &More);
  void add(const Counts &More);
};

/// The name of a stall's cause in reports.
llvm::StringRef stallName(Event Cause);

Counts countAll(const CodeCache &Code, const Ledger &Events);

struct Profile {
  struct Row {
    Function Where;
    Counts Total;
  };
  struct Site {
    uint32_t PC;
    uint64_t Executions = 0;
    uint64_t Cycles = 0;
    EventCounts Events = {};
  };

  /// \p Events must have been itemized for the whole run.
  Profile(const Program &P, const CodeCache &Code, const Ledger &Events);
  /// Adds the profile of another core.
  void add(const Profile &Other);

  /// Of the program.
  std::string Digest;
  /// Both hold only what has run, in order of address.
  std::vector<Row> Functions;
  std::vector<Site> Sites;
};

} // namespace perm::model

#endif
