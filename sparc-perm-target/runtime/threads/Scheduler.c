//===- Scheduler.c - Which thread runs on which core ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Threads.h"
#include <stdlib.h>
#include <string.h>
#include <tile_machine.h>
#include <unistd.h>

void __perm_switch(Thread *From, Thread *To);
void __perm_core_entry(void);

enum { FaultStatus = 126, LongestSleep = 1 << 30 };

static SpinLock Lock;
static Thread *FirstReady, *LastReady;
static Thread *IdleThreads[PERM_MAX_CORES];
/// A bit for each core that sleeps, and that nobody has woken yet.
static uint32_t Sleeping;
/// While a core looks for a thread, it takes the first that it makes ready.
static bool IsLooking;

bool (*__perm_poll)(void);
unsigned __perm_tiled_cores;

bool __perm_is_tiled(void) { return __perm_tiled_cores; }
void __perm_lock_scheduler(void) { spinLock(&Lock); }
void __perm_unlock_scheduler(void) { spinUnlock(&Lock); }

static unsigned thisCore(void) {
  return __perm_tiled_cores ? tile_read(PERM_TILE_CORE) : 0;
}

/// Writes all windows to the stack, and gives the innermost frame.
static inline __attribute__((always_inline)) uintptr_t flushedStack(void) {
  uintptr_t Stack;
  __asm__ volatile("ta 3; mov %%sp, %0" : "=r"(Stack) : : "memory");
  return Stack;
}

void __perm_fail(const char *Why) {
  if (__perm_tiled_cores) {
    tile_write(PERM_TILE_A, flushedStack());
    tile_write(PERM_TILE_FAIL, (uintptr_t)Why);
  }
  write(STDERR_FILENO, Why, strlen(Why));
  write(STDERR_FILENO, "\n", 1);
  _exit(FaultStatus);
}

void __perm_wake_core(void) {
  if (!Sleeping)
    return;
  unsigned Core = 0;
  while (!(Sleeping >> Core & 1))
    ++Core;
  Sleeping &= Sleeping - 1;
  tile_write(PERM_TILE_WAKE, Core);
}

void __perm_ready(Thread *T) {
  T->Next = NULL;
  *(FirstReady ? &LastReady->Next : &FirstReady) = T;
  LastReady = T;
  if (!IsLooking || T != FirstReady)
    __perm_wake_core();
}

/// A core that takes a thread leaves its alarm, so another must set one.
static Thread *takeReady(void) {
  IsLooking = true;
  if (__perm_timed)
    __perm_expire();
  while (!FirstReady && __perm_poll && __perm_poll())
    ;
  IsLooking = false;
  Thread *T = FirstReady;
  if (!T)
    return NULL;
  FirstReady = T->Next;
  if (__perm_timed)
    __perm_wake_core();
  return T;
}

void __perm_suspend(bool IsWorthNaming) {
  Thread *Self = __perm_self;
  if (Self->StackLimit && *Self->StackLimit != (uintptr_t)Self)
    __perm_fail("a thread has overflowed its stack");
  // The switch flushes the windows, long before a deadlock's message reads
  // them.
  uintptr_t Stack;
  __asm__("mov %%sp, %0" : "=r"(Stack));
  IsWorthNaming &= __perm_tiled_cores != 0;
  if (IsWorthNaming)
    tile_write(PERM_TILE_WAITING, Stack);
  Thread *Next = takeReady();
  if (Next != Self)
    __perm_switch(Self, Next ? Next : IdleThreads[thisCore()]);
  if (IsWorthNaming)
    tile_write(PERM_TILE_RESUMED, Stack);
}

int sched_yield(void) {
  spinLock(&Lock);
  // Those whose time is up, and messages, come before this thread.
  if (__perm_timed)
    __perm_expire();
  if (__perm_poll)
    __perm_poll();
  if (FirstReady) {
    __perm_self->Next = NULL;
    LastReady = LastReady->Next = __perm_self;
    __perm_suspend(false);
  }
  spinUnlock(&Lock);
  return 0;
}

static void sleepUntil(uint64_t Deadline, unsigned Core) {
  uint64_t Span = 0;
  if (Deadline != NO_DEADLINE) {
    uint64_t Now = __perm_now();
    Span = Deadline > Now ? Deadline - Now : 1;
  }
  Sleeping |= 1U << Core;
  spinUnlock(&Lock);
  tile_write(PERM_TILE_ALARM, Span < LongestSleep ? Span : LongestSleep);
  tile_sleep();
  // The clock must be read now and then, or it misses its counter's wrap.
  if (Span >= LongestSleep)
    clock();
  spinLock(&Lock);
  Sleeping &= ~(1U << Core);
  // A message wakes only one core, which must take it even if a thread is
  // ready.
  IsLooking = true;
  if (__perm_poll)
    __perm_poll();
  IsLooking = false;
}

/// What a core runs while no thread is ready.
void __perm_idle(void) {
  for (unsigned Core = thisCore();;) {
    Thread *Next = takeReady();
    if (Next) {
      __perm_switch(__perm_self, Next);
      continue;
    }
    uint64_t Deadline = __perm_timed ? __perm_expire() : NO_DEADLINE;
    if (FirstReady)
      continue;
    if (__perm_tiled_cores)
      sleepUntil(Deadline, Core);
    else if (Deadline == NO_DEADLINE)
      __perm_fail("deadlock: all threads wait, and nothing can wake one");
  }
}

void __perm_add_core(unsigned Core, Thread *Idle) {
  IdleThreads[Core] = Idle;
  if (Core == 0)
    return;
  static uint32_t Registers[PERM_MAX_CORES][4];
  uint32_t *Own = Registers[Core];
  __asm__ volatile("rd %%psr, %0; rd %%tbr, %1" : "=r"(Own[0]), "=r"(Own[1]));
  Own[2] = (uintptr_t)Idle->Frame;
  Own[3] = (uintptr_t)Idle->ThreadPointer;
  tile_start(tile_read(PERM_TILE_TILE), Core, __perm_core_entry,
             (uintptr_t)Own);
}
