//===- Bound.h - What the movs that still run are worth ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_BOUND_H
#define PERM_ANNOTATE_BOUND_H

#include "Annotate/Movs.h"
#include "Stats/Table.h"

namespace perm::annotate {

constexpr std::array<unsigned, 4> EstimatedWidths = {6, 8, 16, 32};

/// Each figure counts executions.
struct Bound {
  struct Share {
    int64_t Moves = 0, Cycles = 0, InSlots = 0;
    /// The function with the most movs of the class.
    const Function *Hottest = nullptr;
    int64_t InHottest = 0;
  };

  bool HasCycles = false;
  /// The model's counts.
  int64_t Instructions = 0, Cycles = 0, Moves = 0, Permis = 0;
  /// Their movs add up to Moves.
  std::array<Share, MovClassCount> Classes;
  int64_t MovesWithoutRecords = 0;
  /// What the model does not count as movs.
  int64_t Constants = 0, OtherCopies = 0;

  /// The instructions saved if permutations cost nothing, if one instruction
  /// does all that permutations can in a stretch, and if one does two movs.
  int64_t FreePermutations = 0, AnyPermutation = 0, TwoMovs = 0;
  /// The estimate for each of EstimatedWidths.
  std::array<double, EstimatedWidths.size()> ByWidth = {};
};

/// The result points into \p B.
Bound computeBound(const Build &B);

stats::Table classTable(const Bound &Result);
stats::Table savingTable(const Bound &Result);
void printBound(llvm::raw_ostream &OS, const Bound &Result);
void writeBoundJson(llvm::raw_ostream &OS, const Bound &Result);

} // namespace perm::annotate

#endif
