//===- Callgrind.h - A profile for KCachegrind ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_REPORT_CALLGRIND_H
#define PERM_REPORT_CALLGRIND_H

#include "Binary/LineTable.h"
#include "Report/CallGraph.h"

namespace perm::model {

/// Writes the finished \p Graph in version 1 of the Callgrind format. Only a
/// run that was \p Pipelined has cycles and stalls.
void writeCallgrind(llvm::raw_ostream &OS, const CallGraph &Graph,
                    const binary::LineTable &Lines, llvm::StringRef Command,
                    bool Pipelined);

} // namespace perm::model

#endif
