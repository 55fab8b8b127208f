//===- Records.h - Reads the records of -mperm-stats ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_RECORDS_H
#define PERM_STATS_RECORDS_H

#include "Notation/InputFile.h"
#include "Shuffle/Graph.h"
#include "Stats/Schema.h"

namespace perm::stats {

using Records = std::vector<FunctionRecord>;

/// Appends the JSON Lines of \p File to \p Out. An error starts with
/// "name:line: ". If \p Wants is given, it chooses the lines to read.
llvm::Error
readRecords(const notation::InputFile &File, Records &Out,
            llvm::function_ref<bool(llvm::StringRef Line)> Wants = nullptr);

/// The graph of a record that readRecords() has accepted.
Graph graphOf(const GraphRecord &G);

} // namespace perm::stats

#endif
