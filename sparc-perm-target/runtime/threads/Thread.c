//===- Thread.c - The life of a thread ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One block of the heap holds a thread's stack, its thread-local variables,
// the C library's state and its Thread, in that order. So the stack overflows
// away from them, over its canary.
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <tile_machine.h>
#include <unistd.h>

extern char __perm_thread_start[], __perm_thread_pointer[],
    __perm_thread_alignment[];
extern bool __perm_has_host;
void __perm_thread_entry(void);
void __perm_inherit_rounding(void *Frame);
void __sinit(struct _reent *);
WEAK void __perm_end_thread(void);

enum {
  MinimalFrame = 96,
  /// What lies above the thread pointer: the stack protector's guard.
  ControlBytes = 24,
  IdleStackBytes = 32 << 10,
  MostThreads = 4096,
  // Words of a frame.
  SavedFp = 14,
  SavedCall = 15,
};

static Thread MainThread = {.ThreadPointer = __perm_thread_pointer,
                            .Number = 1};
_Thread_local Thread *__perm_self = &MainThread;
_Thread_local struct _reent *__perm_reent;

/// The thread-local variables before the program has changed any.
static char *Pristine;
/// The scheduler's lock guards these. Detached threads cannot free the stack
/// that they end on, so the next to be made does.
static Thread *Ended;
static uint32_t TakenNumbers[MostThreads / 32] = {3};
static unsigned Living = 1;
static volatile uint32_t StartedCores;

Thread *__perm_this_thread(void) { return __perm_self; }

static size_t localBytes(void) {
  return __perm_thread_pointer - __perm_thread_start;
}

static uintptr_t alignUp(uintptr_t Value, uintptr_t Alignment) {
  return (Value + Alignment - 1) & -Alignment;
}

static void setLocal(Thread *T, const void *Variable, const void *Value) {
  ptrdiff_t Offset = (char *)Variable - (char *)__perm_self->ThreadPointer;
  memcpy((char *)T->ThreadPointer + Offset, (const void *)&Value, sizeof Value);
}

/// Two frames, as if __perm_thread_entry had called __perm_switch.
static void *firstFrames(uintptr_t StackTop) {
  uint32_t *Entry = (uint32_t *)((StackTop & -8) - MinimalFrame);
  uint32_t *Switch = Entry - MinimalFrame / 4;
  memset(Switch, 0, 2 * MinimalFrame);
  Switch[SavedFp] = (uintptr_t)Entry;
  Switch[SavedCall] = (uintptr_t)__perm_thread_entry - 8;
  __perm_inherit_rounding(Switch);
  return Switch;
}

/// \p Stack is the lowest address of the caller's own stack, or null.
static Thread *allocate(size_t StackBytes, void *Stack) {
  size_t Alignment = (uintptr_t)__perm_thread_alignment;
  size_t Inside = Stack ? 0 : StackBytes;
  char *Block = malloc(Inside + localBytes() + Alignment + ControlBytes +
                       sizeof(struct _reent) + sizeof(Thread));
  if (!Block)
    return NULL;
  char *Pointer =
      (char *)alignUp((uintptr_t)Block + Inside + localBytes(), Alignment);
  memcpy(Pointer - localBytes(), Pristine, localBytes());
  memcpy(Pointer, __perm_thread_pointer, ControlBytes);

  struct _reent *Library = (struct _reent *)(Pointer + ControlBytes);
  _REENT_INIT_PTR(Library);
  Library->_stdin = _impure_ptr->_stdin;
  Library->_stdout = _impure_ptr->_stdout;
  Library->_stderr = _impure_ptr->_stderr;
  Library->__sdidinit = 1;

  Thread *T = (Thread *)(Library + 1);
  uintptr_t Bottom = (uintptr_t)(Stack ? Stack : Block);
  *T = (Thread){.Frame = firstFrames(Bottom + StackBytes),
                .ThreadPointer = Pointer,
                .StackLimit = (uint32_t *)alignUp(Bottom, 4),
                .Block = Block};
  *T->StackLimit = (uintptr_t)T;
  setLocal(T, (const void *)&__perm_self, T);
  setLocal(T, (const void *)&__perm_reent, Library);
  return T;
}

/// Gives one more core its idle thread. False if there is none left.
static bool addCore(void) {
  unsigned Cores = __perm_tiled_cores ? __perm_tiled_cores : 1;
  if (StartedCores >= Cores)
    return false;
  unsigned Core = fetchAndAdd(&StartedCores, 1);
  if (Core >= Cores)
    return false;
  Thread *Idle = allocate(IdleStackBytes, NULL);
  if (!Idle)
    __perm_fail("the heap is full");
  __perm_add_core(Core, Idle);
  return true;
}

void __perm_start_all_cores(void) {
  while (addCore())
    ;
}

static void startThreads(void) {
  __perm_tiled_cores = __perm_has_host ? tile_read(PERM_TILE_CORES) : 0;
  Pristine = malloc(localBytes());
  if (!Pristine)
    __perm_fail("the heap is full");
  memcpy(Pristine, __perm_thread_start, localBytes());
  __sinit(_impure_ptr);
  addCore();
}
static void (*const StartThreads)(void)
    __attribute__((used, section(".preinit_array"))) = startThreads;

