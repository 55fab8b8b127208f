// POSIX threads, with fewer cores than threads, more, and only one.
//
// RUN: clang -O2 -g -pthread "%s" -o "%t"
// RUN: perm-sim --cores 4 --check --interrupt-every 211 "%t" 4 | FileCheck "%s"
// RUN: perm-sim --cores 3 --tiles 3 --quantum 1 --check-coherence "%t" 3 | FileCheck "%s"
// RUN: perm-sim --cores 16 --fast --quantum 5 "%t" 16 | FileCheck "%s"
// RUN: perm-sim --windows 3 --interrupt-every 101 "%t" 1 | FileCheck "%s"
// RUN: clang -O2 -mperm -D_REENTRANT "%s" -lpthread -lc -o "%t.perm"
// RUN: perm-sim --cores 4 --check "%t.perm" 4 | FileCheck "%s"
// RUN: clang -O2 -msoft-float -pthread "%s" -o "%t.soft"
// RUN: perm-sim --cores 2 --fast "%t.soft" 2 | FileCheck "%s"
//
// CHECK-COUNT-60: {{^line [0-5] 0\.333333 [0-9] of a thread$}}
// CHECK-NEXT: the last thread ends the program
//
// RUN: %{run} perm-sim --cores 2 "%t" deadlock | FileCheck "%s" --check-prefix=DEAD
// DEAD: deadlock: all cores sleep
// DEAD-DAG: a thread waits on tile 0 core {{[01]}}
// DEAD-DAG: called from {{.*}} in stuck+{{.*}} (pthreads.c:
// DEAD-DAG: called from {{.*}} in main+{{.*}} (pthreads.c:
// DEAD: status 126
// RUN: %{run} perm-sim "%t" deadlock | FileCheck "%s" --check-prefix=ALONE
// ALONE: deadlock: all threads wait
// ALONE-NEXT: status 126
// RUN: %{run} perm-sim --cores 2 "%t" overflow | FileCheck "%s" --check-prefix=OVER
// OVER: guest fault on tile 0 core 1: a thread has overflowed its stack

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef SOFT_FLOAT // It has one rounding mode.
#define fesetround(Mode) ((void)0)
#define ROUNDS(Mode) 1
#else
#define ROUNDS(Mode) (fegetround() == (Mode))
#endif

enum { Threads = 6, Rounds = 150 };

static void everywhere(void *(*Work)(void *)) {
  pthread_t All[Threads];
  for (long I = 0; I != Threads; ++I)
    assert(!pthread_create(&All[I], NULL, Work, (void *)I));
  for (long I = 0; I != Threads; ++I) {
    void *Result;
    assert(!pthread_join(All[I], &Result) && Result == (void *)I);
  }
}

static pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t Shared = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t Spin;
static pthread_barrier_t Barrier;
static sem_t Semaphore;
static volatile int Counts[4];
static struct {
  atomic_uchar Bytes[2];
  atomic_ushort Half;
  atomic_int Word;
  atomic_llong Wide;
} Atomics;

/// Loses updates unless the caller excludes the others.
static void addSlowly(int Which, int Round) {
  int Old = Counts[Which];
  if (Round % 16 == 0)
    sched_yield();
  Counts[Which] = Old + 1;
}

static void *count(void *Number) {
  pthread_barrier_wait(&Barrier);
  for (int Round = 0; Round != Rounds; ++Round) {
    ++Atomics.Bytes[(long)Number % 2];
    ++Atomics.Half;
    ++Atomics.Word;
    Atomics.Wide += 0x100000001;
  }
  for (int Round = 0; Round != Rounds; ++Round) {
    pthread_mutex_lock(&Mutex);
    addSlowly(0, Round);
    pthread_mutex_unlock(&Mutex);
    pthread_rwlock_wrlock(&Shared);
    addSlowly(1, Round);
    pthread_rwlock_unlock(&Shared);
    pthread_spin_lock(&Spin);
    addSlowly(2, Round);
    pthread_spin_unlock(&Spin);
    sem_wait(&Semaphore);
    addSlowly(3, Round);
    sem_post(&Semaphore);
  }
  pthread_barrier_wait(&Barrier);
  for (int Which = 0; Which != 4; ++Which)
    assert(Counts[Which] == Threads * Rounds);
  assert(Atomics.Bytes[0] == Threads / 2 * Rounds % 256);
  assert(Atomics.Half == Threads * Rounds && Atomics.Word == Atomics.Half);
  assert(Atomics.Wide == 0x100000001 * Threads * Rounds);
  // All can read at once.
  pthread_rwlock_rdlock(&Shared);
  pthread_barrier_wait(&Barrier);
  assert(pthread_rwlock_trywrlock(&Shared) == EBUSY);
  pthread_rwlock_unlock(&Shared);
  return Number;
}

