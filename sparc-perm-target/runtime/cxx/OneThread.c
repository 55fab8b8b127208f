//===- OneThread.c - POSIX threads for a program that has one -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The C++ libraries lock and wait through this interface. No second thread can
// be made, so a wait that only another thread could end is a deadlock.
//
//===----------------------------------------------------------------------===//

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void deadlock(void) {
  const char *Message = "deadlock: the only thread waits for another\n";
  write(STDERR_FILENO, Message, strlen(Message));
  abort();
}

// Threads.

enum { MainThread = 1 };

int pthread_create(pthread_t *Thread, const pthread_attr_t *Attributes,
                   void *(*Start)(void *), void *Argument) {
  return EAGAIN;
}

pthread_t pthread_self(void) { return MainThread; }
int pthread_equal(pthread_t A, pthread_t B) { return A == B; }
int pthread_detach(pthread_t Thread) {
  return Thread == MainThread ? 0 : ESRCH;
}
int pthread_join(pthread_t Thread, void **Result) {
  return Thread == MainThread ? EDEADLK : ESRCH;
}
int sched_yield(void) { return 0; }

// A mutex is one word: its type, plus Held for each time that it is locked.

enum { Held = 4 };

int pthread_mutexattr_init(pthread_mutexattr_t *Attributes) {
  *Attributes = (pthread_mutexattr_t){.is_initialized = true,
                                      .type = PTHREAD_MUTEX_DEFAULT};
  return 0;
}

int pthread_mutexattr_settype(pthread_mutexattr_t *Attributes, int Type) {
  if (Type < 0 || Type >= Held)
    return EINVAL;
  Attributes->type = Type;
  return 0;
}

int pthread_mutexattr_destroy(pthread_mutexattr_t *Attributes) { return 0; }

int pthread_mutex_init(pthread_mutex_t *Mutex,
                       const pthread_mutexattr_t *Attributes) {
  *Mutex = Attributes ? Attributes->type : PTHREAD_MUTEX_DEFAULT;
  return 0;
}

static bool isHeld(pthread_mutex_t *Mutex) {
  if (*Mutex == PTHREAD_MUTEX_INITIALIZER)
    *Mutex = PTHREAD_MUTEX_DEFAULT;
  return *Mutex >= Held;
}

int pthread_mutex_trylock(pthread_mutex_t *Mutex) {
  if (isHeld(Mutex) && *Mutex % Held != PTHREAD_MUTEX_RECURSIVE)
    return EBUSY;
  *Mutex += Held;
  return 0;
}

int pthread_mutex_lock(pthread_mutex_t *Mutex) {
  return pthread_mutex_trylock(Mutex) ? EDEADLK : 0;
}

int pthread_mutex_unlock(pthread_mutex_t *Mutex) {
  if (!isHeld(Mutex))
    return EPERM;
  *Mutex -= Held;
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *Mutex) {
  return isHeld(Mutex) ? EBUSY : 0;
}

// Condition variables never have a waiter to wake.

int pthread_cond_init(pthread_cond_t *Condition,
                      const pthread_condattr_t *Attributes) {
  return 0;
}
int pthread_cond_destroy(pthread_cond_t *Condition) { return 0; }
int pthread_cond_signal(pthread_cond_t *Condition) { return 0; }
int pthread_cond_broadcast(pthread_cond_t *Condition) { return 0; }

int pthread_cond_wait(pthread_cond_t *Condition, pthread_mutex_t *Mutex) {
  deadlock();
}

int pthread_cond_timedwait(pthread_cond_t *Condition, pthread_mutex_t *Mutex,
                           const struct timespec *End) {
  struct timespec Now;
  do
    clock_gettime(CLOCK_REALTIME, &Now);
  while (Now.tv_sec < End->tv_sec ||
         (Now.tv_sec == End->tv_sec && Now.tv_nsec < End->tv_nsec));
  return ETIMEDOUT;
}

int pthread_once(pthread_once_t *Once, void (*Routine)(void)) {
  if (!Once->init_executed)
    Routine();
  Once->init_executed = true;
  return 0;
}

// The main thread's values have no destructors, since exit runs none.

enum { MostKeys = 128 };
static bool IsTaken[MostKeys];
static void *Values[MostKeys];

int pthread_key_create(pthread_key_t *Key, void (*Destroy)(void *)) {
  for (pthread_key_t Free = 0; Free != MostKeys; ++Free)
    if (!IsTaken[Free]) {
      IsTaken[Free] = true;
      *Key = Free;
      return 0;
    }
  return EAGAIN;
}

int pthread_setspecific(pthread_key_t Key, const void *Value) {
  if (Key >= MostKeys || !IsTaken[Key])
    return EINVAL;
  Values[Key] = (void *)Value;
  return 0;
}

void *pthread_getspecific(pthread_key_t Key) {
  return Key < MostKeys ? Values[Key] : NULL;
}

int pthread_key_delete(pthread_key_t Key) {
  int Error = pthread_setspecific(Key, NULL);
  if (!Error)
    IsTaken[Key] = false;
  return Error;
}
