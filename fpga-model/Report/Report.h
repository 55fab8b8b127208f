//===- Report.h - Prints counts as tables and as JSON -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_REPORT_REPORT_H
#define PERM_REPORT_REPORT_H

#include "System/Simulator.h"

namespace perm::model {

struct RunSummary {
  bool Pipelined;
  Stop Outcome;
  int ExitStatus;
  Counts Total;
  std::optional<TiledCounts> Tiled = std::nullopt;
};

void printStats(llvm::raw_ostream &OS, const RunSummary &Run);
void writeStatsJson(llvm::raw_ostream &OS, const RunSummary &Run);
void printProfile(llvm::raw_ostream &OS, const RunSummary &Run,
                  const Profile &P);
void writeProfileJson(llvm::raw_ostream &OS, const RunSummary &Run,
                      const Profile &P);

} // namespace perm::model

#endif
