//===- Options.h - The configuration of the pipeline ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_OPTIONS_H
#define PERM_CORE_PIPELINE_OPTIONS_H

#include "Memory/Options.h"
#include "llvm/Support/Error.h"

namespace perm::model {

/// docs/model.md gives the source of each default.
struct PipelineOptions : MemoryOptions {
  bool Prediction = true;
  /// Whether a trap undoes the permis in flight, as it must.
  bool Reversal = true;

  /// Cycles that an instruction waits for a load just before it.
  unsigned LoadDelay = 1;
  /// Cycles for which an instruction occupies the pipeline.
  unsigned MulCycles = 1, DivCycles = 35;
  /// Cycles from an instruction to the first one that can use its result.
  /// Doubles take one more to divide and for a square root.
  unsigned MulLatency = 2, FpLatency = 4, FpDivLatency = 16, FpSqrtLatency = 24;

  llvm::Error validate() const;
};

} // namespace perm::model

#endif
