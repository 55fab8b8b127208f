//===- Clock.c - Time, from the first timer of GPTIMER --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every clock counts microseconds from the start of the program, which is also
// the epoch. On the simulator, time is therefore the same in every run.
//
//===----------------------------------------------------------------------===//

#include "Interrupts.h"
#include "System.h"
#include <leon3.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#define TIMER (&LEON3_TIMERS->timer[0])

enum { SimulatedMegahertz = 80, TicksPerSecond = 1000000 };

void __perm_start_clock(void) {
  // A board's boot loader knows the frequency, and has set the scaler to 1 MHz.
  if (__perm_has_host) {
    LEON3_TIMERS->scaler_reload = SimulatedMegahertz - 1;
    LEON3_TIMERS->scaler = SimulatedMegahertz - 1;
  }
  TIMER->reload = UINT32_MAX - 1; // QEMU counts from Reload + 1, in 32 bits.
  TIMER->control = LEON3_TIMER_ENABLE | LEON3_TIMER_RESTART | LEON3_TIMER_LOAD;
}

/// Right as long as calls are less than 71 minutes apart, the counter's period.
static uint64_t microseconds(void) {
  static uint64_t Total;
  uint32_t Level = exchangeLevel(InterruptLevel); // A handler may ask too.
  uint64_t Now = Total += (uint32_t)(~TIMER->counter - (uint32_t)Total);
  exchangeLevel(Level);
  return Now;
}

int _gettimeofday(struct timeval *Time, void *Zone) {
  uint64_t Now = microseconds();
  if (Time)
    *Time = (struct timeval){Now / TicksPerSecond, Now % TicksPerSecond};
  return 0;
}

clock_t _times(struct tms *Times) {
  *Times = (struct tms){.tms_utime = (clock_t)microseconds()};
  return Times->tms_utime;
}

__attribute__((weak)) int clock_gettime(clockid_t Clock,
                                        struct timespec *Time) {
  struct timeval Now;
  _gettimeofday(&Now, NULL);
  *Time = (struct timespec){Now.tv_sec, Now.tv_usec * 1000};
  return 0;
}
