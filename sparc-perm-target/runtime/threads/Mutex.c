//===- Mutex.c - Mutexes and condition variables --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A mutex is one word. From the top it holds how often its owner has locked it
// again, the owner's number, whether a thread may be waiting, and its type.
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
};
#define MOST_AGAIN 0xfff00000U

static uint32_t ownMark(void) { return __perm_self->Number << OwnerShift; }

/// A deadline of 0 means not to wait at all.
static __attribute__((noinline)) int
lockSlowly(volatile uint32_t *Mutex, bool IsRecursive, uint64_t Deadline) {
  uint32_t Mark = ownMark();
  for (unsigned Left = __perm_tiled_cores > 1 ? Spins : 0;;) {
    uint32_t Word = *Mutex;
    if (Word == PTHREAD_MUTEX_INITIALIZER) {
      compareAndSwap(Mutex, Word, PTHREAD_MUTEX_DEFAULT);
    } else if (!(Word & OwnerMask)) {
      if (compareAndSwap(Mutex, Word, Word | Mark) == Word)
        return 0;
    } else if ((Word & OwnerMask) == ownMark() &&
               (IsRecursive || (Word & TypeMask) == PTHREAD_MUTEX_RECURSIVE)) {
      if (Word >= MOST_AGAIN)
        return EAGAIN;
      fetchAndAdd(Mutex, Again);
      return 0;
    } else if (!Deadline) {
      return EBUSY;
    } else if ((Word & OwnerMask) == ownMark() &&
               (Word & TypeMask) == PTHREAD_MUTEX_ERRORCHECK) {
      return EDEADLK;
    } else if (Left) {
      --Left;
    } else if (compareAndSwap(Mutex, Word, Word | HasWaiters) == Word) {
      if (!__perm_wait_until(Mutex, Word | HasWaiters, Deadline))
        return ETIMEDOUT;
      Mark |= HasWaiters; // Others may wait behind this thread.
    }
  }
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
  for (;;) {
    uint32_t New = Word >= Again ? Word - Again : Word & TypeMask;
    uint32_t Seen = compareAndSwap(Mutex, Word, New);
    if (Seen == Word)
      break;
    Word = Seen;
  }
  if (Word < Again && (Word & HasWaiters))
    __perm_wake(Mutex, 1);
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
