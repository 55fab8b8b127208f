/* The types and constants of <fenv.h>, as in %fsr -*- C -*-
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

/* NOLINTBEGIN(bugprone-reserved-identifier): a system header has no others. */
#ifndef _SYS_FENV_H_
#define _SYS_FENV_H_

typedef unsigned fenv_t;
typedef unsigned fexcept_t;

#define FE_TONEAREST 0

/* Software floating point has no flags, and one rounding direction. */
#if defined(SOFT_FLOAT) || defined(_SOFT_FLOAT)
#define FE_ALL_EXCEPT 0
#else
#define FE_TOWARDZERO 1
#define FE_UPWARD 2
#define FE_DOWNWARD 3

#define FE_INEXACT 0x20
#define FE_DIVBYZERO 0x40
#define FE_UNDERFLOW 0x80
#define FE_OVERFLOW 0x100
#define FE_INVALID 0x200
#define FE_ALL_EXCEPT 0x3e0
#endif

extern const fenv_t __perm_default_fenv;
#define FE_DFL_ENV (&__perm_default_fenv)

#endif
/* NOLINTEND(bugprone-reserved-identifier) */
