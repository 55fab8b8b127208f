//===- Time.c - Sleeping, and the time used -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <sys/resource.h>
#include <time.h>

enum { Million = 1000000, Thousand = 1000 };

static int64_t microseconds(void) {
  struct timeval Now;
  gettimeofday(&Now, NULL);
  return Now.tv_sec * Million + Now.tv_usec;
}

/// Watches the clock, so that interrupts come meanwhile and no timer is taken.
WEAK int nanosleep(const struct timespec *Time, struct timespec *Left) {
  if (Time->tv_sec < 0 || Time->tv_nsec < 0 ||
      Time->tv_nsec >= Thousand * Million)
    return fail(EINVAL);
  int64_t Seconds = Time->tv_sec < INT32_MAX ? Time->tv_sec : INT32_MAX;
  int64_t End = microseconds() + Seconds * Million +
                (Time->tv_nsec + Thousand - 1) / Thousand;
  while (microseconds() <= End)
    ;
  return 0;
}

WEAK int clock_getres(clockid_t Clock, struct timespec *Step) {
  if (Step)
    *Step = (struct timespec){0, Thousand};
  return 0;
}

WEAK int timespec_get(struct timespec *Time, int Base) {
  return Base == TIME_UTC && !clock_gettime(CLOCK_REALTIME, Time) ? Base : 0;
}

WEAK int getrusage(int Who, struct rusage *Usage) {
  if (Who != RUSAGE_SELF && Who != RUSAGE_CHILDREN)
    return fail(EINVAL);
  *Usage = (struct rusage){0};
  return Who == RUSAGE_SELF ? gettimeofday(&Usage->ru_utime, NULL) : 0;
}
