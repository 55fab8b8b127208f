//===- Attributes.c - A file's status, permissions and times --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

_Static_assert(UTIME_NOW == PERM_TIME_NOW && UTIME_OMIT == PERM_TIME_KEEP, "");

WEAK int fstatat(int Folder, const char *Path, struct stat *Status, int Flags) {
  int File = __perm_open_name(Folder, Path, Flags);
  if (File == -1)
    return -1;
  int Result = fstat(File, Status);
  host(PERM_HOST_CLOSE, File, 0, 0);
  return Result;
}
WEAK int lstat(const char *Path, struct stat *Status) {
  return fstatat(AT_FDCWD, Path, Status, AT_SYMLINK_NOFOLLOW);
}

WEAK int faccessat(int Folder, const char *Path, int Mode, int Flags) {
  return __perm_on_path(PERM_HOST_ACCESS, Folder, Path, Flags, Mode, 0);
}
WEAK int access(const char *Path, int Mode) {
  return faccessat(AT_FDCWD, Path, Mode, 0);
}

WEAK int fchmod(int File, mode_t Mode) {
  return host(PERM_HOST_SET_MODE, File, Mode, 0);
}
WEAK int fchmodat(int Folder, const char *Path, mode_t Mode, int Flags) {
  return __perm_on_path(PERM_HOST_SET_MODE, Folder, Path, Flags, Mode, 0);
}
WEAK int chmod(const char *Path, mode_t Mode) {
  return fchmodat(AT_FDCWD, Path, Mode, 0);
}

WEAK mode_t umask(mode_t Mask) {
  mode_t Old = __perm_umask;
  __perm_umask = Mask & 0777;
  return Old;
}

/// Returns \p Words, filled with the protocol's form of \p Times.
static uintptr_t encode(const struct timespec *Times, uint32_t Words[2][3]) {
  for (int I = 0; I != 2; ++I) {
    struct timespec Time = Times ? Times[I] : (struct timespec){0, UTIME_NOW};
    Words[I][0] = (uint64_t)Time.tv_sec >> 32;
    Words[I][1] = Time.tv_sec;
    Words[I][2] = Time.tv_nsec;
  }
  return (uintptr_t)Words;
}

WEAK int futimens(int File, const struct timespec *Times) {
  uint32_t Words[2][3];
  return host(PERM_HOST_SET_TIMES, File, encode(Times, Words), 0);
}
WEAK int utimensat(int Folder, const char *Path, const struct timespec *Times,
                   int Flags) {
  uint32_t Words[2][3];
  return __perm_on_path(PERM_HOST_SET_TIMES, Folder, Path, Flags,
                        encode(Times, Words), 0);
}

WEAK int utimes(const char *Path, const struct timeval *Times) {
  struct timespec Exact[2];
  for (int I = 0; Times && I != 2; ++I) {
    if (Times[I].tv_usec < 0 || Times[I].tv_usec >= 1000000)
      return fail(EINVAL);
    Exact[I] = (struct timespec){Times[I].tv_sec, Times[I].tv_usec * 1000};
  }
  return utimensat(AT_FDCWD, Path, Times ? Exact : NULL, 0);
}
WEAK int utime(const char *Path, const struct utimbuf *Times) {
  if (!Times)
    return utimensat(AT_FDCWD, Path, NULL, 0);
  struct timespec Exact[2] = {{Times->actime, 0}, {Times->modtime, 0}};
  return utimensat(AT_FDCWD, Path, Exact, 0);
}
