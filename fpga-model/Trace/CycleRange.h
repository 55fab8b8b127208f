//===- CycleRange.h - The cycles that a trace covers ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TRACE_CYCLERANGE_H
#define PERM_TRACE_CYCLERANGE_H

#include <cstdint>

namespace perm::model {

/// Both ends are included.
struct CycleRange {
  uint64_t First = 0, Last = UINT64_MAX;

  bool overlaps(uint64_t Start, uint64_t Length) const {
    return Start <= Last && Start + Length > First;
  }
};

} // namespace perm::model

#endif
