//===- Posix.h - What the POSIX functions share -------------------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These are the functions that newlib leaves to the system. All are weak, since
// ISO C leaves their names to the program.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_RUNTIME_POSIX_H
#define PERM_RUNTIME_POSIX_H

#include "Host/Protocol.h"
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define WEAK __attribute__((weak))

extern mode_t __perm_umask;
/// Where the system layer leaves its error. It is not the program's errno.
#ifdef PERM_THREADS
extern _Thread_local int SystemError __asm__("errno");
#else
extern int SystemError __asm__("errno");
#endif
int __perm_host_call(int Operation, uintptr_t A, uintptr_t B, uintptr_t C);

static inline int fail(int Error) {
  errno = Error;
  return -1;
}

static inline int host(int Operation, uintptr_t A, uintptr_t B, uintptr_t C) {
  int Result = __perm_host_call(Operation, A, B, C);
  return Result == -1 ? fail(SystemError) : Result;
}

/// \p Path as seen from the descriptor \p Folder, which may be AT_FDCWD. The
/// result may lie in \p Buffer, of PATH_MAX bytes. Null after an error.
const char *__perm_path_at(int Folder, const char *Path, char *Buffer);

/// Opens \p Path for anything but its contents. \p Flags are those of fstatat.
int __perm_open_name(int Folder, const char *Path, int Flags);

/// Performs an operation of the protocol that takes a descriptor on a path.
int __perm_on_path(int Operation, int Folder, const char *Path, int Flags,
                   uintptr_t B, uintptr_t C);

#endif
