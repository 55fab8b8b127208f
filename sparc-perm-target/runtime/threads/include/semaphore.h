//===- semaphore.h - POSIX's unnamed semaphores -------------------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A program that uses them is linked with -pthread.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_INCLUDE_SEMAPHORE_H
#define PERM_INCLUDE_SEMAPHORE_H

#include <stdint.h>
#include <time.h>

#define SEM_VALUE_MAX 0x7fffffff

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTNEXTLINE(modernize-use-using): this header is also C's.
typedef struct {
  volatile uint32_t value;
} sem_t;

int sem_init(sem_t *, int, unsigned);
int sem_destroy(sem_t *);
int sem_getvalue(sem_t *, int *);
int sem_post(sem_t *);
int sem_wait(sem_t *);
int sem_trywait(sem_t *);
int sem_timedwait(sem_t *, const struct timespec *);

#ifdef __cplusplus
}
#endif

#endif
