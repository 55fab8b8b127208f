/* The status of a file system, which fails with ENOSYS -*- C -*-
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

/* NOLINTBEGIN(bugprone-reserved-identifier): a system header has no others. */
#ifndef _SYS_STATVFS_H_
#define _SYS_STATVFS_H_

#include <sys/cdefs.h>
#include <sys/types.h>

#define ST_RDONLY 1
#define ST_NOSUID 2

struct statvfs {
  unsigned long f_bsize, f_frsize;
  fsblkcnt_t f_blocks, f_bfree, f_bavail;
  fsfilcnt_t f_files, f_ffree, f_favail;
  unsigned long f_fsid, f_flag, f_namemax;
};

__BEGIN_DECLS
int statvfs(const char *, struct statvfs *);
int fstatvfs(int, struct statvfs *);
__END_DECLS

#endif
/* NOLINTEND(bugprone-reserved-identifier) */
