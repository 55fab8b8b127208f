//===- Locks.h - The C library's locks and state, for threads -----*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The members of the C library that lock, or that use the state of "the"
// thread, are compiled again with this in front. It stands in for newlib's
// <sys/lock.h>, with the same types. It includes nothing, since a member may
// yet ask for more features.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_LIBRARY_LOCKS_H
#define PERM_LIBRARY_LOCKS_H

// NOLINTBEGIN(bugprone-reserved-identifier): the names are newlib's.
#define __SYS_LOCK_H__

typedef int _LOCK_T;
typedef int _LOCK_RECURSIVE_T;

void __perm_lock(volatile int *Lock);
int __perm_try_lock(volatile int *Lock);
void __perm_unlock(volatile int *Lock);

#define __LOCK_INIT(Storage, Lock) Storage int Lock = 0;
#define __LOCK_INIT_RECURSIVE __LOCK_INIT
#define __lock_init(Lock) ((Lock) = 0)
#define __lock_init_recursive __lock_init
#define __lock_close(Lock) ((void)0)
#define __lock_close_recursive __lock_close
#define __lock_acquire(Lock) __perm_lock(&(Lock))
#define __lock_acquire_recursive __lock_acquire
#define __lock_try_acquire(Lock) __perm_try_lock(&(Lock))
#define __lock_try_acquire_recursive __lock_try_acquire
#define __lock_release(Lock) __perm_unlock(&(Lock))
#define __lock_release_recursive __lock_release

/// Null in the main thread, which has the state that other members use.
extern _Thread_local struct _reent *__perm_reent;
#define __DYNAMIC_REENT__
#define __getreent() (__perm_reent ? __perm_reent : _impure_ptr)
// NOLINTEND(bugprone-reserved-identifier)

#endif
