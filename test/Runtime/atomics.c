// Atomic operations on objects of each size and alignment.
//
// REDEFINE: %{flags} = -Wno-atomic-alignment
// RUN: %{both}
// RUN: perm-sim --check --interrupt-every 23 "%t"

#include "Inputs/Check.h"
#include <stdatomic.h>
#include <string.h>

#define TRY_SIZE(Size)                                                         \
  {                                                                            \
    struct Bytes {                                                             \
      char At[Size];                                                           \
    } A, B, C;                                                                 \
    static struct Bytes Shared;                                                \
    memset(&A, 'a', Size);                                                     \
    memset(&B, 'b', Size);                                                     \
    __atomic_store(&Shared, &A, __ATOMIC_SEQ_CST);                             \
    __atomic_exchange(&Shared, &B, &C, __ATOMIC_SEQ_CST);                      \
    CHECK(!memcmp(&C, &A, Size) && !memcmp(&Shared, &B, Size));                \
    C = B;                                                                     \
    C.At[(Size) - 1] = 'c';                                                    \
    CHECK(!__atomic_compare_exchange(&Shared, &C, &A, 0, 5, 5));               \
    CHECK(!memcmp(&C, &B, Size));                                              \
    CHECK(__atomic_compare_exchange(&Shared, &C, &A, 0, 5, 5));                \
    __atomic_exchange(&Shared, &C, &C, __ATOMIC_SEQ_CST);                      \
    CHECK(!memcmp(&C, &A, Size));                                              \
    __atomic_load(&Shared, &C, __ATOMIC_SEQ_CST);                              \
    CHECK(!memcmp(&C, &B, Size));                                              \
  }

_Atomic struct Triple {
  int A, B, C;
} Triple;
_Atomic _Complex double Complex;
_Atomic double Real;
atomic_llong Wide;
atomic_flag Flag = ATOMIC_FLAG_INIT;

int main(void) {
  // clang-format off
  TRY_SIZE(1) TRY_SIZE(2) TRY_SIZE(3) TRY_SIZE(4) TRY_SIZE(7) TRY_SIZE(8)
  TRY_SIZE(12) TRY_SIZE(16) TRY_SIZE(1000);
  // clang-format on
  Triple = (struct Triple){1, 2, 3};
  struct Triple Copy = Triple;
  CHECK(Copy.C == 3);
  Complex = 2;
  CHECK(Complex == 2 && (Real += 1.5) == 1.5 && (Wide -= 1) == -1);

  volatile size_t Four = 4;
  CHECK(!atomic_is_lock_free(&Wide) && !atomic_is_lock_free(&Triple));
  CHECK(__atomic_is_lock_free(Four, 0) == __atomic_always_lock_free(4, 0));
  CHECK(!__atomic_is_lock_free(Four, (char *)&Wide + 1));

  CHECK(!(atomic_flag_test_and_set)(&Flag) && atomic_flag_test_and_set(&Flag));
  (atomic_flag_clear_explicit)(&Flag, memory_order_release);
  (atomic_thread_fence)(memory_order_seq_cst);
  CHECK(!atomic_flag_test_and_set(&Flag));
}
