//===- ThreadExit.c - Destructors of thread_local objects -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <stdlib.h>

static _Thread_local struct Destructor {
  void (*Destroy)(void *);
  void *Object;
  struct Destructor *Next;
} *Latest;

__attribute__((weak)) int __cxa_thread_atexit(void (*Destroy)(void *),
                                              void *Object, void *Module) {
  struct Destructor *New = malloc(sizeof *New);
  if (!New)
    abort();
  *New = (struct Destructor){Destroy, Object, Latest};
  Latest = New;
  return 0;
}

/// exit calls this first: a thread's objects end before the static ones.
void __perm_end_thread(void) {
  while (Latest) {
    struct Destructor *Done = Latest;
    Latest = Done->Next;
    Done->Destroy(Done->Object);
    free(Done);
  }
}
