//===- Streams.c - Locking a stream ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Threads.h"
#include <stdio.h>

void flockfile(FILE *Stream) { __perm_lock(&Stream->_lock); }
int ftrylockfile(FILE *Stream) { return __perm_try_lock(&Stream->_lock); }
void funlockfile(FILE *Stream) { __perm_unlock(&Stream->_lock); }
