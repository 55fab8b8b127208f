//===- Synchronise.c - Barriers, semaphores and the other locks -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Threads.h"
#include <errno.h>
#include <limits.h>
#include <semaphore.h>

int pthread_once(pthread_once_t *Once, void (*Routine)(void)) {
  enum { Fresh, Done, Running };
  volatile uint32_t *State = (volatile uint32_t *)&Once->init_executed;
  if (*State != Done && compareAndSwap(State, Fresh, Running) == Fresh) {
    Routine();
    *State = Done;
    __perm_wake(State, UINT_MAX);
  }
  while (*State != Done)
    __perm_wait(State, Running);
  __asm__ volatile("" : : : "memory");
  return 0;
}

// A barrier holds how many threads it takes, and below that how many have come.

enum { CountShift = 16, ArrivedMask = 0xffff };

int pthread_barrier_init(pthread_barrier_t *Barrier,
                         const pthread_barrierattr_t *Attributes,
                         unsigned Count) {
  if (!Count || Count > ArrivedMask)
    return EINVAL;
  *Barrier = Count << CountShift;
  return 0;
}

int pthread_barrier_destroy(pthread_barrier_t *Barrier) {
  return *Barrier & ArrivedMask ? EBUSY : 0;
}

/// A thread that is woken does not look at the barrier again, which may be
/// gone.
int pthread_barrier_wait(pthread_barrier_t *Barrier) {
  __perm_lock_scheduler();
  uint32_t Word = ++*Barrier;
  bool IsLast = (Word & ArrivedMask) == Word >> CountShift;
  if (IsLast) {
    *Barrier = Word & ~ArrivedMask;
    __perm_wake_locked(Barrier, UINT_MAX);
  } else {
    __perm_wait_locked(Barrier, NO_DEADLINE);
  }
  __perm_unlock_scheduler();
  return IsLast ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

// A spin lock is a mutex, which spins for a while. It must then sleep, since
// the owner may be waiting for a core.

int pthread_spin_init(pthread_spinlock_t *Lock, int IsShared) {
  return pthread_mutex_init(Lock, NULL);
}
int pthread_spin_destroy(pthread_spinlock_t *Lock) {
  return pthread_mutex_destroy(Lock);
}
int pthread_spin_trylock(pthread_spinlock_t *Lock) {
  return pthread_mutex_trylock(Lock);
}
int pthread_spin_lock(pthread_spinlock_t *Lock) {
  return pthread_mutex_lock(Lock);
}
int pthread_spin_unlock(pthread_spinlock_t *Lock) {
  return pthread_mutex_unlock(Lock);
}

// A read-write lock counts its readers down from the initialiser, or is 0.
// A release hands it to the oldest waiter, and a reader lets in all others.

#define UNLOCKED PTHREAD_RWLOCK_INITIALIZER
enum { Written = 0, OneReader = UNLOCKED - 1 };

int pthread_rwlock_init(pthread_rwlock_t *Lock,
                        const pthread_rwlockattr_t *Attributes) {
  *Lock = UNLOCKED;
  return 0;
}

int pthread_rwlock_destroy(pthread_rwlock_t *Lock) {
  return *Lock == UNLOCKED ? 0 : EBUSY;
}

static bool tryToTake(volatile uint32_t *Lock, bool Writes) {
  for (;;) {
    uint32_t Word = *Lock;
    if (Writes ? Word != UNLOCKED : Word == Written)
      return false;
    if (compareAndSwap(Lock, Word, Writes ? Written : Word - 1) == Word)
      return true;
  }
}

static int take(volatile uint32_t *Lock, bool Writes, uint64_t Deadline) {
  if (tryToTake(Lock, Writes))
    return 0;
  const uint32_t Claim = Writes ? Written : OneReader;
  __perm_lock_scheduler();
  int Error =
      tryToTake(Lock, Writes) ? 0 : __perm_wait_to_take(Lock, &Claim, Deadline);
  if (!Error && !Writes)
    fetchAndAdd(Lock, -__perm_share(Lock, OneReader));
  __perm_unlock_scheduler();
  return Error;
}

static int takeUntil(pthread_rwlock_t *Lock, bool Writes,
                     const struct timespec *End) {
  uint64_t Deadline;
  return __perm_deadline(End, false, &Deadline) ? take(Lock, Writes, Deadline)
                                                : EINVAL;
}

int pthread_rwlock_rdlock(pthread_rwlock_t *Lock) {
  return take(Lock, false, NO_DEADLINE);
}
int pthread_rwlock_wrlock(pthread_rwlock_t *Lock) {
  return take(Lock, true, NO_DEADLINE);
}
int pthread_rwlock_tryrdlock(pthread_rwlock_t *Lock) {
  return tryToTake(Lock, false) ? 0 : EBUSY;
}
int pthread_rwlock_trywrlock(pthread_rwlock_t *Lock) {
  return tryToTake(Lock, true) ? 0 : EBUSY;
}
int pthread_rwlock_timedrdlock(pthread_rwlock_t *Lock,
                               const struct timespec *End) {
  return takeUntil(Lock, false, End);
}
int pthread_rwlock_timedwrlock(pthread_rwlock_t *Lock,
                               const struct timespec *End) {
  return takeUntil(Lock, true, End);
}

int pthread_rwlock_unlock(pthread_rwlock_t *Lock) {
  for (;;) {
    uint32_t Word = *Lock;
    if (Word == UNLOCKED)
      return EPERM;
    if (Word == Written || Word == OneReader
            ? __perm_release(Lock, Word, UNLOCKED)
            : compareAndSwap(Lock, Word, Word + 1) == Word)
      return 0;
  }
}

// A post goes straight to the oldest waiter, so a semaphore with waiters is 0.

static int fail(int Error) {
  errno = Error;
  return -1;
}

int sem_init(sem_t *Semaphore, int IsShared, unsigned Value) {
  Semaphore->value = Value;
  return Value > SEM_VALUE_MAX ? fail(EINVAL) : 0;
}

int sem_destroy(sem_t *Semaphore) { return 0; }

int sem_getvalue(sem_t *Semaphore, int *Value) {
  *Value = (int)Semaphore->value;
  return 0;
}

int sem_post(sem_t *Semaphore) {
  for (;;) {
    uint32_t Value = Semaphore->value;
    if (Value >= SEM_VALUE_MAX)
      return fail(EOVERFLOW);
    if (__perm_release(&Semaphore->value, Value, Value + 1))
      return 0;
  }
}

static bool tryToLower(sem_t *Semaphore) {
  for (uint32_t Value; (Value = Semaphore->value);)
    if (compareAndSwap(&Semaphore->value, Value, Value - 1) == Value)
      return true;
  return false;
}

static int lower(sem_t *Semaphore, uint64_t Deadline) {
  if (tryToLower(Semaphore))
    return 0;
  const uint32_t Claim = 0;
  __perm_lock_scheduler();
  int Error = tryToLower(Semaphore)
                  ? 0
                  : __perm_wait_to_take(&Semaphore->value, &Claim, Deadline);
  __perm_unlock_scheduler();
  return Error ? fail(Error) : 0;
}

int sem_wait(sem_t *Semaphore) { return lower(Semaphore, NO_DEADLINE); }
int sem_trywait(sem_t *Semaphore) {
  return tryToLower(Semaphore) ? 0 : fail(EAGAIN);
}

int sem_timedwait(sem_t *Semaphore, const struct timespec *End) {
  uint64_t Deadline;
  return __perm_deadline(End, false, &Deadline) ? lower(Semaphore, Deadline)
                                                : fail(EINVAL);
}
