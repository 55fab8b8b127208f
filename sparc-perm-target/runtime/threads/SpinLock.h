//===- SpinLock.h - Atomic steps, and a lock between cores --------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_THREADS_SPINLOCK_H
#define PERM_THREADS_SPINLOCK_H

#include <stdint.h>

static inline uint32_t compareAndSwap(volatile uint32_t *Word, uint32_t Old,
                                      uint32_t New) {
  __asm__ volatile("casa [%1] 0xb, %2, %0"
                   : "+r"(New)
                   : "r"(Word), "r"(Old)
                   : "memory");
  return New;
}

static inline uint32_t fetchAndAdd(volatile uint32_t *Word, uint32_t Step) {
  for (uint32_t Old = *Word, Seen;; Old = Seen)
    if ((Seen = compareAndSwap(Word, Old, Old + Step)) == Old)
      return Old;
}

static inline void pauseFor(unsigned Rounds) {
#pragma nounroll
  for (; Rounds; --Rounds)
    __asm__ volatile("nop");
}

/// Cores get it in the order in which they ask. Nothing disturbs the rhythm of
/// this machine, so a core that loses one race for a lock may lose them all.
typedef struct {
  volatile uint32_t NextTicket, Served;
} SpinLock;

static inline void spinLock(SpinLock *Lock) {
  for (uint32_t Ticket = fetchAndAdd(&Lock->NextTicket, 1);
       Lock->Served != Ticket;)
    ;
  __asm__ volatile("" : : : "memory");
}

static inline void spinUnlock(SpinLock *Lock) {
  __asm__ volatile("" : : : "memory");
  ++Lock->Served;
}

#endif
