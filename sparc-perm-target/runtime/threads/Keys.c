//===- Keys.c - Values that each thread has for a key ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Threads.h"
#include <errno.h>
#include <stdlib.h>

enum { DestructorRounds = 4 };

/// A key's version is odd while it is in use. A value that was set under an
/// older version counts as null.
static volatile uint32_t Versions[MostKeys];
static void (*Destructors[MostKeys])(void *);

struct KeyValue {
  uint32_t Version;
  void *Value;
};

static bool isInUse(pthread_key_t Key) {
  return Key < MostKeys && Versions[Key] % 2;
}

int pthread_key_create(pthread_key_t *Key, void (*Destroy)(void *)) {
  for (pthread_key_t Free = 0; Free != MostKeys; ++Free) {
    uint32_t Even = Versions[Free] & ~1U;
    if (compareAndSwap(&Versions[Free], Even, Even + 1) == Even) {
      Destructors[Free] = Destroy;
      *Key = Free;
      return 0;
    }
  }
  return EAGAIN;
}

int pthread_key_delete(pthread_key_t Key) {
  if (!isInUse(Key))
    return EINVAL;
  fetchAndAdd(&Versions[Key], 1);
  return 0;
}

int pthread_setspecific(pthread_key_t Key, const void *Value) {
  Thread *Self = __perm_self;
  if (!isInUse(Key))
    return EINVAL;
  if (!Self->Keys)
    Self->Keys = calloc(MostKeys, sizeof *Self->Keys);
  if (!Self->Keys)
    return ENOMEM;
  Self->Keys[Key] = (struct KeyValue){Versions[Key], (void *)Value};
  return 0;
}

void *pthread_getspecific(pthread_key_t Key) {
  struct KeyValue *Keys = __perm_self->Keys;
  return Keys && Key < MostKeys && Keys[Key].Version == Versions[Key]
             ? Keys[Key].Value
             : NULL;
}

void __perm_destroy_keys(void) {
  Thread *Self = __perm_self;
  bool HasCalled = Self->Keys;
  for (int Round = 0; HasCalled && Round != DestructorRounds; ++Round) {
    HasCalled = false;
    for (pthread_key_t Key = 0; Key != MostKeys; ++Key) {
      void *Value = pthread_getspecific(Key);
      if (Value && Destructors[Key]) {
        Self->Keys[Key].Value = NULL;
        Destructors[Key](Value);
        HasCalled = true;
      }
    }
  }
  free(Self->Keys);
  Self->Keys = NULL;
}
