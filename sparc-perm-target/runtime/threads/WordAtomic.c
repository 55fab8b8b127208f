//===- WordAtomic.c - Atomic operations by casa ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Code for -mcpu=gr712rc has casa inline, and other code calls these. Both may
// meet on one object, so these cannot take a lock, as those for 8 bytes do.
//
// LLVM does not extend a byte or a halfword that it passes to these, so each
// takes a whole word, and cuts it.
//
//===----------------------------------------------------------------------===//

#include "Threads.h"

// The names are those of built-in functions, which C may not define.
#define DEFINE(Result, Name, Size, ...)                                        \
  Result Name##Size(__VA_ARGS__) __asm__("__" #Name "_" #Size);                \
  Result Name##Size(__VA_ARGS__)

/// Stores \p New in the \p Size bytes at \p Place if they hold \p Old. Returns
/// what they held.
static inline uint32_t swapIf(volatile void *Place, unsigned Size, uint32_t Old,
                              uint32_t New) {
  if (Size == 4)
    return compareAndSwap(Place, Old, New);
  volatile uint32_t *Word = (volatile uint32_t *)((uintptr_t)Place & -4);
  unsigned Shift = 8 * (4 - Size - (uintptr_t)Place % 4);
  uint32_t Mask = (1U << 8 * Size) - 1;
  for (;;) {
    uint32_t Seen = *Word, Part = Seen >> Shift & Mask;
    if (Part != Old ||
        compareAndSwap(Word, Seen, Seen ^ (Old ^ New) << Shift) == Seen)
      return Part;
  }
}

/// Rivals that run in step could win every race for a word. So a core that has
/// lost several says so here, and the others pause before they start. It is
/// only a hint, and may itself be raced for.
static volatile bool SomeoneStarves;
enum { BearableLosses = 8, Pause = 64 };

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define UPDATE(T, Name, Size, Change, Returned)                                \
  DEFINE(T, Name, Size, volatile T *Place, uint32_t Value) {                   \
    if (SomeoneStarves)                                                        \
      pauseFor(Pause);                                                         \
    for (unsigned Losses = 0;; ++Losses) {                                     \
      T Old = *Place, New = (Change);                                          \
      bool HasWon = swapIf(Place, Size, Old, New) == Old;                      \
      if (Losses >= BearableLosses)                                            \
        SomeoneStarves = !HasWon;                                              \
      if (HasWon)                                                              \
        return Returned;                                                       \
    }                                                                          \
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
  DEFINE(void, atomic_store, Size, volatile T *Place, uint32_t Value) {        \
    *Place = Value;                                                            \
  }                                                                            \
  DEFINE(T, atomic_load, Size, const volatile T *Place) { return *Place; }     \
  DEFINE(bool, atomic_compare_exchange, Size, T *Place, T *Expected,           \
         uint32_t Value) {                                                     \
    T Old = *Expected, Seen = swapIf(Place, Size, Old, (T)Value);              \
    if (Seen != Old)                                                           \
      *Expected = Seen;                                                        \
    return Seen == Old;                                                        \
  }                                                                            \
  DEFINE(bool, sync_bool_compare_and_swap, Size, T *Place, uint32_t Old,       \
         uint32_t Value) {                                                     \
    return swapIf(Place, Size, (T)Old, (T)Value) == (T)Old;                    \
  }                                                                            \
  DEFINE(T, sync_val_compare_and_swap, Size, T *Place, uint32_t Old,           \
         uint32_t Value) {                                                     \
    return swapIf(Place, Size, (T)Old, (T)Value);                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

OPERATIONS(uint8_t, 1)
OPERATIONS(uint16_t, 2)
OPERATIONS(uint32_t, 4)

/// For library/AllCores.h.
SpinLock __perm_core_lock;
