//===- Wait.c - Waiting for a word, or for a time -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Threads.h"
#include <errno.h>
#include <tile_machine.h>
#include <time.h>

enum { Buckets = 64, CyclesPerMicrosecond = 80, Million = 1000000 };

static Thread *Waiters[Buckets];
/// Those that have a deadline, the earliest first.
Thread *__perm_timed;

static Thread **bucketOf(const volatile uint32_t *Word) {
  return &Waiters[(uintptr_t)Word * 0x9e3779b1U / (UINT32_MAX / Buckets + 1)];
}

/// Rounds up, and stops short of overflow.
static int64_t microsecondsOf(const struct timespec *Time) {
  int64_t Seconds = Time->tv_sec < 0 ? -1 : Time->tv_sec;
  return (Seconds < INT32_MAX ? Seconds : INT32_MAX) * Million +
         (Time->tv_nsec + 999) / 1000;
}

static int64_t clockMicroseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return microsecondsOf(&Now);
}

uint64_t __perm_now(void) {
  return __perm_tiled_cores ? tile_cycles()
                            : clockMicroseconds() * CyclesPerMicrosecond;
}

bool __perm_deadline(const struct timespec *Time, bool IsSpan,
                     uint64_t *Result) {
  if (Time->tv_nsec < 0 || Time->tv_nsec >= 1000L * Million)
    return false;
  int64_t Span = microsecondsOf(Time) - (IsSpan ? 0 : clockMicroseconds());
  // One more for the part of a microsecond that has already passed.
  *Result = __perm_now() + (Span > 0 ? (Span + 1) * CyclesPerMicrosecond : 0);
  return true;
}

uint64_t __perm_expire(void) {
  uint64_t Now = __perm_now();
  while (__perm_timed && __perm_timed->Deadline <= Now) {
    Thread *T = __perm_timed, **Link = bucketOf(T->Awaited);
    __perm_timed = T->NextTimed;
    while (*Link != T)
      Link = &(*Link)->Next;
    *Link = T->Next;
    T->HasTimedOut = true;
    __perm_ready(T);
  }
  return __perm_timed ? __perm_timed->Deadline : NO_DEADLINE;
}

bool __perm_wait_locked(const volatile uint32_t *Word, uint64_t Deadline) {
  Thread *Self = __perm_self;
  Self->HasTimedOut = false;
  Self->Awaited = Word;
  Self->Deadline = Deadline;
  Self->Next = NULL;
  Thread **Link = bucketOf(Word);
  while (*Link)
    Link = &(*Link)->Next;
  *Link = Self;
  if (Deadline != NO_DEADLINE) {
    for (Link = &__perm_timed; *Link && (*Link)->Deadline <= Deadline;)
      Link = &(*Link)->NextTimed;
    Self->NextTimed = *Link;
    *Link = Self;
  }
  __perm_suspend(true);
  return !Self->HasTimedOut;
}

bool __perm_wait_until(const volatile uint32_t *Word, uint32_t Value,
                       uint64_t Deadline) {
  __perm_lock_scheduler();
  bool IsWoken = *Word != Value || __perm_wait_locked(Word, Deadline);
  __perm_unlock_scheduler();
  return IsWoken;
}

void __perm_wait(const volatile uint32_t *Word, uint32_t Value) {
  __perm_wait_until(Word, Value, NO_DEADLINE);
}

/// The first link from \p Link on that holds a waiter for \p Word, or the end.
static Thread **nextWaiter(Thread **Link, const volatile uint32_t *Word) {
  while (*Link && (*Link)->Awaited != Word)
    Link = &(*Link)->Next;
  return Link;
}

static void wakeAt(Thread **Link) {
  Thread *T = *Link;
  *Link = T->Next;
  if (T->Deadline != NO_DEADLINE) {
    Thread **Timed = &__perm_timed;
    while (*Timed != T)
      Timed = &(*Timed)->NextTimed;
    *Timed = T->NextTimed;
  }
  __perm_ready(T);
}

void __perm_wake_locked(const volatile uint32_t *Word, unsigned Count) {
  for (Thread **Link = bucketOf(Word);
       Count && *(Link = nextWaiter(Link, Word)); --Count)
    wakeAt(Link);
}

void __perm_wake(const volatile uint32_t *Word, unsigned Count) {
  __perm_lock_scheduler();
  __perm_wake_locked(Word, Count);
  __perm_unlock_scheduler();
}

int __perm_wait_to_take(volatile uint32_t *Lock, const uint32_t *Claim,
                        uint64_t Deadline) {
  Thread *Self = __perm_self;
  Self->Claim = Claim;
  bool IsWoken = __perm_wait_locked(Lock, Deadline);
  bool Owns = Claim && !Self->Claim;
  Self->Claim = NULL;
  return Owns ? 0 : IsWoken ? EAGAIN : ETIMEDOUT;
}

bool __perm_release(volatile uint32_t *Lock, uint32_t Value, uint32_t Free) {
  __perm_lock_scheduler();
  Thread **Link = nextWaiter(bucketOf(Lock), Lock), *First = *Link;
  uint32_t New = First && First->Claim ? *First->Claim : Free;
  bool IsReleased = compareAndSwap(Lock, Value, New) == Value;
  if (IsReleased && First) {
    First->Claim = NULL;
    wakeAt(Link);
  }
  __perm_unlock_scheduler();
  return IsReleased;
}

unsigned __perm_share(volatile uint32_t *Lock, uint32_t Claim) {
  unsigned Count = 0;
  for (Thread **Link = bucketOf(Lock); *(Link = nextWaiter(Link, Lock));) {
    Thread *T = *Link;
    if (*T->Claim != Claim) {
      Link = &T->Next;
      continue;
    }
    T->Claim = NULL;
    wakeAt(Link);
    ++Count;
  }
  return Count;
}

/// Unlike the one of a program without threads, it lets others run.
WEAK int nanosleep(const struct timespec *Time, struct timespec *Left) {
  uint64_t Deadline;
  if (Time->tv_sec < 0 || !__perm_deadline(Time, true, &Deadline)) {
    errno = EINVAL;
    return -1;
  }
  uint32_t Unchanging = 0;
  while (__perm_wait_until(&Unchanging, 0, Deadline))
    ;
  return 0;
}
