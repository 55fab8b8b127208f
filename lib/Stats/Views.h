//===- Views.h - Tables made from records -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_VIEWS_H
#define PERM_STATS_VIEWS_H

#include "Stats/Profile.h"
#include "Stats/Table.h"

namespace perm::stats {

enum class View { Functions, Files, Graphs, Totals, Sizes, Shapes, Origins };

/// The table, in its default order. It has execution counts if \p Profiled, and
/// then also rows for the \p Gaps.
Table makeTable(View Kind, const Records &All, bool Profiled,
                llvm::ArrayRef<Gap> Gaps = {});

/// The functions whose shuffle code or size differs, the largest change first.
Table diffFunctions(const Records &Old, const Records &New);
Table diffTotals(const Records &Old, const Records &New);

/// Prints the rows of a View::Graphs table as input for perm-shuffle.
void printGraphLines(llvm::raw_ostream &OS, const Table &Graphs);

} // namespace perm::stats

#endif
