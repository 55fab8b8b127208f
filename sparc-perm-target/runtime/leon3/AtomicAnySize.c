//===- AtomicAnySize.c - Atomic operations on any object ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The compilers call these for an object of another size than 1, 2, 4 or 8
// bytes, or one that is not aligned to its size.
//
//===----------------------------------------------------------------------===//

#include "Interrupts.h"
#include <stdbool.h>
#include <string.h>

// The names are those of built-in functions or macros, which C may not define.
#define DEFINE(Result, Name, Symbol, ...)                                      \
  Result Name(__VA_ARGS__) __asm__(Symbol);                                    \
  __attribute__((weak)) Result Name(__VA_ARGS__)

static void copy(void *To, const void *From, size_t Size) {
  uint32_t Level = exchangeLevel(InterruptLevel);
  memmove(To, From, Size);
  exchangeLevel(Level);
}

DEFINE(void, load, "__atomic_load", size_t Size, const void *Place,
       void *Value) {
  copy(Value, Place, Size);
}

DEFINE(void, store, "__atomic_store", size_t Size, void *Place,
       const void *Value) {
  copy(Place, Value, Size);
}

/// \p New and \p Old may be the same object.
static void swap(size_t Size, char *Place, const char *New, char *Old) {
  uint32_t Level = exchangeLevel(InterruptLevel);
  for (size_t I = 0; I != Size; ++I) {
    char Byte = Place[I];
    Place[I] = New[I];
    Old[I] = Byte;
  }
  exchangeLevel(Level);
}

DEFINE(void, exchange, "__atomic_exchange", size_t Size, void *Place,
       const void *New, void *Old) {
  swap(Size, Place, New, Old);
}

DEFINE(bool, compareExchange, "__atomic_compare_exchange", size_t Size,
       void *Place, void *Expected, const void *New) {
  uint32_t Level = exchangeLevel(InterruptLevel);
  bool Equal = memcmp(Place, Expected, Size) == 0;
  if (Equal)
    memmove(Place, New, Size);
  else
    memmove(Expected, Place, Size);
  exchangeLevel(Level);
  return Equal;
}

/// Agrees with what clang answers by itself where it knows the object.
DEFINE(bool, isLockFree, "__atomic_is_lock_free", size_t Size,
       const void *Place) {
  return (Size == 1 || Size == 2 || Size == 4) && (uintptr_t)Place % Size == 0;
}

// The functions behind the macros of <stdatomic.h>. Their last parameter, the
// memory order, makes no difference to one processor.
DEFINE(void, threadFence, "atomic_thread_fence", int Order) {}
DEFINE(void, signalFence, "atomic_signal_fence", int Order) {}

DEFINE(bool, setFlag, "atomic_flag_test_and_set", char *Flag) {
  char Value = 1;
  swap(1, Flag, &Value, &Value);
  return Value;
}
DEFINE(bool, setFlagInOrder, "atomic_flag_test_and_set_explicit", char *Flag,
       int Order) {
  return setFlag(Flag);
}

DEFINE(void, clearFlag, "atomic_flag_clear", char *Flag) { *Flag = 0; }
DEFINE(void, clearFlagInOrder, "atomic_flag_clear_explicit", char *Flag,
       int Order) {
  *Flag = 0;
}
