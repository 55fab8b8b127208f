//===- LongDouble.S - Stops a link with GCC's 128-bit long double ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GCC computes with that type through these routines, and <sys/_long_double.h>
// sends here the library's functions that take or return it. Each name draws a
// warning that gives the caller's place, and needs a symbol that nothing defines.
//
//===----------------------------------------------------------------------===//

.macro refuse names:vararg
        .irp    name, \names
        .text
        .weak   \name
\name:
        .section .gnu.warning.\name
        .ascii  "this code uses a 128-bit long double, but the runtime's has "
        .asciz  "64 bits: compile it with GCC's -mlong-double-64"
        .endr
.endm

        refuse  __perm_long_double_128
        refuse  _Q_add, _Q_sub, _Q_mul, _Q_div, _Q_neg, _Q_sqrt
        refuse  _Q_cmp, _Q_cmpe, _Q_feq, _Q_fne, _Q_fgt, _Q_fge, _Q_flt, _Q_fle
        refuse  _Q_itoq, _Q_utoq, _Q_lltoq, _Q_ulltoq, _Q_stoq, _Q_dtoq
        refuse  _Q_qtoi, _Q_qtou, _Q_qtoll, _Q_qtoull, _Q_qtos, _Q_qtod
        refuse  __fixtfdi, __fixunstfdi, __floatditf, __floatunditf
        refuse  __multc3, __divtc3, __powitf2

        .text
        .balign 4
        .word   __long_double_needs_mlong_double_64
