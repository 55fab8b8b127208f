//===- Uart.c - The standard streams where there is no host ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "System.h"

struct ApbUart {
  uint32_t Data, Status, Control;
};
#define UART ((volatile struct ApbUart *)0x80000100)

enum { DataReady = 1, TransmitterEmpty = 4 };
enum { EnableReceiver = 1, EnableTransmitter = 2 };
enum { EndOfTransmission = 4 };

void __perm_start_uart(void) {
  UART->Control |= EnableReceiver | EnableTransmitter;
}

/// A terminal sends CR for Enter, and a file has LF or CR LF. Each is one '\n'.
static char receive(void) {
  static char Previous;
  for (;;) {
    while (!(UART->Status & DataReady))
      ;
    char Byte = (char)UART->Data;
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
    while (!(UART->Status & TransmitterEmpty))
      ;
    UART->Data = (unsigned char)Buffer[I];
  }
  return (int)Size;
}
