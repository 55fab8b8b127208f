//===- StackProtector.c - What -fstack-protector needs --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The guard is a constant, so that runs repeat. It catches mistakes, and is no
// defence against one who knows it.
//
//===----------------------------------------------------------------------===//

#include <stdint.h>
#include <stdlib.h>

int _write(int File, const void *Buffer, size_t Size);

/// No byte is zero, so that a string's terminator one past the end shows too.
__attribute__((weak)) uintptr_t __stack_chk_guard = 0xd7ff0a0d;

/// Debian's GCC targets Linux, and reads the guard near the thread pointer.
static void copyGuard(void) {
  extern uintptr_t __perm_thread_guard __attribute__((weak));
  if (&__perm_thread_guard)
    __perm_thread_guard = __stack_chk_guard;
}
__attribute__((used, section(".preinit_array"))) static void (*const CopyGuard)(
    void) = copyGuard;

__attribute__((weak)) _Noreturn void __stack_chk_fail(void) {
  static const char Message[] = "*** stack smashing detected ***: terminated\n";
  _write(2, Message, sizeof Message - 1);
  abort();
}

__attribute__((weak)) _Noreturn void __stack_chk_fail_local(void) {
  __stack_chk_fail();
}