void __perm_enter_thread(void) {
  if (!__perm_self->Start)
    __perm_idle();
  __perm_unlock_scheduler();
  pthread_exit(__perm_self->Start(__perm_self->Argument));
}

static void freeEnded(void) {
  __perm_lock_scheduler();
  Thread *T = Ended;
  Ended = NULL;
  __perm_unlock_scheduler();
  for (Thread *Next; T; T = Next) {
    Next = T->Next;
    free(T->Block);
  }
}

/// Returns 0 if all are taken.
static unsigned takeNumber(void) {
  unsigned Word = 0, Number = 0;
  __perm_lock_scheduler();
  while (Word != MostThreads / 32 && TakenNumbers[Word] == UINT32_MAX)
    ++Word;
  if (Word != MostThreads / 32) {
    Number = 32 * Word + __builtin_ctz(~TakenNumbers[Word]);
    TakenNumbers[Word] |= 1U << Number % 32;
    ++Living;
  }
  __perm_unlock_scheduler();
  return Number;
}

static Thread *prepare(const pthread_attr_t *Attributes, void *(*Start)(void *),
                       void *Argument) {
  if (Ended)
    freeEnded();
  Thread *T = allocate(Attributes->stacksize, Attributes->stackaddr);
  if (!T)
    return NULL;
  T->Number = takeNumber();
  if (!T->Number) {
    free(T->Block);
    return NULL;
  }
  T->Start = Start;
  T->Argument = Argument;
  T->IsDetached = Attributes->detachstate == PTHREAD_CREATE_DETACHED;
  return T;
}

Thread *__perm_prepare_thread(void *(*Start)(void *), void *Argument) {
  pthread_attr_t Attributes = {.stacksize = DefaultStackBytes,
                               .detachstate = PTHREAD_CREATE_DETACHED};
  return prepare(&Attributes, Start, Argument);
}

int pthread_create(pthread_t *Result, const pthread_attr_t *Attributes,
                   void *(*Start)(void *), void *Argument) {
  pthread_attr_t Defaults;
  pthread_attr_init(&Defaults);
  Thread *T = prepare(Attributes ? Attributes : &Defaults, Start, Argument);
  if (!T)
    return EAGAIN;
  *Result = (uintptr_t)T;
  addCore();
  __perm_lock_scheduler();
  __perm_ready(T);
  __perm_unlock_scheduler();
  return 0;
}

void pthread_exit(void *Result) {
  Thread *Self = __perm_self;
  while (Self->Cleanups)
    _pthread_cleanup_pop(Self->Cleanups, true);
  if (__perm_end_thread)
    __perm_end_thread();
  __perm_destroy_keys();
  if (__perm_reent) {
    __perm_reent->__sdidinit = 0; // Its streams are the main thread's.
    _reclaim_reent(__perm_reent);
  }
  Self->Result = Result;

  __perm_lock_scheduler();
  if (--Living == 0) {
    __perm_unlock_scheduler();
    exit(0);
  }
  TakenNumbers[Self->Number / 32] &= ~(1U << Self->Number % 32);
  Self->HasEnded = true;
  if (Self->IsDetached) {
    Self->Next = Ended;
    Ended = Self;
  }
  __perm_wake_locked(&Self->HasEnded, UINT_MAX);
  __perm_suspend(false);
  __builtin_unreachable();
}

int pthread_join(pthread_t Which, void **Result) {
  Thread *T = (Thread *)Which;
  if (T == __perm_self)
    return EDEADLK;
  if (T->IsDetached)
    return EINVAL;
  // The wait takes the lock, which T holds until it has left its stack.
  for (bool HasEnded = false; !HasEnded;) {
    HasEnded = T->HasEnded;
    __perm_wait(&T->HasEnded, false);
  }
  if (Result)
    *Result = T->Result;
  free(T->Block);
  return 0;
}

int pthread_detach(pthread_t Which) {
  Thread *T = (Thread *)Which;
  __perm_lock_scheduler();
  bool WasDetached = T->IsDetached, HasEnded = T->HasEnded;
  T->IsDetached = true;
  __perm_unlock_scheduler();
  if (HasEnded && !WasDetached)
    free(T->Block);
  return WasDetached ? EINVAL : 0;
}

pthread_t pthread_self(void) { return (uintptr_t)__perm_self; }
int pthread_equal(pthread_t A, pthread_t B) { return A == B; }

void _pthread_cleanup_push(struct _pthread_cleanup_context *Context,
                           void (*Routine)(void *), void *Argument) {
  *Context =
      (struct _pthread_cleanup_context){._routine = Routine,
                                        ._arg = Argument,
                                        ._previous = __perm_self->Cleanups};
  __perm_self->Cleanups = Context;
}

void _pthread_cleanup_pop(struct _pthread_cleanup_context *Context, int Runs) {
  __perm_self->Cleanups = Context->_previous;
  if (Runs)
    Context->_routine(Context->_arg);
}
