//===- Files.c - newlib's system calls on files ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "System.h"
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool isUart(int File) {
  return !__perm_has_host && File >= 0 && File <= STDERR_FILENO;
}

mode_t __perm_umask;

int _open(const char *Path, int Flags, int Mode) {
  int Access = Flags & O_ACCMODE;
  int HostFlags = PERM_OPEN_PERMISSIONS | PERM_OPEN_ALLOW_FOLDER |
                  (Access != O_WRONLY ? PERM_OPEN_READ : 0) |
                  (Access != O_RDONLY ? PERM_OPEN_WRITE : 0) |
                  (Flags & O_CREAT ? PERM_OPEN_CREATE : 0) |
                  (Flags & O_TRUNC ? PERM_OPEN_TRUNCATE : 0) |
                  (Flags & O_APPEND ? PERM_OPEN_APPEND : 0) |
                  (Flags & O_EXCL ? PERM_OPEN_EXCLUSIVE : 0) |
                  (Flags & O_DIRECTORY ? PERM_OPEN_ONLY_FOLDER : 0) |
                  (Flags & O_NOFOLLOW ? PERM_OPEN_NO_FOLLOW : 0);
  return __perm_host_call(PERM_HOST_OPEN, (uintptr_t)Path, HostFlags,
                          Mode & ~__perm_umask);
}

int _close(int File) {
  return isUart(File) ? 0 : __perm_host_call(PERM_HOST_CLOSE, File, 0, 0);
}

int _read(int File, void *Buffer, size_t Size) {
  if (isUart(File))
    return __perm_uart_read(Buffer, Size);
  return __perm_host_call(PERM_HOST_READ, File, (uintptr_t)Buffer, Size);
}

int _write(int File, const void *Buffer, size_t Size) {
  if (isUart(File))
    return __perm_uart_write(Buffer, Size);
  return __perm_host_call(PERM_HOST_WRITE, File, (uintptr_t)Buffer, Size);
}

off_t _lseek(int File, off_t Offset, int Whence) {
  if (isUart(File))
    return fail(ESPIPE);
  return __perm_host_call(PERM_HOST_SEEK, File, Offset, Whence);
}

/// The standard streams are devices wherever the user redirects them, so that
/// redirection changes neither their buffering nor the instruction count.
int _fstat(int File, struct stat *Status) {
  *Status = (struct stat){.st_mode = S_IFCHR | 0666, .st_nlink = 1};
  if (isUart(File))
    return 0;
  uint32_t Words[PERM_STATUS_WORDS];
  if (__perm_host_call(PERM_HOST_STATUS, File, (uintptr_t)Words, 0) == -1)
    return -1;
  const uint32_t *Time = &Words[PERM_STATUS_MODIFIED];
  Status->st_ino = Words[PERM_STATUS_SERIAL];
  Status->st_mode = Words[PERM_STATUS_MODE];
  Status->st_nlink = Words[PERM_STATUS_LINKS];
  Status->st_size = Words[PERM_STATUS_SIZE];
  Status->st_blocks = (Words[PERM_STATUS_SIZE] + 511) / 512;
  Status->st_blksize = BUFSIZ;
  Status->st_atim = Status->st_mtim = Status->st_ctim =
      (struct timespec){(uint64_t)Time[0] << 32 | Time[1], Time[2]};
  return 0;
}

int _stat(const char *Path, struct stat *Status) {
  int File =
      __perm_host_call(PERM_HOST_OPEN, (uintptr_t)Path, PERM_OPEN_NAME_ONLY, 0);
  if (File == -1)
    return -1;
  int Result = _fstat(File, Status);
  _close(File);
  return Result;
}

int _isatty(int File) {
  if (!isUart(File))
    errno = ENOTTY;
  return isUart(File);
}

int _unlink(const char *Path) {
  return __perm_host_call(PERM_HOST_UNLINK, (uintptr_t)Path, 0, 0);
}

int _rename(const char *Old, const char *New) {
  return __perm_host_call(PERM_HOST_RENAME, (uintptr_t)Old, (uintptr_t)New, 0);
}

int _rmdir(const char *Path) {
  return __perm_host_call(PERM_HOST_REMOVE_FOLDER, (uintptr_t)Path, 0, 0);
}

int _link(const char *Old, const char *New) { return fail(ENOSYS); }
int _fcntl(int File, int Command, int Argument) { return fail(ENOSYS); }
