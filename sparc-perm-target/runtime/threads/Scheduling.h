//===- Scheduling.h - What the tile runtime needs of threads ------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_THREADS_SCHEDULING_H
#define PERM_THREADS_SCHEDULING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this header is also C's.
typedef struct Thread Thread;
// NOLINTEND(modernize-use-using)

/// Waits for a call of __perm_wake, unless \p Word no longer holds \p Value.
void __perm_wait(const volatile uint32_t *Word, uint32_t Value);
/// Wakes up to \p Count threads that wait for \p Word, the oldest first.
void __perm_wake(const volatile uint32_t *Word, unsigned Count);
/// Ends the run with \p Why, and with the core and the callers.
__attribute__((noreturn)) void __perm_fail(const char *Why);

void __perm_lock_scheduler(void);
void __perm_unlock_scheduler(void);
/// These need the scheduler's lock.
void __perm_wake_locked(const volatile uint32_t *Word, unsigned Count);
void __perm_ready(Thread *T);
/// Runs other threads until this one is made ready again. A deadlock's message
/// names it if it is worth naming.
void __perm_suspend(bool IsWorthNaming);
/// Has a sleeping core look for work, if there is one.
void __perm_wake_core(void);
/// If set, a core calls it with the lock whenever it looks for a thread. It
/// must not wait. Returns whether it has done anything.
extern bool (*__perm_poll)(void);

/// Makes a detached thread that runs once it is made ready; or null.
Thread *__perm_prepare_thread(void *(*Start)(void *), void *Argument);
Thread *__perm_this_thread(void);
/// Starts each core of this tile that has not started yet.
void __perm_start_all_cores(void);
/// Whether the machine has the registers of <tile_machine.h>.
bool __perm_is_tiled(void);

#ifdef __cplusplus
}
#endif

#endif
