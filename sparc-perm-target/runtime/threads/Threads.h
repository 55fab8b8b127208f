//===- Threads.h - What the parts of the thread library share -----*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thread runs until it waits, yields or ends. Each tile has one queue of
// threads that are ready, from which all its cores take. One spin lock guards
// that queue and all waiting. A switch of threads passes the lock on: the old
// thread takes it, and the new one releases it.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_THREADS_THREADS_H
#define PERM_THREADS_THREADS_H

#include "Scheduling.h"
#include <pthread.h>
#include <reent.h>

#define WEAK __attribute__((weak))

enum { MostKeys = 128, DefaultStackBytes = 256 << 10 };
/// The place of a time that never comes.
#define NO_DEADLINE UINT64_MAX

struct Thread {
  /// While it does not run, its flushed frame. Switch.S knows these two.
  void *Frame, *ThreadPointer;
  /// In the queue of ready threads, or among those that wait for a word.
  Thread *Next;
  Thread *NextTimed;
  const volatile uint32_t *Awaited;
  uint64_t Deadline;
  bool HasTimedOut;
  /// Names it as the owner of a mutex.
  uint16_t Number;
  /// The lowest word of its stack, which holds a canary; or null.
  uint32_t *StackLimit;

  void *(*Start)(void *);
  void *Argument, *Result;
  /// What malloc gave for all of it.
  void *Block;
  volatile uint32_t HasEnded;
  bool IsDetached;
  struct _pthread_cleanup_context *Cleanups;
  struct KeyValue *Keys;
};

extern _Thread_local Thread *__perm_self;
extern _Thread_local struct _reent *__perm_reent;
/// 0 on a machine that has no registers for tiles.
extern unsigned __perm_tiled_cores;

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

static inline void spinLock(volatile uint32_t *Lock) {
  while (compareAndSwap(Lock, 0, 1))
    while (*Lock)
      ;
}

static inline void spinUnlock(volatile uint32_t *Lock) {
  __asm__ volatile("" : : : "memory");
  *Lock = 0;
}

// A thread and a core begin with these, and with the lock.
void __perm_enter_thread(void);
_Noreturn void __perm_idle(void);

/// Starts \p Core, unless it is the first.
void __perm_add_core(unsigned Core, Thread *Idle);

// Wait.c
/// In cycles, or in what stands for them on a machine without tiles.
uint64_t __perm_now(void);
/// The deadline for a time of the clock, or for a span from now. False if
/// \p Time is not valid.
bool __perm_deadline(const struct timespec *Time, bool IsSpan,
                     uint64_t *Result);
/// As __perm_wait. False if the deadline has ended it.
bool __perm_wait_until(const volatile uint32_t *Word, uint32_t Value,
                       uint64_t Deadline);
/// With the lock: the same, whatever the word holds.
bool __perm_wait_locked(const volatile uint32_t *Word, uint64_t Deadline);
/// With the lock: makes ready those whose time is up. Returns the next
/// deadline.
uint64_t __perm_expire(void);
extern Thread *__perm_timed;

// Mutex.c
/// A mutex of newlib's, which is recursive and starts as 0.
void __perm_lock(volatile int *Lock);
int __perm_try_lock(volatile int *Lock);
void __perm_unlock(volatile int *Lock);

// Keys.c
void __perm_destroy_keys(void);

#endif
