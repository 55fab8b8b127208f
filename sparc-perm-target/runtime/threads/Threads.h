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
#include "SpinLock.h"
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
  /// If not null, what the awaited lock holds once this thread has it.
  const uint32_t *Claim;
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
/// With the scheduler's lock: waits for \p Lock. If there is a \p Claim and
/// this thread is first in line at the release, the lock takes that value
/// without ever being free, and the result is 0. Otherwise it is ETIMEDOUT, or
/// EAGAIN for another try.
int __perm_wait_to_take(volatile uint32_t *Lock, const uint32_t *Claim,
                        uint64_t Deadline);
/// Changes \p Lock from \p Value to the claim of its oldest waiter, or without
/// one to \p Free, and wakes that waiter. False if it holds another value.
bool __perm_release(volatile uint32_t *Lock, uint32_t Value, uint32_t Free);
/// With the scheduler's lock: wakes as owners all who wait for \p Lock with
/// \p Claim, and returns their number.
unsigned __perm_share(volatile uint32_t *Lock, uint32_t Claim);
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
