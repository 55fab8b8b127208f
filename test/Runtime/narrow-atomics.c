// An atomic operation on a byte or a halfword leaves its neighbours alone,
// whatever lies in the upper bits of its operand's register.
//
// REDEFINE: %{flags} = -Wno-atomic-alignment
// RUN: %{both}
// REDEFINE: %{flags} = -Wno-atomic-alignment -pthread
// RUN: %{both}

#include "Inputs/Check.h"
#include <string.h>

#define ORDER __ATOMIC_SEQ_CST

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define TRY(T, Operation, Result)                                              \
  for (unsigned I = 0; I != 4 / sizeof(T); ++I) {                              \
    _Alignas(4) T Word[4] = {5, 5, 5, 5}, Wanted[4] = {5, 5, 5, 5};            \
    T *Place = &Word[I], Value = (T)Wide;                                      \
    Wanted[I] = (T)(Result);                                                   \
    CHECK((Operation) && !memcmp(Word, Wanted, sizeof Word));                  \
  }

#define TRY_ALL(T)                                                             \
  TRY(T, (__atomic_store_n(Place, Value, ORDER), 1), Value)                    \
  TRY(T, __atomic_exchange_n(Place, Value, ORDER) == 5, Value)                 \
  TRY(T, __atomic_compare_exchange_n(Place, &(T){5}, Value, 0, ORDER, ORDER),  \
      Value)                                                                   \
  TRY(T, __atomic_fetch_add(Place, Value, ORDER) == 5, 5 + Value)              \
  TRY(T, __atomic_fetch_sub(Place, Value, ORDER) == 5, 5 - Value)              \
  TRY(T, __atomic_fetch_and(Place, Value, ORDER) == 5, 5 & Value)              \
  TRY(T, __atomic_fetch_or(Place, Value, ORDER) == 5, 5 | Value)               \
  TRY(T, __atomic_fetch_xor(Place, Value, ORDER) == 5, 5 ^ Value)              \
  TRY(T, __atomic_fetch_nand(Place, Value, ORDER) == 5, ~(5 & Value))          \
  TRY(T, __atomic_fetch_max(Place, Value, ORDER) == 5, Value > 5 ? Value : 5)
// NOLINTEND(bugprone-macro-parentheses)

static volatile unsigned Wide = 0x9abcdef3;

int main(void) {
  TRY_ALL(signed char)
  TRY_ALL(unsigned char)
  TRY_ALL(short)
  TRY_ALL(unsigned short)
}
