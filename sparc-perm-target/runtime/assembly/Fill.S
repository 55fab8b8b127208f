//===- Fill.S - memset ----------------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Function.mac"

// It fills downwards, and %o2 is the index of the last byte filled.
        function memset
        cmp     %o2, 8
        and     %o1, 0xff, %o4
        add     %o0, %o2, %g1
        bgeu    .Llong
         tst    %o2
.Lbytes:
        be      2f
1:       deccc  %o2
        bne     1b
         stb    %o1, [%o0 + %o2]
2:      retl
         nop

1:      dec     %g1
        stb     %o1, [%g1]
        dec     %o2
.Llong: btst    3, %g1
        sll     %o4, 8, %o5
        or      %o4, %o5, %o5
        bne     1b
         cmp    %o2, 32
        sll     %o5, 16, %o4
        or      %o4, %o5, %o4
        blu     .Lwords
         and    %g1, 4, %o3

        st      %o4, [%g1 - 4]
        sub     %o2, %o3, %o2
        mov     %o4, %o5
        sub     %o2, 20, %o2            // Leaves a word at least.
        add     %o0, 20, %g1
        add     %o0, 28, %g2
1:      subcc   %o2, 16, %o2
        std     %o4, [%g2 + %o2]
        bgeu    1b
         std    %o4, [%g1 + %o2]
        add     %o2, 20, %o2

.Lwords:                                // At least one.
        sub     %o2, 4, %o2
        add     %o0, 4, %g1
1:      subcc   %o2, 4, %o2
        bgeu    1b
         st     %o4, [%g1 + %o2]
        addcc   %o2, 4, %o2
        be      2b
         nop
        ba,a    .Lbytes
        end     memset
