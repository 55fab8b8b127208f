//===- System.h - What the parts of the system layer share --------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// newlib calls _read, _sbrk and the like, and takes their error from a global
// errno, which it then copies to the program's.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_RUNTIME_SYSTEM_H
#define PERM_RUNTIME_SYSTEM_H

#include "Host/Protocol.h"
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#undef errno
#ifdef PERM_THREADS
extern _Thread_local int errno;
#else
extern int errno;
#endif

/// Whether a simulator serves host calls. Without one there is only the UART.
extern bool __perm_has_host;
/// Where the heap ends and the arguments begin.
extern char *__perm_heap_end;

/// Performs one operation of the protocol. Sets errno if the result is -1.
int __perm_host_call(int Operation, uintptr_t A, uintptr_t B, uintptr_t C);
_Noreturn void __perm_halt(void);

void __perm_start_clock(void);
void __perm_start_uart(void);
int __perm_uart_read(char *Buffer, size_t Size);
int __perm_uart_write(const char *Buffer, size_t Size);

static inline int fail(int Error) {
  errno = Error;
  return -1;
}

#endif
