//===- Unsupported.c - What a bare LEON3 cannot do ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Programs name these functions even in runs that never call them. Each fails
// with ENOSYS. None looks at its arguments, so one body serves many.
//
//===----------------------------------------------------------------------===//

#include "Posix.h"

int __perm_unsupported(void) { return fail(ENOSYS); }
int __perm_unsupported_null(void) { return fail(ENOSYS) + 1; }

#define ALIAS(Name, Body)                                                      \
  int Name##Alias(void) __asm__(#Name) __attribute__((weak, alias(#Body)));

// clang-format off
#define FAILS(Name) ALIAS(Name, __perm_unsupported)
FAILS(fork) FAILS(vfork) FAILS(execl) FAILS(execle) FAILS(execlp) FAILS(execv)
FAILS(execve) FAILS(execvp) FAILS(wait) FAILS(waitpid) FAILS(pipe) FAILS(pipe2)
FAILS(pclose) FAILS(daemon) FAILS(nice) FAILS(setsid) FAILS(setpgid)
FAILS(pause) FAILS(sigsuspend) FAILS(sigaltstack) FAILS(setitimer)
FAILS(getitimer) FAILS(getrlimit) FAILS(setrlimit) FAILS(settimeofday)
FAILS(clock_settime) FAILS(chown) FAILS(fchown) FAILS(lchown) FAILS(fchownat)
FAILS(chroot) FAILS(setuid) FAILS(seteuid) FAILS(setgid) FAILS(setegid)
FAILS(getgroups) FAILS(gethostname) FAILS(getentropy) FAILS(symlink)
FAILS(symlinkat) FAILS(linkat) FAILS(mkfifo) FAILS(mknod) FAILS(statvfs)
FAILS(fstatvfs) FAILS(ioctl) FAILS(select) FAILS(mmap) FAILS(munmap)
FAILS(mprotect) FAILS(msync)

// These fail with a null pointer or with 0.
#undef FAILS
#define FAILS(Name) ALIAS(Name, __perm_unsupported_null)
FAILS(popen) FAILS(alarm) FAILS(ttyname) FAILS(getlogin) FAILS(getpass)
FAILS(getpwuid) FAILS(getpwnam) FAILS(getgrgid) FAILS(getgrnam)
