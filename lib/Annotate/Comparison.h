//===- Comparison.h - One function in two builds ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_COMPARISON_H
#define PERM_ANNOTATE_COMPARISON_H

#include "Annotate/Listing.h"
#include "Stats/Table.h"

namespace perm::annotate {

/// The code of one source line in both builds.
struct ComparedLine {
  /// Null for code without a line.
  const SourcePlace *Place = nullptr;
  int64_t OldCycles = 0, NewCycles = 0;
  /// Old beside new. One of each pair may be null.
  std::vector<std::pair<const ListingRow *, const ListingRow *>> Pairs;
};

/// Two compilers order their blocks differently, so this goes by source line,
/// unless a build has no lines. Like instructions stand side by side.
std::vector<ComparedLine> compare(const Listing &Old, const Listing &New);

/// The totals and stalls of both, and their differences.
stats::Table compareTotals(const Listing &Old, const Listing &New);

/// As in "120 -> 100 (-20)".
std::string describeChange(int64_t Old, int64_t New);

} // namespace perm::annotate

#endif
