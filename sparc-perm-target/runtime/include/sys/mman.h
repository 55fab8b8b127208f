/* Mapping of memory, which fails with ENOSYS -*- C -*-
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

/* NOLINTBEGIN(bugprone-reserved-identifier): a system header has no others. */
#ifndef _SYS_MMAN_H_
#define _SYS_MMAN_H_

#include <sys/cdefs.h>
#include <sys/types.h>

#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define PROT_EXEC 4
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_FIXED 16
#define MAP_FAILED ((void *)-1)
#define MS_ASYNC 1
#define MS_INVALIDATE 2
#define MS_SYNC 4

__BEGIN_DECLS
void *mmap(void *, size_t, int, int, int, off_t);
int munmap(void *, size_t);
int mprotect(void *, size_t, int);
int msync(void *, size_t, int);
__END_DECLS

#endif
/* NOLINTEND(bugprone-reserved-identifier) */
