//===- Compare.S - memcmp, strcmp and strncmp -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each returns the difference of the first bytes that differ. A loop over words
// only skips what is equal, and leaves the word at which it stops to the loop over
// bytes. %g3 walks the first operand, and %o1 is the distance to the second.
//
//===----------------------------------------------------------------------===//

#include "Function.mac"

        function memcmp
        cmp     %o2, 8
        mov     %o0, %g3
        sub     %o1, %o0, %o1
        bgeu    .Llong
         add    %o0, %o2, %g4           // The end.
.Lbytes:
        cmp     %g3, %g4
        clr     %o0
1:      bne,a   2f
         ldub   [%g3 + %o1], %o4
        retl
         nop
2:      ldub    [%g3], %o3
        inc     %g3
        subcc   %o3, %o4, %o0
        be      1b
         cmp    %g3, %g4
.Lreturn:
        retl
         nop

1:      ldub    [%g3 + %o1], %o4
        inc     %g3
        subcc   %o3, %o4, %o0
        bne     .Lreturn
.Llong:  btst   3, %g3
        bne,a   1b
         ldub   [%g3], %o3
        andcc   %o1, 3, %g1
        sub     %g4, 4, %o2             // The last place for a word.
        bne     .Lshifted
         ld     [%g3], %o3
1:      ld      [%g3 + %o1], %o4
        add     %g3, 4, %g3
        cmp     %o3, %o4
        be      2f
         cmp    %g3, %o2
.Lback: ba      .Lbytes
         sub    %g3, 4, %g3
2:      bleu,a  1b
         ld     [%g3], %o3
        ba,a    .Lbytes

// Joins each word of the second operand from two aligned ones.
.Lshifted:
        andn    %o1, 3, %o0
        ld      [%g3 + %o0], %o5
        sll     %g1, 3, %g1
        neg     %g1, %g2
1:      add     %g3, 4, %g3
        ld      [%g3 + %o0], %o4
        sll     %o5, %g1, %o5
        xor     %o3, %o5, %o3
        srl     %o4, %g2, %o5
        cmp     %o3, %o5
        mov     %o4, %o5
        bne     .Lback
         cmp    %g3, %o2
        bleu,a  1b
         ld     [%g3], %o3
        ba,a    .Lbytes
        end     memcmp

        function strcmp
        ldub    [%o0], %o2
        ldub    [%o1], %o3
        or      %o0, %o1, %o4
        subcc   %o2, %o3, %o5
        sub     %o1, %o0, %o1
        add     %o0, 1, %g3
        be      1f
         btst   3, %o4
        retl
         mov    %o5, %o0
1:      bne     .Lequal_byte
         tst    %o2

        zero_masks
        ld      [%o0], %o2
1:      ld      [%o0 + %o1], %o3
        mov     %o0, %g3
        cmp     %o2, %o3
        sub     %o2, %g1, %o4
        andn    %o4, %o2, %o4
        bne     .Lnext_byte
         btst   %o4, %g2
        add     %o0, 4, %o0
        be,a    1b
         ld     [%o0], %o2
        retl
         clr    %o0

.Lnext_byte:
        ldub    [%g3 + %o1], %o3
1:      ldub    [%g3], %o2
        inc     %g3
        subcc   %o2, %o3, %o0
        be      .Lequal_byte
         tst    %o2
        retl
         nop
.Lequal_byte:
        bne,a   1b
         ldub   [%g3 + %o1], %o3
        retl
         clr    %o0
        end     strcmp

        function strncmp
        or      %o0, %o1, %o4
        btst    3, %o4
        mov     %o0, %g3
        sub     %o1, %o0, %o1
        be      .Lcounted_words
.Lcounted_bytes:
         subcc  %o2, 1, %o2
1:      bgeu,a  2f
         ldub   [%g3 + %o1], %o4
.Lsame: retl
         clr    %o0
2:      ldub    [%g3], %o3
        inc     %g3
        subcc   %o3, %o4, %o0
        be      3f
         tst    %o3
        retl
         nop
3:      bne     1b
         subcc  %o2, 1, %o2
        retl
         nop

.Lcounted_words:
        inc     %o2
        cmp     %o2, 4
        zero_masks
1:      blu     .Lcounted_bytes
         nop
        ld      [%g3], %o3
        ld      [%g3 + %o1], %o4
        sub     %o3, %g1, %o5
        cmp     %o3, %o4
        andn    %o5, %o3, %o5
        bne     .Lcounted_bytes
         btst   %o5, %g2
        sub     %o2, 4, %o2
        add     %g3, 4, %g3
        be      1b
         cmp    %o2, 4
        ba,a    .Lsame
        end     strncmp
