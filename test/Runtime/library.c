// The C library gives the same output in every flavour, under interrupts, and
// on QEMU.
//
// RUN: clang -O2 -fno-builtin "%s" -lm -o "%t.plain"
// RUN: clang -O2 -fno-builtin -mperm -mllvm -perm-verify "%s" -lm -o "%t.perm"
// RUN: clang -O2 -fno-builtin -mperm -mllvm -perm-lowering=moves "%s" -lm -o "%t.control"
// RUN: clang -O2 -fno-builtin -mleon3-tune "%s" -lm -o "%t.tuned"
// RUN: clang -O2 -fno-builtin -mperm -mno-leon3-tune "%s" -lm -o "%t.untuned"
// RUN: perm-sim --fast "%t.tuned" | FileCheck "%s"
// RUN: perm-sim --fast "%t.untuned" | FileCheck "%s"
// RUN: perm-sim --check --interrupt-every 23 "%t.plain" | FileCheck "%s"
// RUN: perm-sim --check --interrupt-every 23 "%t.perm" | FileCheck "%s"
// RUN: perm-sim --check --interrupt-every 23 "%t.control" | FileCheck "%s"
// RUN: %{qemu} "%t.plain" < /dev/null | FileCheck "%s"
// RUN: %{qemu} "%t.perm" < /dev/null | FileCheck "%s"

#include <complex.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// CHECK: first second
__attribute__((constructor(200))) static void second(void) { puts("second"); }
__attribute__((constructor(101))) static void first(void) { printf("first "); }

static void formats(void) {
  // CHECK-NEXT: -9000000000 ffffffffffffffff 4 -1 255
  printf("%lld %" PRIx64 " %zu %td %hhu\n", -9000000000LL, UINT64_MAX,
         sizeof(int), (ptrdiff_t)-1, (unsigned char)255);
  // CHECK-NEXT: 0.10000000000000001 1.000e+300 0x1.8p+0 2.500000 inf
  printf("%.17g %.3e %a %Lf %f\n", 0.1, 1e300, 1.5, 2.5L, HUGE_VAL);

  long long Wide;
  double Real;
  // NOLINTNEXTLINE(cert-err34-c)
  int Fields = sscanf("123456789012 -2.5e-3", "%lld %lf", &Wide, &Real);
  // CHECK-NEXT: 2 123456789012 -0.0025
  printf("%d %lld %g\n", Fields, Wide, Real);

  char Date[32];
  time_t Later = 4102444800;
  strftime(Date, sizeof Date, "%F %a", gmtime(&Later));
  // CHECK-NEXT: 2100-01-01 Fri
  puts(Date);
}

static void arithmetic(void) {
  // CHECK-NEXT: 0.841470984808 2.718281828459 1.414213562373 0.693147
  printf("%.12f %.12f %.12f %.6f\n", sin(1), exp(1), pow(2, 0.5), logf(2));

  volatile long long Big = -1000000000000007;
  volatile double Real = 1e18;
  // CHECK-NEXT: -999993000 -9007 -1e+15 1000000000000000000
  printf("%lld %lld %g %llu\n", Big / 1000007, Big % 1000003, (double)Big,
         (unsigned long long)Real);

  volatile double complex Z = 3 + 4 * I;
  // CHECK-NEXT: 5 -7 -0.28
  printf("%g %g %g\n", cabs(Z), creal(Z * Z), creal(Z / conj(Z)));
}

static void heap(void) {
  void *Block = malloc(64 << 20);
  void *TooMuch = malloc(64 << 20);
  // CHECK-NEXT: 1 1 1
  printf("%d %d %d\n", !!Block, !TooMuch, errno == ENOMEM);
  free(TooMuch);
  free(Block);

  void *Aligned = aligned_alloc(256, 512);
  // CHECK-NEXT: 0
  printf("%d\n", (int)((uintptr_t)Aligned % 256));
  free(Aligned);
}

_Thread_local int Initialised = 5;
_Thread_local _Alignas(32) long long Zeroed;
atomic_int Counter = 3;
atomic_llong WideCounter = 0xffffffff;

static void oneThread(void) {
  Zeroed += Initialised;
  // CHECK-NEXT: 5 5
  printf("%d %lld\n", Initialised, Zeroed);

  int Expected = 4;
  int Missed = atomic_compare_exchange_strong(&Counter, &Expected, 9);
  int Hit = atomic_compare_exchange_strong(&Counter, &Expected, 9);
  int Old = atomic_fetch_or(&Counter, 2);
  // CHECK-NEXT: 0 1 9 11 4294967296
  printf("%d %d %d %d %lld\n", Missed, Hit, Old, Counter, ++WideCounter);
}

// CHECK-NEXT: atexit destructor
static void atExit(void) { printf("atexit "); }
__attribute__((destructor)) static void last(void) { printf("destructor"); }

int main(void) {
  atexit(atExit);
  formats();
  arithmetic();
  heap();
  oneThread();
  return 0;
}
