//===- Status.c - Reports success, on a machine with no host --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Link with --wrap=_exit. A program that fails, aborts or faults adds nothing.
//
//===----------------------------------------------------------------------===//

#include <stddef.h>

// exit has closed the standard output by now.
void startUart(void) __asm__("__perm_start_uart");
int writeUart(const char *Buffer, size_t Size) __asm__("__perm_uart_write");
void realExit(int Status) __asm__("__real__exit");
void printAndExit(int Status) __asm__("__wrap__exit");

void printAndExit(int Status) {
  static const char Success[] = "\nexit 0\n";
  startUart();
  if (Status == 0)
    writeUart(Success, sizeof Success - 1);
  realExit(Status);
}