static _Thread_local _Alignas(64) int Local = 7;
static _Thread_local int Zero;
static pthread_key_t Key;
static pthread_once_t Once = PTHREAD_ONCE_INIT;
static atomic_int Ends, Onces;

static void end(void *Value) { ++Ends; }
static void once(void) {
  sched_yield();
  assert(!pthread_key_create(&Key, end));
  ++Onces;
}

static void *keepOwn(void *Number) {
  int Odd = (long)Number % 2;
  assert(Local == 7 && Zero == 0 && (uintptr_t)&Local % 64 == 0);
  assert(ROUNDS(FE_UPWARD));
  pthread_once(&Once, once);
  Local = Zero = (long)Number;
  pthread_setspecific(Key, &Local);
  fesetround(Odd ? FE_DOWNWARD : FE_TOWARDZERO);
  for (int Round = 0; Round != 20; ++Round) {
    assert((Odd ? close(99) : open("/nothing", O_RDONLY)) == -1);
    sched_yield();
    assert(Odd == (errno == EBADF));
  }
  pthread_barrier_wait(&Barrier);
  assert(Local == (long)Number && pthread_getspecific(Key) == &Local);
  assert(ROUNDS(Odd ? FE_DOWNWARD : FE_TOWARDZERO));
  pthread_cleanup_push(end, NULL);
  pthread_exit(Number);
  pthread_cleanup_pop(0);
}

static void *useLibrary(void *Number) {
  char *Blocks[8] = {0};
  pthread_barrier_wait(&Barrier);
  for (int Round = 0; Round != Rounds; ++Round) {
    char **Block = &Blocks[Round % 8];
    assert(!*Block || (**Block == (long)Number && (*Block)[8] == **Block));
    free(*Block);
    *Block = memset(malloc(9 + Round), (long)Number, 9 + Round);
  }
  for (int Round = 0; Round != 10; ++Round)
    printf("line %ld %f %d of a thread\n", (long)Number, 1.0 / 3, Round);
  return Number;
}

static pthread_cond_t Changed = PTHREAD_COND_INITIALIZER;
static long Turn;

static void *takeTurns(void *Number) {
  pthread_mutex_lock(&Mutex);
  for (int Round = 0; Round != 10; ++Round, ++Turn) {
    while (Turn % Threads != (long)Number)
      pthread_cond_wait(&Changed, &Mutex);
    pthread_cond_broadcast(&Changed);
  }
  pthread_mutex_unlock(&Mutex);
  return Number;
}

static void *sleepInOrder(void *Number) {
  clock_t Before = clock();
  clock_t Span = 2000 * (Threads - (long)Number);
  usleep(Span);
  assert(clock() - Before >= Span && clock() - Before < Span + 1000);
  return Number;
}

