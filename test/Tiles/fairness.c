// No lock starves a thread. Rivals take it again as soon as they have left it,
// in loops of many lengths, and the main thread must still get its turns.
//
// RUN: clang -O2 -pthread -Wno-atomic-alignment "%s" -o "%t"
// DEFINE: %{sim} = perm-sim --cores 4 --max-instructions 200000000
// RUN: %{sim} --fast "%t" | FileCheck "%s"
// RUN: %{sim} "%t" | FileCheck "%s"
// RUN: %{sim} --quantum 1 "%t" | FileCheck "%s"
//
// CHECK: mutex: 0 lost
// CHECK-NEXT: spin lock: 0 lost
// CHECK-NEXT: read-write lock: 0 lost
// CHECK-NEXT: readers and writers: 0 lost
// CHECK-NEXT: semaphore: 0 lost
// CHECK-NEXT: atomics: done
// CHECK-NEXT: yield: done

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>

enum { Lengths = 24, Turns = 4, MostRivals = 6 };

static pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_spinlock_t Spin;
static pthread_rwlock_t Shared = PTHREAD_RWLOCK_INITIALIZER;
static sem_t Semaphore;
static atomic_char Byte;
static atomic_int Word;
static atomic_llong Wide;

static volatile int Length, IsOver, Guarded;
static atomic_int Steps;
static void (*Step)(void);

static void linger(void) {
  for (int Left = Length; Left; --Left)
    __asm__ volatile("");
}

static void work(void) {
  int Old = Guarded;
  linger();
  Guarded = Old + 1;
}

static void underMutex(void) {
  pthread_mutex_lock(&Mutex);
  work();
  pthread_mutex_unlock(&Mutex);
}

static void underSpinLock(void) {
  pthread_spin_lock(&Spin);
  work();
  pthread_spin_unlock(&Spin);
}

static void underWriteLock(void) {
  pthread_rwlock_wrlock(&Shared);
  work();
  pthread_rwlock_unlock(&Shared);
}

static void readThenWrite(void) {
  pthread_rwlock_rdlock(&Shared);
  int Old = Guarded;
  linger();
  if (Guarded != Old)
    puts("a writer has met a reader");
  pthread_rwlock_unlock(&Shared);
  underWriteLock();
}

static void underSemaphore(void) {
  sem_wait(&Semaphore);
  work();
  sem_post(&Semaphore);
}

static void addByte(void) {
  ++Byte;
  linger();
}
static void addWord(void) {
  ++Word;
  linger();
}
static void addWide(void) {
  ++Wide;
  linger();
}
static void yield(void) { sched_yield(); }

static void *compete(void *Unused) {
  int Own = 0;
  for (; !IsOver; ++Own)
    Step();
  Steps += Own;
  return Unused;
}

/// Returns how many of the steps are missing from the guarded count.
static int race(void (*Chosen)(void), int Fewest, int Most) {
  Step = Chosen;
  Guarded = Steps = 0;
  for (Length = 0; Length != Lengths; ++Length)
    for (int Count = Fewest; Count <= Most; ++Count) {
      pthread_t Rivals[MostRivals];
      IsOver = 0;
      for (int I = 0; I != Count; ++I)
        pthread_create(&Rivals[I], NULL, compete, NULL);
      for (int Turn = 0; Turn != Turns; ++Turn) {
        for (int Left = 1000; Left; --Left)
          __asm__ volatile("");
        Step();
      }
      Steps += Turns;
      IsOver = 1;
      for (int I = 0; I != Count; ++I)
        pthread_join(Rivals[I], NULL);
    }
  return Steps - Guarded;
}

int main(void) {
  pthread_spin_init(&Spin, 0);
  sem_init(&Semaphore, 0, 1);
  printf("mutex: %d lost\n", race(underMutex, 1, 3));
  printf("spin lock: %d lost\n", race(underSpinLock, 1, 3));
  printf("read-write lock: %d lost\n", race(underWriteLock, 1, 3));
  printf("readers and writers: %d lost\n", race(readThenWrite, 1, 3));
  printf("semaphore: %d lost\n", race(underSemaphore, 1, 3));
  race(addByte, 1, 3);
  race(addWord, 1, 3);
  race(addWide, 1, 3);
  puts("atomics: done");
  race(yield, 4, MostRivals);
  puts("yield: done");
}
