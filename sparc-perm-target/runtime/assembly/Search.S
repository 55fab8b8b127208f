//===- Search.S - strlen, strchr, memchr and strcpy -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Function.mac"

        function strlen
        andn    %o0, 3, %o1
        ld      [%o1], %o2
        sll     %o0, 3, %o3
        mov     -1, %o4
        srl     %o4, %o3, %o4
        orn     %o2, %o4, %o2           // No byte before the string is zero.
        zero_masks
1:      add     %o1, 4, %o1
        any_zero %o2, %o3
        be,a    1b
         ld     [%o1], %o2
        sll     %o2, 7, %o2
        andn    %o3, %o2, %o3           // Only the zero bytes.
        sub     %o1, %o0, %o0
        srl     %o3, 15, %o3
        cmp     %o3, 1                  // Each carry is a byte before the first.
        addx    %o0, -4, %o0
        cmp     %o3, 0x100
        addx    %o0, 0, %o0
        srl     %o3, 8, %o3
        cmp     %o3, 0x100
        retl
         addx   %o0, 0, %o0
        end     strlen

// Looks at bytes up to a word's boundary. The words then skip what cannot end
// the search, and the bytes of the next word end it.
        function strchr
        and     %o1, 0xff, %o1
        ldub    [%o0], %o2
1:      inc     %o0
2:      cmp     %o2, %o1
        bne     3f
         tst    %o2
        retl
         dec    %o0
3:      bne     4f
         btst   3, %o0
        retl
         clr    %o0
4:      bne,a   1b
         ldub   [%o0], %o2

        zero_masks
        umul    %o1, %g1, %o5
        ld      [%o0], %o2
5:      add     %o0, 4, %o0
        xor     %o2, %o5, %o3
        sub     %o3, %g1, %o4
        andn    %o4, %o3, %o4
        sub     %o2, %g1, %o3
        andn    %o3, %o2, %o3
        or      %o3, %o4, %o3
        btst    %o3, %g2
        be,a    5b
         ld     [%o0], %o2
        srl     %o2, 24, %o2
        ba      2b
         sub    %o0, 3, %o0
        end     strchr

// As strchr. %o2 is the number of bytes after the one at %o0.
        function memchr
        and     %o1, 0xff, %o1
1:      subcc   %o2, 1, %o2
2:      bgeu,a  3f
         ldub   [%o0], %o3
        retl
         clr    %o0
3:      inc     %o0
        cmp     %o3, %o1
        bne     4f
         btst   3, %o0
        retl
         dec    %o0
4:      bne     2b
         subcc  %o2, 1, %o2

        inc     %o2
        cmp     %o2, 4
        zero_masks
        blu     1b
         umul   %o1, %g1, %o5
        sub     %o2, 4, %o2
        ld      [%o0], %o3
5:      add     %o0, 4, %o0
        xor     %o3, %o5, %o3
        any_zero %o3, %o4
        be      6f
         subcc  %o2, 4, %o2
        add     %o2, 8, %o2
        ba      1b
         sub    %o0, 4, %o0
6:      bgeu,a  5b
         ld     [%o0], %o3
        ba      1b
         add    %o2, 4, %o2
        end     memchr

// %o1 walks the source, and %o2 is the distance from it to the last byte stored.
        function strcpy
        or      %o0, %o1, %o3
        btst    3, %o3
        sub     %o0, %o1, %o2
        dec     %o2
        be      2f
         sub    %o2, 3, %o5
1:      ldub    [%o1], %o3
        inc     %o1
        tst     %o3
        bne     1b
         stb    %o3, [%o1 + %o2]
        retl
         nop

2:      zero_masks
3:      ld      [%o1], %o3
        add     %o1, 4, %o1
        any_zero %o3, %o4
        be,a    3b
         st     %o3, [%o1 + %o5]
        ba      1b
         sub    %o1, 4, %o1
        end     strcpy
