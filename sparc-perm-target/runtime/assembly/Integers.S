//===- Integers.S - Division, shifts and counts of bits -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A 64-bit operand has its high word in the even register. A write of %y takes
// three instructions to have effect.
//
//===----------------------------------------------------------------------===//

#include "Function.mac"

// Counts the zeros above the highest one of \word.
.macro leading_zeros word, result, a, b
        sethi   %hi(0x10000), \a
        cmp     \word, \a
        addx    %g0, -1, \a
        and     \a, 16, \b
        srl     \word, \b, \a
        cmp     \a, 0x100
        addx    %g0, -1, \a
        and     \a, 8, \a
        add     \b, \a, \b
        srl     \word, \b, \a
        sethi   %hi(.Lleading), \result
        add     \result, \a, \a
        ldub    [\a + %lo(.Lleading)], \a
        sub     \a, \b, \result
.endm

        .section .rodata.leading, "a", @progbits
.Lleading:
        .byte   32
        .irp    bit, 0, 1, 2, 3, 4, 5, 6, 7
        .fill   1 << \bit, 1, 31 - \bit
        .endr

// Divides %o0:%o1 by %o2:%o3, and returns the quotient or the \remainder.
//
// udiv divides 64 bits by 32 if the quotient fits in 32. So a divisor of one
// word takes one step or two. Of a wider one, the top 32 bits give an estimate
// that is right or one too large; one less is then right or one too small.
.macro divide remainder
        tst     %o2
        wr      %g0, %y
        clr     %o4
        bne     2f
         cmp    %o0, %o3
        blu,a   1f
         wr     %o0, %y
        udiv    %o0, %o3, %o4
        umul    %o4, %o3, %o5
        sub     %o0, %o5, %o0
        wr      %o0, %y
1:      mov     %o4, %o0
        nop
        nop
        .if     \remainder
        udiv    %o1, %o3, %o5
        clr     %o0
        umul    %o5, %o3, %o5
        retl
         sub    %o1, %o5, %o1
        .else
        udiv    %o1, %o3, %o1
        retl
         nop
        .endif

2:      cmp     %o0, %o2
        blu     4f
         clr    %o5
        leading_zeros %o2, %g1, %o4, %o5
        srl     %o0, 1, %o4             // Half the dividend cannot overflow.
        wr      %o4, %y
        sll     %o0, 31, %o4
        srl     %o1, 1, %o5
        or      %o4, %o5, %o4
        not     %g1, %g2
        srl     %o3, 1, %o5
        srl     %o5, %g2, %o5
        sll     %o2, %g1, %g1
        or      %g1, %o5, %g1
        udiv    %o4, %g1, %o5
        srl     %o5, %g2, %o5
        cmp     %g0, %o5
        subx    %o5, 0, %o5

        umul    %o5, %o2, %g2
        umul    %o5, %o3, %g1
        rd      %y, %o4
        add     %o4, %g2, %o4
        subcc   %o1, %g1, %o1
        subx    %o0, %o4, %o0
        subcc   %o1, %o3, %g1
        subxcc  %o0, %o2, %g2
        .if     \remainder
        blu     4f
         nop
        mov     %g2, %o0
        mov     %g1, %o1
4:      retl
         nop
        .else
        subx    %o5, -1, %o5
4:      clr     %o0
        retl
         mov    %o5, %o1
        .endif
.endm

// Negates \high:\low if \sign is -1, and copies it if that is 0.
.macro apply_sign sign, high, low, new_high, new_low
        xor     \low, \sign, \new_low
        xor     \high, \sign, \new_high
        subcc   \new_low, \sign, \new_low
        subx    \new_high, \sign, \new_high
.endm

.macro division unsigned, signed, remainder
        function \unsigned
.L\unsigned:
        divide  \remainder
        end     \unsigned

        function \signed
        orcc    %o0, %o2, %g0
        bpos    .L\unsigned
         nop
        save    %sp, -96, %sp
        .cfi_def_cfa_register %fp
        .cfi_window_save
        .cfi_register %o7, %i7
        sra     %i0, 31, %l0
        sra     %i2, 31, %l1
        apply_sign %l0, %i0, %i1, %o0, %o1
        apply_sign %l1, %i2, %i3, %o2, %o3
        call    .L\unsigned
        .if     \remainder
         nop
        .else
         xor    %l0, %l1, %l0
        .endif
        apply_sign %l0, %o0, %o1, %i0, %i1
        ret
         restore
        end     \signed
.endm

        division __udivdi3, __divdi3, 0
        division __umoddi3, __moddi3, 1

// \from is the word that bits leave, and \to the one that they enter. A shift by
// 1 and then by the count's complement is one by 32 less the count, even for 0.
.macro shift name, from, to, lead, along, against
        function \name
        btst    32, %o2
        not     %o2, %o3
        \against \from, 1, %o4
        be      1f
         \lead  \from, %o2, \from
        mov     \from, \to
        retl
        .ifc    \lead, sra
         sra    \from, 31, \from
        .else
         clr    \from
        .endif
1:      \against %o4, %o3, %o4
        \along  \to, %o2, \to
        retl
         or     \to, %o4, \to
        end     \name
.endm

        shift   __ashldi3, %o1, %o0, sll, sll, srl
        shift   __lshrdi3, %o0, %o1, srl, srl, sll
        shift   __ashrdi3, %o0, %o1, sra, srl, sll

// Opens the routine of a count for 64 bits. It leaves the word that decides the
// count in %o0, and in %o5 what the \first one adds if that is zero.
.macro choose_word name, first, second
        function \name
        cmp     \first, 1
        subx    %g0, 0, %o5
        and     \second, %o5, \second
        or      %o0, %o1, %o0
        and     %o5, 32, %o5
.endm

        function __clzsi2
        leading_zeros %o0, %o0, %o1, %o2
        retl
         nop
        end     __clzsi2

        choose_word __clzdi2, %o0, %o1
        leading_zeros %o0, %o0, %o1, %o2
        retl
         add    %o0, %o5, %o0
        end     __clzdi2

// Each five bits in a row of DE_BRUIJN differ, so multiplying it by the lowest
// one of a word leaves that one's place, encoded, in the top five.
#define DE_BRUIJN 0x077cb531
.macro trailing_zeros
        neg     %o0, %o1
        and     %o0, %o1, %o0
        set     DE_BRUIJN, %o1
        umul    %o0, %o1, %o0
        set     .Ltrailing, %o1
        srl     %o0, 27, %o0
.endm

        .section .rodata.trailing, "a", @progbits
.Ltrailing:
        .byte   0, 1, 28, 2, 29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4, 8
        .byte   31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6, 11, 5, 10, 9

        function __ctzsi2
        trailing_zeros
        retl
         ldub   [%o1 + %o0], %o0
        end     __ctzsi2

        choose_word __ctzdi2, %o1, %o0
        trailing_zeros
        ldub    [%o1 + %o0], %o0
        retl
         add    %o0, %o5, %o0
        end     __ctzdi2
