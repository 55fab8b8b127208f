/* leon3.h - Interrupts, the timers and the UART of a LEON3 -*- C -*-
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

#ifndef LEON3_H
#define LEON3_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Interrupts have the levels 1 to 15. */

/* Installs the handler and unmasks its level; a null one masks the level. A
 * handler runs on the interrupted code's stack with interrupts disabled. It may
 * call functions and use the FPU, but not enter what it may have interrupted,
 * such as malloc or a stream of <stdio.h>. */
void leon3_on_interrupt(int level, void (*handler)(int level));

/* Raises an interrupt, as a device would. */
void leon3_force_interrupt(int level);

/* Holds off every level but 15. Returns what leon3_restore_interrupts needs. */
int leon3_disable_interrupts(void);

/* Holds off the levels up to this one, and lets the higher ones in. */
void leon3_restore_interrupts(int level);

/* Powers the processor down until an interrupt comes. */
void leon3_wait_for_interrupt(void);

/* Timer 0 is the C library's clock. Timer 1 is the program's. */
#define LEON3_TIMER_LEVEL 7

/* Makes timer 1 interrupt at this period, which must not be 0. */
void leon3_start_timer(uint32_t microseconds);
void leon3_stop_timer(void);

#define LEON3_UART_LEVEL 3

/* Waits until the UART can take the byte. */
void leon3_uart_put(unsigned char byte);

/* The next byte that has come, unchanged, or -1 if there is none yet. */
int leon3_uart_get(void);

/* Chooses whether a byte that comes raises an interrupt. */
void leon3_uart_interrupt_on_receive(int enable);

/* The registers of GRLIB's APBUART, IRQMP and GPTIMER. */

struct leon3_uart {
  uint32_t data, status, control, scaler;
};
#define LEON3_UART ((volatile struct leon3_uart *)0x80000100)
#define LEON3_UART_DATA_READY 1 /* in status */
#define LEON3_UART_CAN_TAKE 4
#define LEON3_UART_RECEIVE 1 /* in control */
#define LEON3_UART_TRANSMIT 2
#define LEON3_UART_INTERRUPT_ON_RECEIVE 4

/* Each level has the bit 1 << level. */
struct leon3_interrupts {
  uint32_t priority, pending, force, clear, status, reserved1[11];
  uint32_t mask[16], force_processor[16];
};
#define LEON3_INTERRUPTS ((volatile struct leon3_interrupts *)0x80000200)

/* A timer counts down by one each microsecond. */
struct leon3_timer {
  uint32_t counter, reload, control, latch;
};
struct leon3_timers {
  uint32_t scaler, scaler_reload, configuration, latch_configuration;
  struct leon3_timer timer[2];
};
#define LEON3_TIMERS ((volatile struct leon3_timers *)0x80000300)
#define LEON3_TIMER_ENABLE 1 /* in control */
#define LEON3_TIMER_RESTART 2
#define LEON3_TIMER_LOAD 4
#define LEON3_TIMER_INTERRUPT 8

#ifdef __cplusplus
}
#endif

#endif
