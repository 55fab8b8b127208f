//===- Descriptors.c - Operations on open files ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

/// As F_GETFL.
static int flagsOf(int File) {
  uint32_t Words[PERM_STATUS_WORDS];
  if (host(PERM_HOST_STATUS, File, (uintptr_t)Words, 0) == -1)
    return -1;
  uint32_t Flags = Words[PERM_STATUS_FLAGS];
  int Access = O_RDONLY;
  if (Flags & PERM_OPEN_WRITE)
    Access = Flags & PERM_OPEN_READ ? O_RDWR : O_WRONLY;
  return Access | (Flags & PERM_OPEN_APPEND ? O_APPEND : 0);
}

static int checkOpen(int File) { return flagsOf(File) == -1 ? -1 : 0; }

WEAK int dup(int File) { return host(PERM_HOST_DUPLICATE, File, 0, false); }
WEAK int dup2(int File, int New) {
  return host(PERM_HOST_DUPLICATE, File, New, true);
}

/// There is no other process, so each lock is granted, and nothing is
/// inherited.
static int control(int File, int Command, va_list Rest) {
  int Flags = flagsOf(File);
  if (Flags == -1)
    return -1;
  switch (Command) {
  case F_DUPFD:
  case F_DUPFD_CLOEXEC:
    return host(PERM_HOST_DUPLICATE, File, va_arg(Rest, int), false);
  case F_GETFL:
    return Flags;
  case F_SETFL:
    return (va_arg(Rest, int) ^ Flags) & O_APPEND ? fail(ENOSYS) : 0;
  case F_GETLK:
    va_arg(Rest, struct flock *)->l_type = F_UNLCK;
    return 0;
  case F_GETFD:
  case F_SETFD:
  case F_SETLK:
  case F_SETLKW:
    return 0;
  default:
    return fail(EINVAL);
  }
}

WEAK int fcntl(int File, int Command, ...) {
  va_list Rest;
  va_start(Rest, Command);
  int Result = control(File, Command, Rest);
  va_end(Rest);
  return Result;
}

WEAK int flock(int File, int Operation) { return checkOpen(File); }

// Each write has reached the host's file system by the time that it returns.
WEAK int fsync(int File) { return checkOpen(File); }
WEAK int fdatasync(int File) { return checkOpen(File); }

WEAK int ftruncate(int File, off_t Size) {
  return host(PERM_HOST_TRUNCATE, File, Size, 0);
}
WEAK int truncate(const char *Path, off_t Size) {
  int File = host(PERM_HOST_OPEN, (uintptr_t)Path, PERM_OPEN_WRITE, 0);
  if (File == -1)
    return -1;
  int Result = host(PERM_HOST_TRUNCATE, File, Size, 0);
  host(PERM_HOST_CLOSE, File, 0, 0);
  return Result;
}
