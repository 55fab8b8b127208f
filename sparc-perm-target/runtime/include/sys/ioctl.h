/* Control of devices, which fails with ENOSYS -*- C -*-
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

/* NOLINTBEGIN(bugprone-reserved-identifier): a system header has no others. */
#ifndef _SYS_IOCTL_H_
#define _SYS_IOCTL_H_

#include <sys/cdefs.h>

__BEGIN_DECLS
int ioctl(int, int, ...);
__END_DECLS

#endif
/* NOLINTEND(bugprone-reserved-identifier) */
