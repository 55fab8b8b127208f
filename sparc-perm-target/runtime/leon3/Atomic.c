//===- Atomic.c - Atomic operations on 1, 2, 4 and 8 bytes ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where a compiler may not use casa, it calls these for every atomic operation.
// LLVM calls the __atomic ones, and GCC the __sync ones too.
//
// LLVM does not extend a byte or a halfword that it passes to these, so each
// takes at least a word, and cuts it.
//
//===----------------------------------------------------------------------===//

#include "Interrupts.h"
#include <stdbool.h>

// The names are those of built-in functions, which C may not define.
#define DEFINE(Result, Name, Size, ...)                                        \
  Result Name##Size(__VA_ARGS__) __asm__("__" #Name "_" #Size);                \
  __attribute__((weak)) Result Name##Size(__VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define PASSED(T) __typeof__((T)0 + 0U)

#define UPDATE(T, Name, Size, Change, Returned)                                \
  DEFINE(T, Name, Size, T *Place, PASSED(T) Value) {                           \
    uint32_t Level = exchangeLevel(InterruptLevel);                            \
    T Old = *Place, New = (Change);                                            \
    *Place = New;                                                              \
    exchangeLevel(Level);                                                      \
    (void)Old;                                                                 \
    return Returned;                                                           \
  }

#define ARITHMETIC(T, Name, Size, Change)                                      \
  UPDATE(T, atomic_fetch_##Name, Size, Change, Old)                            \
  UPDATE(T, atomic_##Name##_fetch, Size, Change, New)                          \
  UPDATE(T, sync_fetch_and_##Name, Size, Change, Old)                          \
  UPDATE(T, sync_##Name##_and_fetch, Size, Change, New)

#define OPERATIONS(T, Size)                                                    \
  ARITHMETIC(T, add, Size, (Old + Value))                                      \
  ARITHMETIC(T, sub, Size, (Old - Value))                                      \
  ARITHMETIC(T, and, Size, (Old & Value))                                      \
  ARITHMETIC(T, or, Size, (Old | Value))                                       \
  ARITHMETIC(T, xor, Size, (Old ^ Value))                                      \
  ARITHMETIC(T, nand, Size, ~(Old & Value))                                    \
  UPDATE(T, atomic_exchange, Size, Value, Old)                                 \
  UPDATE(T, sync_lock_test_and_set, Size, Value, Old)                          \
  DEFINE(void, atomic_store, Size, T *Place, PASSED(T) Value) {                \
    atomic_exchange##Size(Place, Value);                                       \
  }                                                                            \
  DEFINE(T, atomic_load, Size, const T *Place) {                               \
    uint32_t Level = exchangeLevel(InterruptLevel);                            \
    T Value = *Place;                                                          \
    exchangeLevel(Level);                                                      \
    return Value;                                                              \
  }                                                                            \
  DEFINE(bool, atomic_compare_exchange, Size, T *Place, T *Expected,           \
         PASSED(T) Value) {                                                    \
    uint32_t Level = exchangeLevel(InterruptLevel);                            \
    bool Equal = *Place == *Expected;                                          \
    if (Equal)                                                                 \
      *Place = Value;                                                          \
    else                                                                       \
      *Expected = *Place;                                                      \
    exchangeLevel(Level);                                                      \
    return Equal;                                                              \
  }                                                                            \
  DEFINE(bool, sync_bool_compare_and_swap, Size, T *Place, PASSED(T) Old,      \
         PASSED(T) Value) {                                                    \
    return atomic_compare_exchange##Size(Place, &(T){Old}, Value);             \
  }                                                                            \
  DEFINE(T, sync_val_compare_and_swap, Size, T *Place, PASSED(T) Old,          \
         PASSED(T) Value) {                                                    \
    T Seen = Old;                                                              \
    atomic_compare_exchange##Size(Place, &Seen, Value);                        \
    return Seen;                                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

OPERATIONS(uint8_t, 1)
OPERATIONS(uint16_t, 2)
OPERATIONS(uint32_t, 4)
OPERATIONS(uint64_t, 8)
