// The POSIX functions that need no files.
//
// DEFINE: %{run} = perm-sim --fast --env B=old --env "A=1 = 2" --env B= "%t"
// RUN: clang -O2 -mperm -frounding-math -w "%s" -o "%t"
// RUN: printf 'one\ntwo,three' | %{run} -v --size=3 rest
// RUN: sh -c 'perm-sim "$0"; test $? = 143' "%t"
//
// RUN: not perm-sim --env HOME "%t" 2>&1 | FileCheck "%s"
// CHECK: error: --env needs NAME=VALUE, not 'HOME'

#include "Inputs/Check.h"
#include <errno.h>
#include <fenv.h>
#include <fnmatch.h>
#include <getopt.h>
#include <pwd.h>
#include <regex.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static void options(int Argc, char **Argv) {
  const struct option Long[] = {{"size", required_argument, NULL, 's'}, {0}};
  CHECK(getopt_long(Argc, Argv, "v", Long, NULL) == 'v');
  CHECK(getopt_long(Argc, Argv, "v", Long, NULL) == 's' && *optarg == '3');
  CHECK(getopt_long(Argc, Argv, "v", Long, NULL) == -1 && optind == 3);
}

static void environment(void) {
  CHECK(!strcmp(getenv("A"), "1 = 2") && !*getenv("B") && !environ[2]);
  CHECK(!setenv("C", "3", 0) && !unsetenv("A") && !getenv("A"));
  CHECK(*getenv("C") == '3' && !getenv("PATH"));
}

static void text(void) {
  char *Line = NULL;
  size_t Size = 0;
  CHECK(getline(&Line, &Size, stdin) == 4 && !strcmp(Line, "one\n"));
  CHECK(getdelim(&Line, &Size, ',', stdin) == 4);
  CHECK(getline(&Line, &Size, stdin) == 5 && !strcmp(Line, "three"));
  CHECK(getline(&Line, &Size, stdin) == -1);
  free(Line);

  regex_t Pattern;
  regmatch_t Groups[2];
  CHECK(regcomp(&Pattern, "a(", REG_EXTENDED) == REG_EPAREN);
  CHECK(!regcomp(&Pattern, "x([a-c]+|[[:digit:]]{2})$", REG_EXTENDED));
  CHECK(!regexec(&Pattern, "axx42", 2, Groups, 0) && Groups[1].rm_so == 3);
  CHECK(regexec(&Pattern, "x4", 0, NULL, 0) == REG_NOMATCH);
  regfree(&Pattern);
  CHECK(!fnmatch("*.[b-d]", "a.c", 0) && fnmatch("*.h", "a.c", 0));
}

static int Caught;
static sigjmp_buf Place;
static void count(int Signal) { ++Caught; }
static void leave(int Signal, siginfo_t *Information, void *Context) {
  siglongjmp(Place, Information->si_signo);
}

static void signals(void) {
  CHECK(signal(SIGUSR1, count) == SIG_DFL && signal(SIGKILL, count) == SIG_ERR);
  CHECK(!raise(SIGUSR1) && !kill(getpid(), SIGUSR1) && Caught == 2);
  CHECK(!raise(SIGCHLD) && raise(NSIG) && errno == EINVAL);

  sigset_t Set = 0, Before;
  sigaddset(&Set, SIGUSR1);
  sigprocmask(SIG_BLOCK, &Set, &Before);
  CHECK(!raise(SIGUSR1) && Caught == 2 && !sigpending(&Set) && Set);
  CHECK(!sigprocmask(SIG_SETMASK, &Before, NULL) && Caught == 3);

  struct sigaction Action = {.sa_sigaction = leave,
                             .sa_flags = SA_SIGINFO | SA_RESETHAND};
  CHECK(!sigaction(SIGINT, &Action, NULL));
  if (sigsetjmp(Place, 1) != SIGINT)
    CHECK(raise(SIGINT) && !"returned");
  CHECK(!sigprocmask(SIG_BLOCK, NULL, &Set) && !sigismember(&Set, SIGINT));
  CHECK(!sigaction(SIGINT, NULL, &Action) && Action.sa_handler == SIG_DFL);
}

static void floatingPoint(void) {
  volatile double One = 1, Three = 3, Zero = 0, Down, Up;
  CHECK(!fesetround(FE_DOWNWARD) && fegetround() == FE_DOWNWARD);
  Down = One / Three;
  CHECK(!fesetround(FE_UPWARD) && fesetround(4));
  Up = One / Three;
  CHECK(Down < Up && fetestexcept(FE_ALL_EXCEPT) == FE_INEXACT);
  fenv_t Saved;
  CHECK(!feholdexcept(&Saved) && !fetestexcept(FE_ALL_EXCEPT));
  Up = One / Zero;
  CHECK(!feupdateenv(&Saved) && !feraiseexcept(FE_INVALID));
  CHECK(!feclearexcept(FE_INEXACT));
  CHECK(fetestexcept(FE_ALL_EXCEPT) == (FE_DIVBYZERO | FE_INVALID));
  CHECK(!fesetenv(FE_DFL_ENV) && fegetround() == FE_TONEAREST);
}

static void rest(void) {
  clock_t Start = clock();
  CHECK(!usleep(2000) && !sleep(0));
  CHECK(clock() - Start >= 2000 && clock() - Start < 2100);
  CHECK(nanosleep(&(struct timespec){0, -1}, NULL) && errno == EINVAL);

  int Ends[2];
  CHECK(pipe(Ends) == -1 && errno == ENOSYS && fork() == -1);
  CHECK(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, 0, 0) == MAP_FAILED);
  CHECK(strstr(getprogname(), "posix") == getprogname());
  CHECK(!getpwuid(0) && !popen("ls", "r"));
}

int main(int Argc, char **Argv) {
  if (Argc == 1)
    raise(SIGTERM);
  options(Argc, Argv);
  environment();
  text();
  signals();
  floatingPoint();
  rest();
  return 0;
}
