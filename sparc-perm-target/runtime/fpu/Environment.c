//===- Environment.c - The functions of <fenv.h> --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// No exception ever traps, so raising one only sets its flag.
//
//===----------------------------------------------------------------------===//

#include <fenv.h>

#define WEAK __attribute__((weak))

enum { DirectionShift = 30 };
static const fenv_t Direction = 3u << DirectionShift;
const fenv_t __perm_default_fenv = 0;

#ifdef SOFT_FLOAT
enum { Directions = 1 };
static fenv_t get(void) { return 0; }
static int set(fenv_t State) { return 0; }
#else
enum { Directions = 4 };
static fenv_t get(void) {
  fenv_t State;
  __asm__ volatile("st %%fsr, %0" : "=m"(State));
  return State;
}
static int set(fenv_t State) {
  __asm__ volatile("ld %0, %%fsr; nop; nop; nop" : : "m"(State));
  return 0;
}
#endif

static int raiseFlags(int Flags) {
  return set(get() | (Flags & FE_ALL_EXCEPT));
}

WEAK int feraiseexcept(int Flags) { return raiseFlags(Flags); }
WEAK int fetestexcept(int Flags) { return get() & Flags & FE_ALL_EXCEPT; }
WEAK int feclearexcept(int Flags) {
  return set(get() & ~(Flags & FE_ALL_EXCEPT));
}
WEAK int fegetexceptflag(fexcept_t *Saved, int Flags) {
  *Saved = get() & Flags & FE_ALL_EXCEPT;
  return 0;
}
WEAK int fesetexceptflag(const fexcept_t *Saved, int Flags) {
  fenv_t State = get();
  return set(State ^ ((State ^ *Saved) & Flags & FE_ALL_EXCEPT));
}

WEAK int fegetround(void) { return get() >> DirectionShift; }
WEAK int fesetround(int New) {
  if (New < 0 || New >= Directions)
    return 1;
  return set((get() & ~Direction) | (fenv_t)New << DirectionShift);
}

WEAK int fegetenv(fenv_t *Saved) {
  *Saved = get();
  return 0;
}
WEAK int feholdexcept(fenv_t *Saved) {
  *Saved = get();
  return set(*Saved & ~FE_ALL_EXCEPT);
}
WEAK int fesetenv(const fenv_t *Saved) { return set(*Saved); }
WEAK int feupdateenv(const fenv_t *Saved) {
  return set(*Saved | (get() & FE_ALL_EXCEPT));
}

/// GCC calls this after it updates an atomic floating-point variable.
WEAK void __atomic_feraiseexcept(int Flags) { raiseFlags(Flags); }
