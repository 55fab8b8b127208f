//===- Paths.c - Names of files and the working folder --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *__perm_path_at(int Folder, const char *Path, char *Buffer) {
  if (Folder == AT_FDCWD || *Path == '/' || !*Path)
    return Path;
  int Size = host(PERM_HOST_NAME, Folder, (uintptr_t)Buffer, PATH_MAX);
  if (Size == -1)
    return NULL;
  size_t Rest = strlen(Path) + 1;
  if (Size + Rest > PATH_MAX) {
    errno = ENAMETOOLONG;
    return NULL;
  }
  Buffer[Size - 1] = '/';
  memcpy(Buffer + Size, Path, Rest);
  return Buffer;
}

static int hostAt(int Operation, int Folder, const char *Path, uintptr_t B) {
  char Buffer[PATH_MAX];
  Path = __perm_path_at(Folder, Path, Buffer);
  return Path ? host(Operation, (uintptr_t)Path, B, 0) : -1;
}

int __perm_open_name(int Folder, const char *Path, int Flags) {
  return hostAt(PERM_HOST_OPEN, Folder, Path,
                PERM_OPEN_NAME_ONLY |
                    (Flags & AT_SYMLINK_NOFOLLOW ? PERM_OPEN_NO_FOLLOW : 0));
}

int __perm_on_path(int Operation, int Folder, const char *Path, int Flags,
                   uintptr_t B, uintptr_t C) {
  int File = __perm_open_name(Folder, Path, Flags);
  if (File == -1)
    return -1;
  int Result = host(Operation, File, B, C);
  host(PERM_HOST_CLOSE, File, 0, 0);
  return Result;
}

WEAK int openat(int Folder, const char *Path, int Flags, ...) {
  va_list Rest;
  va_start(Rest, Flags);
  int Mode = Flags & O_CREAT ? va_arg(Rest, int) : 0;
  va_end(Rest);
  char Buffer[PATH_MAX];
  Path = __perm_path_at(Folder, Path, Buffer);
  return Path ? open(Path, Flags, Mode) : -1;
}

WEAK int mkdirat(int Folder, const char *Path, mode_t Mode) {
  return hostAt(PERM_HOST_MAKE_FOLDER, Folder, Path, Mode & ~__perm_umask);
}
WEAK int mkdir(const char *Path, mode_t Mode) {
  return mkdirat(AT_FDCWD, Path, Mode);
}

WEAK int unlinkat(int Folder, const char *Path, int Flags) {
  return hostAt(Flags & AT_REMOVEDIR ? PERM_HOST_REMOVE_FOLDER
                                     : PERM_HOST_UNLINK,
                Folder, Path, 0);
}
WEAK int rmdir(const char *Path) {
  return host(PERM_HOST_REMOVE_FOLDER, (uintptr_t)Path, 0, 0);
}

WEAK int renameat(int OldFolder, const char *Old, int Folder, const char *New) {
  char Buffer[PATH_MAX];
  New = __perm_path_at(Folder, New, Buffer);
  return New ? hostAt(PERM_HOST_RENAME, OldFolder, Old, (uintptr_t)New) : -1;
}

WEAK ssize_t readlinkat(int Folder, const char *Path, char *Buffer,
                        size_t Size) {
  return __perm_on_path(PERM_HOST_READ_LINK, Folder, Path, AT_SYMLINK_NOFOLLOW,
                        (uintptr_t)Buffer, Size);
}
WEAK ssize_t readlink(const char *Path, char *Buffer, size_t Size) {
  return readlinkat(AT_FDCWD, Path, Buffer, Size);
}

WEAK int fchdir(int Folder) { return host(PERM_HOST_ENTER, Folder, 0, 0); }
WEAK int chdir(const char *Path) {
  return __perm_on_path(PERM_HOST_ENTER, AT_FDCWD, Path, 0, 0, 0);
}

/// The absolute form of \p Path, in new memory if \p Buffer is null. Fails with
/// \p TooLong if it needs more than \p Size bytes.
static char *absolute(const char *Path, char *Buffer, size_t Size,
                      int TooLong) {
  int Needed = __perm_on_path(PERM_HOST_NAME, AT_FDCWD, Path, 0, 0, 0);
  if (Needed == -1)
    return NULL;
  if (Size && (size_t)Needed > Size) {
    errno = TooLong;
    return NULL;
  }
  char *Name = Buffer ? Buffer : malloc(Size ? Size : (size_t)Needed);
  if (Name && __perm_on_path(PERM_HOST_NAME, AT_FDCWD, Path, 0, (uintptr_t)Name,
                             Needed) == Needed)
    return Name;
  if (!Buffer)
    free(Name);
  return NULL;
}

WEAK char *realpath(const char *Path, char *Buffer) {
  return absolute(Path, Buffer, Buffer ? PATH_MAX : 0, ENAMETOOLONG);
}

WEAK char *getcwd(char *Buffer, size_t Size) {
  if (Buffer && !Size) {
    errno = EINVAL;
    return NULL;
  }
  return absolute(".", Buffer, Size, ERANGE);
}
