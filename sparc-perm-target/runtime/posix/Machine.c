//===- Machine.c - The one user, and the limits of the system -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { PageSize = 4096, Descriptors = 256 };

extern const char *__perm_program_name;
/// Is there only under -pthread.
extern WEAK unsigned __perm_tiled_cores;

WEAK const char *getprogname(void) { return __perm_program_name; }
WEAK uid_t getuid(void) { return 0; }
WEAK uid_t geteuid(void) { return 0; }
WEAK gid_t getgid(void) { return 0; }
WEAK gid_t getegid(void) { return 0; }
WEAK pid_t getppid(void) { return 0; }
WEAK int issetugid(void) { return 0; }
WEAK int getpagesize(void) { return PageSize; }
WEAK int getdtablesize(void) { return Descriptors; }

WEAK long sysconf(int Name) {
  switch (Name) {
  case _SC_PAGESIZE:
    return PageSize;
  case _SC_OPEN_MAX:
    return Descriptors;
  case _SC_CLK_TCK:
    return CLOCKS_PER_SEC;
  case _SC_THREAD_STACK_MIN:
    return PTHREAD_STACK_MIN;
  case _SC_NPROCESSORS_CONF:
  case _SC_NPROCESSORS_ONLN:
    return &__perm_tiled_cores && __perm_tiled_cores ? __perm_tiled_cores : 1;
  default:
    return fail(EINVAL);
  }
}

static long limitOfFiles(int Name) {
  if (Name != _PC_PATH_MAX && Name != _PC_NAME_MAX)
    return fail(EINVAL);
  return Name == _PC_PATH_MAX ? PATH_MAX : NAME_MAX;
}
WEAK long pathconf(const char *Path, int Name) { return limitOfFiles(Name); }
WEAK long fpathconf(int File, int Name) { return limitOfFiles(Name); }

WEAK int posix_memalign(void **Block, size_t Alignment, size_t Size) {
  if (Alignment < sizeof(void *) || (Alignment & (Alignment - 1)))
    return EINVAL;
  void *Allocated = memalign(Alignment, Size);
  if (!Allocated)
    return ENOMEM;
  *Block = Allocated;
  return 0;
}
