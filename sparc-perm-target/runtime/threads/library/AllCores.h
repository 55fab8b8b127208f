//===- AllCores.h - Holding off the other cores as well -----------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The files that hold off interrupts to be atomic are compiled again with this
// in front, which makes each such stretch take a lock too.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_LIBRARY_ALLCORES_H
#define PERM_LIBRARY_ALLCORES_H

#include "../../leon3/Interrupts.h"
#include "../SpinLock.h"

extern SpinLock __perm_core_lock;

static inline uint32_t exchangeLevelAndLock(uint32_t Level) {
  if (Level != InterruptLevel) {
    spinUnlock(&__perm_core_lock);
    return exchangeLevel(Level - 1);
  }
  // The added 1 tells the end of the stretch from its start at any level.
  uint32_t Old = exchangeLevel(Level) + 1;
  spinLock(&__perm_core_lock);
  return Old;
}

#define exchangeLevel exchangeLevelAndLock

#endif
