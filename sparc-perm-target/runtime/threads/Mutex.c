//===- Mutex.c - Mutexes and condition variables --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A mutex is one word. From the top it holds how often its owner has locked it
// again, the owner's number, whether a thread may be waiting, and its type.
//
// A thread that runs may take a free mutex ahead of one that is being woken,
// which spares switches. A thread that has lost in this way is handed the mutex
// on its next turn, so none starves.
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include <errno.h>
#include <limits.h>

enum {
  TypeMask = 3,
  HasWaiters = 4,
  OwnerShift = 3,
  OwnerMask = 0xfff << OwnerShift,
  Again = 1 << 15,
  /// No thread loses its core while it holds a mutex, so most are soon free.
  Spins = 200,
  LongestPause = 32,
};
#define MOST_AGAIN 0xfff00000U

static uint32_t ownMark(void) { return __perm_self->Number << OwnerShift; }

/// With the scheduler's lock, so that a release finds this thread waiting.
static int sleepFor(volatile uint32_t *Mutex, uint64_t Deadline) {
  uint32_t Mark = ownMark();
  for (unsigned Failures = 0;;) {
    uint32_t Word = *Mutex, Claim = (Word & TypeMask) | Mark;
    // A rival that locks and unlocks in step with this loop would always win.
    pauseFor(Failures % LongestPause);
    bool IsFree = !(Word & OwnerMask);
    if (compareAndSwap(Mutex, Word, IsFree ? Claim : Word | HasWaiters) !=
        Word) {
      ++Failures;
      continue;
    }
    int Error =
        IsFree ? 0
               : __perm_wait_to_take(Mutex, Mark & HasWaiters ? &Claim : NULL,
                                     Deadline);
    if (Error != EAGAIN)
      return Error;
    Mark |= HasWaiters; // Others may wait behind this thread.
  }
}

/// A deadline of 0 means not to wait at all.
static __attribute__((noinline)) int
lockSlowly(volatile uint32_t *Mutex, bool IsRecursive, uint64_t Deadline) {
  for (unsigned Left = __perm_tiled_cores > 1 ? Spins : 0;; --Left) {
    if (*Mutex == PTHREAD_MUTEX_INITIALIZER)
      compareAndSwap(Mutex, PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_DEFAULT);
    uint32_t Word = *Mutex;
    if (!(Word & OwnerMask)) {
      if (compareAndSwap(Mutex, Word, Word | ownMark()) == Word)
        return 0;
    } else if ((Word & OwnerMask) == ownMark()) {
      if (IsRecursive || (Word & TypeMask) == PTHREAD_MUTEX_RECURSIVE) {
        if (Word >= MOST_AGAIN)
          return EAGAIN;
        fetchAndAdd(Mutex, Again);
        return 0;
      }
      if (Deadline && (Word & TypeMask) == PTHREAD_MUTEX_ERRORCHECK)
        return EDEADLK;
    }
    if (!Deadline)
      return EBUSY;
    if (!Left)
      break;
  }
  __perm_lock_scheduler();
  int Error = sleepFor(Mutex, Deadline);
  __perm_unlock_scheduler();
  return Error;
}

static inline int lock(volatile uint32_t *Mutex, bool IsRecursive,
                       uint64_t Deadline) {
  uint32_t Free = IsRecursive ? 0 : *Mutex & TypeMask;
  if (compareAndSwap(Mutex, Free, Free | ownMark()) == Free)
    return 0;
  return lockSlowly(Mutex, IsRecursive, Deadline);
}

/// \p Word is what the mutex is likely to hold.
static inline void unlock(volatile uint32_t *Mutex, uint32_t Word) {
  while (Word >= Again || !(Word & HasWaiters)) {
    uint32_t New = Word >= Again ? Word - Again : Word & TypeMask;
    uint32_t Seen = compareAndSwap(Mutex, Word, New);
    if (Seen == Word)
      return;
    Word = Seen;
  }
  // Only the owner changes a mutex that has waiters, so this cannot fail.
  __perm_release(Mutex, Word, Word & TypeMask);
}

void __perm_lock(volatile int *Lock) {
  lock((volatile uint32_t *)Lock, true, NO_DEADLINE);
}
int __perm_try_lock(volatile int *Lock) {
  return lock((volatile uint32_t *)Lock, true, 0);
}
void __perm_unlock(volatile int *Lock) {
  unlock((volatile uint32_t *)Lock, ownMark());
}

int pthread_mutex_init(pthread_mutex_t *Mutex,
                       const pthread_mutexattr_t *Attributes) {
  *Mutex = Attributes ? Attributes->type : PTHREAD_MUTEX_DEFAULT;
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *Mutex) {
  return *Mutex != PTHREAD_MUTEX_INITIALIZER && (*Mutex & OwnerMask) ? EBUSY
                                                                     : 0;
}

int pthread_mutex_lock(pthread_mutex_t *Mutex) {
  return lock(Mutex, false, NO_DEADLINE);
}

int pthread_mutex_trylock(pthread_mutex_t *Mutex) {
  return lock(Mutex, false, 0);
}

int pthread_mutex_timedlock(pthread_mutex_t *Mutex,
                            const struct timespec *End) {
  uint64_t Deadline;
  if (!lock(Mutex, false, 0))
    return 0;
  return __perm_deadline(End, false, &Deadline) ? lock(Mutex, false, Deadline)
                                                : EINVAL;
}

int pthread_mutex_unlock(pthread_mutex_t *Mutex) {
  uint32_t Word = *(volatile uint32_t *)Mutex;
  if (Word == PTHREAD_MUTEX_INITIALIZER || (Word & OwnerMask) != ownMark())
    return EPERM;
  unlock(Mutex, Word);
  return 0;
}

// A condition variable counts its signals. A waiter that has read the count
// under the mutex misses none.

int pthread_cond_init(pthread_cond_t *Condition,
                      const pthread_condattr_t *Attributes) {
  *Condition = 0;
  return 0;
}

int pthread_cond_destroy(pthread_cond_t *Condition) { return 0; }

static int notify(pthread_cond_t *Condition, unsigned Count) {
  __perm_lock_scheduler();
  ++*Condition;
  __perm_wake_locked(Condition, Count);
  __perm_unlock_scheduler();
  return 0;
}

int pthread_cond_signal(pthread_cond_t *Condition) {
  return notify(Condition, 1);
}

int pthread_cond_broadcast(pthread_cond_t *Condition) {
  return notify(Condition, UINT_MAX);
}

static int await(pthread_cond_t *Condition, pthread_mutex_t *Mutex,
                 uint64_t Deadline) {
  uint32_t Count = *(volatile uint32_t *)Condition;
  int Error = pthread_mutex_unlock(Mutex);
  if (Error)
    return Error;
  bool IsWoken = __perm_wait_until(Condition, Count, Deadline);
  pthread_mutex_lock(Mutex);
  return IsWoken ? 0 : ETIMEDOUT;
}

int pthread_cond_wait(pthread_cond_t *Condition, pthread_mutex_t *Mutex) {
  return await(Condition, Mutex, NO_DEADLINE);
}

int pthread_cond_timedwait(pthread_cond_t *Condition, pthread_mutex_t *Mutex,
                           const struct timespec *End) {
  uint64_t Deadline;
  return __perm_deadline(End, false, &Deadline)
             ? await(Condition, Mutex, Deadline)
             : EINVAL;
}
