//===- Annotate.h - The reports that read a program -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_PERM_STATS_ANNOTATE_H
#define PERM_PERM_STATS_ANNOTATE_H

#include "Inputs.h"

namespace perm::stats {

/// Whether the command line has any option of these reports.
bool wantsProgram();

/// Does what --annotate, --html or --bound asks for. \p Top is --top.
void reportOnProgram(const BuildFiles &Files,
                     llvm::ArrayRef<std::string> OldRecords,
                     std::optional<unsigned> Top);

} // namespace perm::stats

#endif
