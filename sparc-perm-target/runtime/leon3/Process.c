//===- Process.c - newlib's system calls on the one process ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "System.h"
#include <reent.h>
#include <signal.h>

enum { ProcessId = 1, SignalExitBase = 128 };

_Noreturn void _exit(int Status) {
  __perm_host_call(PERM_HOST_EXIT, Status, 0, 0);
  __perm_halt();
}

int _getpid(void) { return ProcessId; }

/// Is there only if the program can set a handler or a mask.
__attribute__((weak)) bool __perm_catch_signal(int Signal);

/// A signal with no handler ends the program with the status a shell reports.
int _kill(int Process, int Signal) {
  const uint32_t Ignored =
      1 << 0 | 1 << SIGCHLD | 1 << SIGCONT | 1 << SIGURG | 1 << SIGWINCH;
  if (Signal < 0 || Signal >= NSIG)
    return fail(EINVAL);
  if (Process != ProcessId && Process != 0)
    return fail(ESRCH);
  if (!(__perm_catch_signal && __perm_catch_signal(Signal)) &&
      !(Ignored >> Signal & 1))
    _exit(SignalExitBase + Signal);
  return 0;
}

__attribute__((weak)) int raise(int Signal) {
  return _kill_r(_REENT, ProcessId, Signal);
}

void *_sbrk(ptrdiff_t Increment) {
  extern char _end[];
  static char *Break = _end;
  if (Increment > __perm_heap_end - Break || Increment < _end - Break)
    return (void *)fail(ENOMEM);
  Break += Increment;
  return Break - Increment;
}
