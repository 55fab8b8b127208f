//===- Constructs.h - What generated programs have in common ----*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PERM_CAMPAIGNS_CONSTRUCTS_H
#define PERM_CAMPAIGNS_CONSTRUCTS_H

#include <setjmp.h>
#include <stdarg.h>

#define WEAK __attribute__((weak, noinline))
#define STATIC static __attribute__((noinline))
#define INLINE static inline __attribute__((always_inline))
#define ALIGNED(Bytes) __attribute__((aligned(Bytes)))
#define ROLLED _Pragma("GCC unroll 1")

// GCC 12 has no musttail. REFUSED is defined once clang has refused one.
#ifdef __clang__
#define MUSTTAIL __attribute__((musttail))
#define HAS_MUSTTAIL 1
#else
#define MUSTTAIL
#define HAS_MUSTTAIL 0
#endif
#ifdef REFUSED
#define MUSTTAIL_OR_REFUSE
#define HAS_MUSTTAIL_OR_REFUSE 0
#else
#define MUSTTAIL_OR_REFUSE MUSTTAIL
#define HAS_MUSTTAIL_OR_REFUSE HAS_MUSTTAIL
#endif

typedef char *Pointer;

struct Sighting {
  unsigned Line, Value;
};

/// The program's scenes, up to a null pointer.
extern void (*const Scenes[])(void);
/// Never changes, which no compiler can know.
extern volatile unsigned Seed;
extern char Bytes[256];
extern struct Sighting *NextSighting;

/// Writes a pattern to both ends of the memory.
void paint(void *Memory, unsigned Size, unsigned Pattern);
/// Spills the register windows, and then hashes both ends of the memory.
unsigned inspect(const void *Memory, unsigned Size);

/// Makes no call, so that a leaf function stays one.
INLINE unsigned record(unsigned Line, unsigned Value) {
  *NextSighting++ = (struct Sighting){Line, Value};
  return Value;
}

INLINE unsigned opaque(unsigned Value) {
  __asm__("" : "+r"(Value));
  return Value;
}

INLINE unsigned stackPointer(void) {
  unsigned Value;
  __asm__ volatile("mov %%sp, %0" : "=r"(Value));
  return Value;
}

INLINE unsigned fold(unsigned long long Value) {
  return (unsigned)(Value >> 32) * 3 ^ (unsigned)Value;
}

INLINE unsigned offset(const char *IntoBytes) {
  return IntoBytes ? IntoBytes - Bytes : sizeof Bytes;
}

INLINE unsigned floatBits(float Value) {
  union {
    float Real;
    unsigned Bits;
  } Both = {Value};
  return Both.Bits;
}

INLINE unsigned doubleBits(double Value) {
  union {
    double Real;
    unsigned long long Bits;
  } Both = {Value};
  return fold(Both.Bits);
}

/// Logs a value, and mixes it into the function's running hash.
#define SEE(Value) (h = record(__LINE__, Value) + 33 * h)
/// Forces an object into memory, and makes the compiler forget its value.
#define ESCAPE(Address) __asm__ volatile("" ::"r"(Address) : "memory")
#define JOIN(High, Low) ((unsigned long long)(High) << 32 | (Low))

#endif