static void checkErrors(void) {
  pthread_mutexattr_t Kind;
  pthread_mutex_t M;
  pthread_mutexattr_init(&Kind);
  pthread_mutexattr_settype(&Kind, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&M, &Kind);
  assert(pthread_mutex_unlock(&M) == EPERM && !pthread_mutex_lock(&M));
  assert(pthread_mutex_lock(&M) == EDEADLK &&
         pthread_mutex_trylock(&M) == EBUSY);
  struct timespec End;
  clock_gettime(CLOCK_REALTIME, &End);
  End.tv_nsec += 100000;
  assert(pthread_cond_timedwait(&Changed, &M, &End) == ETIMEDOUT);
  assert(!pthread_mutex_unlock(&M));
  pthread_mutexattr_settype(&Kind, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&M, &Kind);
  assert(!pthread_mutex_lock(&M) && !pthread_mutex_lock(&M));
  assert(!pthread_mutex_unlock(&M) && !pthread_mutex_unlock(&M));
  assert(pthread_mutex_unlock(&M) == EPERM);
  assert(pthread_join(pthread_self(), NULL) == EDEADLK);

  pthread_attr_t Huge;
  pthread_t T;
  pthread_attr_init(&Huge);
  pthread_attr_setstacksize(&Huge, 1 << 30);
  assert(pthread_create(&T, &Huge, count, NULL) == EAGAIN);
}

static void *post(void *Nothing) { return sem_post(&Semaphore), NULL; }

/// More stacks in all than the heap holds.
static void checkDetached(void) {
  sem_init(&Semaphore, 0, 0);
  for (int I = 0; I != 500; ++I) {
    pthread_t T;
    assert(!pthread_create(&T, NULL, post, NULL) && !pthread_detach(T));
    sem_wait(&Semaphore);
  }
}

static void checkAttributes(void) {
  pthread_attr_t OfThread;
  int Value;
  pthread_attr_init(&OfThread);
  assert(sysconf(_SC_THREAD_STACK_MIN) == PTHREAD_STACK_MIN);
  assert(!pthread_attr_setstacksize(&OfThread, PTHREAD_STACK_MIN));
  assert(pthread_attr_setstacksize(&OfThread, PTHREAD_STACK_MIN - 1) == EINVAL);
  assert(!pthread_attr_setscope(&OfThread, PTHREAD_SCOPE_SYSTEM));
  assert(!pthread_attr_getscope(&OfThread, &Value) &&
         Value == PTHREAD_SCOPE_SYSTEM);

  pthread_mutexattr_t OfMutex;
  pthread_mutexattr_init(&OfMutex);
  assert(pthread_mutexattr_setpshared(&OfMutex, PTHREAD_PROCESS_SHARED) ==
         ENOTSUP);
  assert(!pthread_mutexattr_getpshared(&OfMutex, &Value) &&
         Value == PTHREAD_PROCESS_PRIVATE);
}

static void *last(void *Main) {
  pthread_join((pthread_t)Main, NULL);
  puts("the last thread ends the program");
  return NULL;
}

static void *stuck(void *Nothing) {
  pthread_mutex_lock(&Mutex);
  abort();
}

static void *overflow(void *Nothing) {
  volatile char Large[4200];
  for (unsigned I = 0; I != sizeof Large; ++I)
    Large[I] = 1;
  return NULL;
}

int main(int Argc, char **Argv) {
  pthread_t T;
  if (!strcmp(Argv[1], "deadlock")) {
    pthread_mutex_lock(&Mutex);
    pthread_create(&T, NULL, stuck, NULL);
    return pthread_join(T, NULL) + 1;
  }
  if (!strcmp(Argv[1], "overflow")) {
    static char Stack[8192];
    pthread_attr_t Small;
    pthread_attr_init(&Small);
    pthread_attr_setstack(&Small, Stack + 4096, 4096);
    pthread_create(&T, &Small, overflow, NULL);
    for (;;)
      ;
  }
  assert(sysconf(_SC_NPROCESSORS_ONLN) == atoi(Argv[1]));
  pthread_barrier_init(&Barrier, NULL, Threads);
  pthread_spin_init(&Spin, PTHREAD_PROCESS_PRIVATE);
  sem_init(&Semaphore, 0, 1);
  everywhere(count);

  Local = 8;
  fesetround(FE_UPWARD);
  everywhere(keepOwn);
  assert(Onces == 1 && Ends == 2 * Threads && Local == 8);
  fesetround(FE_TONEAREST);
  everywhere(useLibrary);
  everywhere(takeTurns);
  everywhere(sleepInOrder);
  checkErrors();
  checkAttributes();
  checkDetached();
  pthread_create(&T, NULL, last, (void *)pthread_self());
  pthread_exit(NULL);
}
