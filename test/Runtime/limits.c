// Each limit in the headers has the value and the type that its type asks for.
//
// RUN: clang -fsyntax-only "%s"
// RUN: clang -fsyntax-only -funsigned-char "%s"
// RUN: not clang -fsyntax-only -DPLANTED "%s" 2>&1 | FileCheck "%s"
// CHECK: static assertion failed{{.*}}short

#include <limits.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <wchar.h>

#define IS_SIGNED(T) ((T)(-1) < 0)
#define GREATEST(T) (UINTMAX_MAX >> (64 - CHAR_BIT * sizeof(T) + IS_SIGNED(T)))
#define IS_PROMOTED(T, X) _Generic(X, __typeof__(+(T)0): 1, default: 0)
#define LIMITS(T, Min, Max)                                                    \
  _Static_assert(IS_PROMOTED(T, Max) && (Max) == GREATEST(T) &&                \
                     (Min) == (IS_SIGNED(T) ? -(Max) - 1 : 0) &&               \
                     ((Min) < 0) == IS_SIGNED(T),                              \
                 #T)
#define PAIR(Lower, Upper)                                                     \
  LIMITS(Lower##_t, Upper##_MIN, Upper##_MAX);                                 \
  LIMITS(u##Lower##_t, 0, U##Upper##_MAX)
#define WIDTH(N)                                                               \
  PAIR(int##N, INT##N);                                                        \
  PAIR(int_least##N, INT_LEAST##N);                                            \
  PAIR(int_fast##N, INT_FAST##N);                                              \
  _Static_assert(IS_PROMOTED(int_least##N##_t, INT##N##_C(1)) &&               \
                     IS_PROMOTED(uint_least##N##_t, UINT##N##_C(1)),           \
                 #N)

WIDTH(8);
WIDTH(16);
WIDTH(32);
WIDTH(64);
PAIR(intptr, INTPTR);
PAIR(intmax, INTMAX);
LIMITS(char, CHAR_MIN, CHAR_MAX);
LIMITS(ptrdiff_t, PTRDIFF_MIN, PTRDIFF_MAX);
LIMITS(size_t, 0, SIZE_MAX);
LIMITS(sig_atomic_t, SIG_ATOMIC_MIN, SIG_ATOMIC_MAX);
LIMITS(wchar_t, WCHAR_MIN, WCHAR_MAX);
#ifndef __clang_analyzer__ // The linter is stock clang, whose wint_t is signed.
LIMITS(wint_t, WINT_MIN, WINT_MAX);
#endif
LIMITS(ssize_t, -SSIZE_MAX - 1, SSIZE_MAX);

#ifdef PLANTED
LIMITS(short, 0, SHRT_MAX);
#endif
