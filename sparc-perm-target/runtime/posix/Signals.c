//===- Signals.c - Handlers and the mask of signals -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A signal comes only from the program itself, by raise, kill or abort.
//
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <setjmp.h>
#include <signal.h>

int _kill(int Process, int Signal);

static struct sigaction Actions[NSIG];
static sigset_t Blocked, Pending;

static sigset_t only(int Signal) { return (sigset_t)1 << Signal; }
static sigset_t unstoppable(void) { return only(SIGKILL) | only(SIGSTOP); }

static void setMask(sigset_t Mask) {
  Blocked = Mask & ~unstoppable();
  while (Pending & ~Blocked) {
    int Signal = __builtin_ctzl(Pending & ~Blocked);
    Pending &= ~only(Signal);
    _kill(0, Signal);
  }
}

/// For _kill. False if the default action is due.
bool __perm_catch_signal(int Signal) {
  struct sigaction Action = Actions[Signal];
  if (Signal && (Blocked & only(Signal))) {
    Pending |= only(Signal);
    return true;
  }
  if (Action.sa_handler == SIG_DFL || Action.sa_handler == SIG_IGN)
    return Action.sa_handler == SIG_IGN;

  sigset_t Before = Blocked;
  if (Action.sa_flags & SA_RESETHAND)
    Actions[Signal] = (struct sigaction){0};
  setMask(Before | Action.sa_mask |
          (Action.sa_flags & SA_NODEFER ? 0 : only(Signal)));
  siginfo_t Information = {.si_signo = Signal, .si_code = SI_USER};
  if (Action.sa_flags & SA_SIGINFO)
    Action.sa_sigaction(Signal, &Information, NULL);
  else
    Action.sa_handler(Signal);
  setMask(Before);
  return true;
}

static int install(int Signal, const struct sigaction *New,
                   struct sigaction *Old) {
  if (Signal <= 0 || Signal >= NSIG || (New && (only(Signal) & unstoppable())))
    return fail(EINVAL);
  struct sigaction Before = Actions[Signal];
  if (New)
    Actions[Signal] = *New;
  if (Actions[Signal].sa_handler == SIG_IGN)
    Pending &= ~only(Signal);
  if (Old)
    *Old = Before;
  return 0;
}

WEAK int sigaction(int Signal, const struct sigaction *New,
                   struct sigaction *Old) {
  return install(Signal, New, Old);
}

/// The handler stays, as on Linux. It may leave by longjmp, so it blocks
/// nothing.
WEAK _sig_func_ptr signal(int Signal, _sig_func_ptr Handler) {
  struct sigaction New = {.sa_handler = Handler, .sa_flags = SA_NODEFER}, Old;
  return install(Signal, &New, &Old) ? SIG_ERR : Old.sa_handler;
}

WEAK int sigprocmask(int How, const sigset_t *Set, sigset_t *Old) {
  if (Set && How != SIG_BLOCK && How != SIG_UNBLOCK && How != SIG_SETMASK)
    return fail(EINVAL);
  sigset_t Mask = !Set                 ? Blocked
                  : How == SIG_BLOCK   ? Blocked | *Set
                  : How == SIG_UNBLOCK ? Blocked & ~*Set
                                       : *Set;
  if (Old)
    *Old = Blocked;
  setMask(Mask);
  return 0;
}

WEAK int sigpending(sigset_t *Set) {
  *Set = Pending;
  return 0;
}

// <signal.h> has macros of these names too.
WEAK int(sigemptyset)(sigset_t *Set) { return sigemptyset(Set); }
WEAK int(sigfillset)(sigset_t *Set) { return sigfillset(Set); }
WEAK int(sigaddset)(sigset_t *Set, int Signal) {
  return sigaddset(Set, Signal);
}
WEAK int(sigdelset)(sigset_t *Set, int Signal) {
  return sigdelset(Set, Signal);
}
WEAK int(sigismember)(const sigset_t *Set, int Signal) {
  return sigismember(Set, Signal);
}

enum { HasMask = _JBLEN, SavedMask };

int *__perm_save_mask(sigjmp_buf Place, int Save) {
  Place[HasMask] = Save;
  Place[SavedMask] = Blocked;
  return Place;
}

WEAK void siglongjmp(sigjmp_buf Place, int Value) {
  if (Place[HasMask])
    setMask(Place[SavedMask]);
  longjmp(Place, Value);
}
