//===- Uart.c - The standard streams where there is no host ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "System.h"
#include <leon3.h>

enum { EndOfTransmission = 4 };

void __perm_start_uart(void) {
  LEON3_UART->control |= LEON3_UART_RECEIVE | LEON3_UART_TRANSMIT;
}

/// A terminal sends CR for Enter, and a file has LF or CR LF. Each is one '\n'.
static char receive(void) {
  static char Previous;
  for (;;) {
    while (!(LEON3_UART->status & LEON3_UART_DATA_READY))
      ;
    char Byte = (char)LEON3_UART->data;
    bool EndsPair = Previous == '\r' && Byte == '\n';
    Previous = Byte;
    if (!EndsPair)
      return Byte == '\r' ? '\n' : Byte;
  }
}

/// Reads up to the end of a line. Control-D ends the input for good.
int __perm_uart_read(char *Buffer, size_t Size) {
  static bool Ended;
  size_t Count = 0;
  while (!Ended && Count != Size) {
    char Byte = receive();
    Ended = Byte == EndOfTransmission;
    if (!Ended)
      Buffer[Count++] = Byte;
    if (Byte == '\n')
      break;
  }
  return (int)Count;
}

int __perm_uart_write(const char *Buffer, size_t Size) {
  for (size_t I = 0; I != Size; ++I) {
    while (!(LEON3_UART->status & LEON3_UART_CAN_TAKE))
      ;
    LEON3_UART->data = (unsigned char)Buffer[I];
  }
  return (int)Size;
}
