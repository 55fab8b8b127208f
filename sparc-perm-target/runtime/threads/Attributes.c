//===- Attributes.c - The attributes of threads and their locks -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Threads.h"
#include <errno.h>
#include <limits.h>

int pthread_attr_init(pthread_attr_t *Attributes) {
  *Attributes = (pthread_attr_t){.is_initialized = true,
                                 .stacksize = DefaultStackBytes,
                                 .detachstate = PTHREAD_CREATE_JOINABLE};
  return 0;
}

int pthread_attr_destroy(pthread_attr_t *Attributes) { return 0; }

int pthread_attr_setstacksize(pthread_attr_t *Attributes, size_t Bytes) {
  if (Bytes < PTHREAD_STACK_MIN || Bytes > INT_MAX)
    return EINVAL;
  Attributes->stacksize = (int)Bytes;
  return 0;
}

int pthread_attr_getstacksize(const pthread_attr_t *Attributes, size_t *Bytes) {
  *Bytes = Attributes->stacksize;
  return 0;
}

int pthread_attr_setstack(pthread_attr_t *Attributes, void *Stack,
                          size_t Bytes) {
  int Error = pthread_attr_setstacksize(Attributes, Bytes);
  if (!Error)
    Attributes->stackaddr = Stack;
  return Error;
}

int pthread_attr_getstack(const pthread_attr_t *Attributes, void **Stack,
                          size_t *Bytes) {
  *Stack = Attributes->stackaddr;
  return pthread_attr_getstacksize(Attributes, Bytes);
}

int pthread_attr_setdetachstate(pthread_attr_t *Attributes, int State) {
  if (State != PTHREAD_CREATE_DETACHED && State != PTHREAD_CREATE_JOINABLE)
    return EINVAL;
  Attributes->detachstate = State;
  return 0;
}

int pthread_attr_getdetachstate(const pthread_attr_t *Attributes, int *State) {
  *State = Attributes->detachstate;
  return 0;
}

/// There is one process, so both scopes mean the same.
int pthread_attr_setscope(pthread_attr_t *Attributes, int Scope) {
  if (Scope != PTHREAD_SCOPE_PROCESS && Scope != PTHREAD_SCOPE_SYSTEM)
    return EINVAL;
  Attributes->contentionscope = Scope;
  return 0;
}

int pthread_attr_getscope(const pthread_attr_t *Attributes, int *Scope) {
  *Scope = Attributes->contentionscope;
  return 0;
}

int pthread_mutexattr_init(pthread_mutexattr_t *Attributes) {
  *Attributes = (pthread_mutexattr_t){.is_initialized = true,
                                      .type = PTHREAD_MUTEX_DEFAULT};
  return 0;
}

int pthread_mutexattr_destroy(pthread_mutexattr_t *Attributes) { return 0; }

int pthread_mutexattr_settype(pthread_mutexattr_t *Attributes, int Type) {
  if (Type < PTHREAD_MUTEX_NORMAL || Type > PTHREAD_MUTEX_DEFAULT)
    return EINVAL;
  Attributes->type = Type;
  return 0;
}

int pthread_mutexattr_gettype(const pthread_mutexattr_t *Attributes,
                              int *Type) {
  *Type = Attributes->type;
  return 0;
}

int pthread_condattr_init(pthread_condattr_t *Attributes) {
  *Attributes =
      (pthread_condattr_t){.is_initialized = true, .clock = CLOCK_REALTIME};
  return 0;
}

int pthread_condattr_destroy(pthread_condattr_t *Attributes) { return 0; }

/// All clocks show the same time.
int pthread_condattr_setclock(pthread_condattr_t *Attributes, clockid_t Clock) {
  Attributes->clock = Clock;
  return 0;
}

int pthread_condattr_getclock(const pthread_condattr_t *Attributes,
                              clockid_t *Clock) {
  *Clock = Attributes->clock;
  return 0;
}

int pthread_barrierattr_init(pthread_barrierattr_t *Attributes) { return 0; }
int pthread_barrierattr_destroy(pthread_barrierattr_t *Attributes) { return 0; }
int pthread_rwlockattr_init(pthread_rwlockattr_t *Attributes) { return 0; }
int pthread_rwlockattr_destroy(pthread_rwlockattr_t *Attributes) { return 0; }

/// Nothing else could share a lock: other tiles do not see its word.
#define ONLY_PRIVATE(Kind)                                                     \
  int pthread_##Kind##_setpshared(pthread_##Kind##_t *Attributes, int How) {   \
    return How == PTHREAD_PROCESS_PRIVATE  ? 0                                 \
           : How == PTHREAD_PROCESS_SHARED ? ENOTSUP                           \
                                           : EINVAL;                           \
  }                                                                            \
  int pthread_##Kind##_getpshared(const pthread_##Kind##_t *Attributes,        \
                                  int *How) {                                  \
    *How = PTHREAD_PROCESS_PRIVATE;                                            \
    return 0;                                                                  \
  }
ONLY_PRIVATE(mutexattr)
ONLY_PRIVATE(condattr)
ONLY_PRIVATE(barrierattr)
ONLY_PRIVATE(rwlockattr)
