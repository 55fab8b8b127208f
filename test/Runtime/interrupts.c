// Handlers in C that call deep functions and use the FPU leave the interrupted
// code's results alone, whatever window it is in.
//
// DEFINE: %{make} = clang -O2 "%s" -o "%t"
// DEFINE: %{judge} = "%t" < /dev/null | FileCheck "%s"
// RUN: %{make} -mperm
// RUN: perm-sim --check --interrupt-every 1009 %{judge}
// RUN: perm-sim --fast --windows 3 --interrupt-every 101 %{judge}
// RUN: perm-sim --fast --windows 32 %{judge}
// QEMU's timer follows the host's clock, so short periods would starve it.
// RUN: %{make} -mperm -DPERIOD=200 && %{qemu} %{judge}
// RUN: %{make} -mperm -msoft-float && perm-sim --fast %{judge}
// CHECK: undisturbed
// CHECK-NEXT: nested
//
// RUN: %{make} -DPLANTED && not perm-sim --fast "%t" | FileCheck "%s" --check-prefix=CAUGHT
// CAUGHT: line {{[0-9]+}}: work() == Expected
//
// RUN: %{make} -DECHO
// RUN: echo 'abc.' | perm-sim "%t" | FileCheck "%s" --check-prefix=ECHO
// RUN: python3 "%S/Inputs/answer.py" %{qemu} "%t" | FileCheck "%s" --check-prefix=QEMU
// ECHO: ABC.
// QEMU: 30
//
// RUN: %{make} -DWRONG && not perm-sim "%t" 2>&1 | FileCheck "%s" --check-prefix=WRONG
// WRONG: an interrupt's level must be from 1 to 15

#include "Inputs/Check.h"
#include <ctype.h>
#include <fenv.h>
#include <leon3.h>
#include <setjmp.h>

#ifndef PERIOD
#define PERIOD 1
#endif

static volatile int Ticks, Depth = 11, Ended;
static volatile double Sum;

static double descend(int Levels, unsigned Value) {
  if (!Levels)
    return Value;
  unsigned Quotient = Value / (Levels + 2);
  volatile double Kept = Quotient;
  return descend(Levels - 1, Value * 2654435761u) / 3 + Kept * Kept;
}

__attribute__((noinline)) static void leave(jmp_buf Place) {
  longjmp(Place, 1);
}
__attribute__((noinline)) static void jump(void) {
  jmp_buf Place;
  if (!setjmp(Place))
    leave(Place);
}

static double work(void) {
  double Result = 0;
  for (int Levels = 0; Levels <= Depth; ++Levels) {
    Result += descend(Levels, Levels + Depth);
    jump();
    leon3_restore_interrupts(leon3_disable_interrupts());
  }
  return Result;
}

static void tick(int Level) {
  CHECK(Level == LEON3_TIMER_LEVEL && fegetround() == FE_TONEAREST);
  ++Ticks;
  Sum += descend(Ticks % 12, Ticks);
  if (Ticks % 5 == 0)
    jump();
#ifdef PLANTED
  Depth = 10;
#endif
  // A new period each time makes the next one meet another instruction.
  leon3_start_timer(PERIOD + Ticks % 7);
}

static void timer(void) {
#ifdef FE_UPWARD
  fesetround(FE_UPWARD);
#endif
  double Expected = work();
  leon3_on_interrupt(LEON3_TIMER_LEVEL, tick);
  leon3_start_timer(3);
  leon3_wait_for_interrupt();
  while (Ticks < 3000)
    CHECK(work() == Expected);

  int Before = leon3_disable_interrupts(), Seen = Ticks;
  CHECK(Before == 0 && work() == Expected && Ticks == Seen);
  leon3_stop_timer();
  leon3_restore_interrupts(Before);
  CHECK(work() == Expected && Ticks == Seen);
  puts("undisturbed");
}

static volatile int Order;
static void inner(int Level) { Order = Order * 10 + Level; }
static void outer(int Level) {
  leon3_force_interrupt(5);
  work();
  inner(Level);
  leon3_restore_interrupts(Level);
  work();
  inner(Level);
}

static void nesting(void) {
  leon3_on_interrupt(2, outer);
  leon3_on_interrupt(5, inner);
  leon3_force_interrupt(2);
  work();
  leon3_on_interrupt(5, NULL);
  leon3_force_interrupt(5);
  work();
  CHECK(Order == 252);
  puts("nested");
}

__attribute__((unused)) static void echo(int Level) {
  for (int Byte; (Byte = leon3_uart_get()) != -1;) {
    leon3_uart_put(toupper(Byte));
    Ended |= Byte == '.' || Byte == 4;
  }
}

int main(void) {
#if defined(WRONG)
  leon3_on_interrupt(16, tick);
#elif defined(ECHO)
  leon3_on_interrupt(LEON3_UART_LEVEL, echo);
  leon3_uart_interrupt_on_receive(1);
  puts("ready");
  while (!Ended)
    ;
  return 0;
#endif
  timer();
  nesting();
  return 0;
}
