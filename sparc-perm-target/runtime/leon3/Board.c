//===- Board.c - The functions of <leon3.h> -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Interrupts.h"
#include <leon3.h>
#include <stdlib.h>

enum { Levels = 16, LevelShift = 8, FirstInterruptTrap = 0x10 };

int _write(int File, const void *Buffer, size_t Size);

/// In fpu/Interrupt.S.
extern const uint32_t __perm_interrupt_slot[4];

static void (*Handlers[Levels])(int);

void __perm_dispatch_interrupt(int Level) {
  // The storm, and an interrupt that was on its way, come whatever the mask.
  if (Handlers[Level])
    Handlers[Level](Level);
}

static uint32_t bitOf(int Level) {
  static const char Message[] = "an interrupt's level must be from 1 to 15\n";
  if (Level < 1 || Level >= Levels) {
    _write(2, Message, sizeof Message - 1);
    abort();
  }
  return 1u << Level;
}

/// Rewrites the level's slot only now, so that other programs pay nothing.
static void enterInTrapTable(int Level) {
  uintptr_t Table;
  __asm__("rd %%tbr, %0" : "=r"(Table));
  volatile uint32_t *Slot =
      (uint32_t *)(Table & ~0xfffu) + 4 * (FirstInterruptTrap + Level);
  for (int I = 0; I != 4; ++I)
    Slot[I] = __perm_interrupt_slot[I];
  __asm__ volatile("flush %0; flush %0 + 8; nop; nop; nop; nop; nop"
                   :
                   : "r"(Slot)
                   : "memory");
}

void leon3_on_interrupt(int level, void (*handler)(int level)) {
  uint32_t Bit = bitOf(level);
  uint32_t Before = exchangeLevel(InterruptLevel);
  LEON3_INTERRUPTS->mask[0] &= ~Bit;
  Handlers[level] = handler;
  if (handler) {
    enterInTrapTable(level);
    LEON3_INTERRUPTS->mask[0] |= Bit;
  }
  exchangeLevel(Before);
}

void leon3_force_interrupt(int level) {
  uint32_t Bit = bitOf(level);
  uint32_t Before = exchangeLevel(InterruptLevel);
  LEON3_INTERRUPTS->force |= Bit;
  exchangeLevel(Before);
}

int leon3_disable_interrupts(void) {
  return exchangeLevel(InterruptLevel) >> LevelShift;
}

void leon3_restore_interrupts(int level) {
  exchangeLevel(level << LevelShift & InterruptLevel);
}

void leon3_wait_for_interrupt(void) {
  __asm__ volatile("wr %%g0, %%asr19" : : : "memory");
}

void leon3_start_timer(uint32_t microseconds) {
  LEON3_TIMERS->timer[1].reload = microseconds - 1;
  LEON3_TIMERS->timer[1].control = LEON3_TIMER_ENABLE | LEON3_TIMER_RESTART |
                                   LEON3_TIMER_LOAD | LEON3_TIMER_INTERRUPT;
}

void leon3_stop_timer(void) {
  LEON3_TIMERS->timer[1].control = 0;
  LEON3_INTERRUPTS->clear = 1 << LEON3_TIMER_LEVEL;
}

static void enableUart(uint32_t Parts) {
  uint32_t Control = LEON3_UART->control;
  if (~Control & Parts)
    LEON3_UART->control = Control | Parts;
}

void leon3_uart_put(unsigned char byte) {
  enableUart(LEON3_UART_TRANSMIT);
  while (!(LEON3_UART->status & LEON3_UART_CAN_TAKE))
    ;
  LEON3_UART->data = byte;
}

int leon3_uart_get(void) {
  enableUart(LEON3_UART_RECEIVE);
  if (!(LEON3_UART->status & LEON3_UART_DATA_READY))
    return -1;
  return (unsigned char)LEON3_UART->data;
}

void leon3_uart_interrupt_on_receive(int enable) {
  if (enable)
    enableUart(LEON3_UART_RECEIVE | LEON3_UART_INTERRUPT_ON_RECEIVE);
  else
    LEON3_UART->control &= ~LEON3_UART_INTERRUPT_ON_RECEIVE;
}
