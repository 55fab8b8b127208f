//===- Copy.S - memcpy and memmove ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Most loops count an index up to zero, or down to it, so that one instruction
// steps both pointers and tests for the end.
//
//===----------------------------------------------------------------------===//

#include "Function.mac"

// %g1 is the destination, %o1 the source, and %o2 the bytes left. It copies
// upwards and reads ahead of its writes, which memmove relies on.
        function memcpy
.Lupwards:
        cmp     %o2, 8
        or      %o0, %o1, %o3
        mov     %o0, %g1
        bgeu    .Llong
         btst   3, %o3
.Lbytes:
        subcc   %g0, %o2, %o4
        add     %g1, %o2, %g1
        add     %o1, %o2, %o1
        be      2f
         dec    %g1
1:      ldub    [%o1 + %o4], %o3
        inccc   %o4
        bne     1b
         stb    %o3, [%g1 + %o4]
2:      retl
         nop

.Llong: bne     .Lmisaligned
         cmp    %o2, 48
.Laligned:
        bgeu    .Lblocks
.Lwords:                                // At least one.
         andn   %o2, 3, %o4
        add     %g1, %o4, %g1
        add     %o1, %o4, %o1
        sub     %g1, 4, %g2
        neg     %o4
1:      ld      [%o1 + %o4], %o3
        addcc   %o4, 4, %o4
        bne     1b
         st     %o3, [%g2 + %o4]
.Ltail: andcc   %o2, 3, %o2
        be      2b
         nop
        ba,a    .Lbytes

// Two loads take as long as ldd, so only the destination need be aligned to 8.
.Lblocks:
        andcc   %g1, 4, %o4
        ld      [%o1], %o3
        add     %o1, %o4, %o1
        bne,a   1f
         st     %o3, [%g1]
1:      add     %g1, %o4, %g1
        sub     %o2, %o4, %o2
        sub     %o2, 20, %o2            // Leaves a word at least.
1:      ld      [%o1], %o4
        ld      [%o1 + 4], %o5
        ld      [%o1 + 8], %g2
        ld      [%o1 + 12], %g3
        std     %o4, [%g1]
        subcc   %o2, 16, %o2
        add     %o1, 16, %o1
        std     %g2, [%g1 + 8]
        bgeu    1b
         add    %g1, 16, %g1
        ba      .Lwords
         add    %o2, 20, %o2

.Lmisaligned:
        cmp     %o2, 12
        blu     .Lbytes
         btst   3, %g1
        be      2f
         nop
1:      ldub    [%o1], %o3
        inc     %g1
        btst    3, %g1
        inc     %o1
        stb     %o3, [%g1 - 1]
        bne     1b
         dec    %o2
2:      andcc   %o1, 3, %g2
        andn    %o1, 3, %g4
        andn    %o2, 3, %o4
        be      .Laligned
         cmp    %o2, 48

// Each word joins the end of one of the source's with the start of the next.
        ld      [%g4], %o5
        sll     %g2, 3, %g2
        neg     %g2, %g3
        sll     %o5, %g2, %o5
        add     %g4, %o4, %g4
        add     %g4, 4, %g4
        add     %g1, %o4, %g1
        sub     %g1, 4, %g1
        neg     %o4
1:      ld      [%g4 + %o4], %o3
        addcc   %o4, 4, %o4
        srl     %o3, %g3, %o1
        or      %o5, %o1, %o1
        st      %o1, [%g1 + %o4]
        bne     1b
         sll    %o3, %g2, %o5
        srl     %g3, 3, %o1
        and     %o1, 3, %o1
        sub     %g4, %o1, %o1
        ba      .Ltail
         add    %g1, 4, %g1
        end     memcpy

// Copies downwards if the destination starts inside the source. %o2 is the
// index of the last byte copied.
        function memmove
        sub     %o0, %o1, %o3
        cmp     %o3, %o2
        bgeu    .Lupwards
         cmp    %o2, 12
        bgeu    .Llong_down
         add    %o0, %o2, %g1
.Lbytes_down:                           // At least one.
        deccc   %o2
        ldub    [%o1 + %o2], %o3
        bne     .Lbytes_down
         stb    %o3, [%o0 + %o2]
.Lmoved:
        retl
         nop

1:      dec     %o2
        ldub    [%o1 + %o2], %o3
        dec     %g1
        stb     %o3, [%g1]
.Llong_down:
        btst    3, %g1
        add     %o1, %o2, %g2
        bne     1b
         andcc  %g2, 3, %g2
        bne     2f
         sub    %o2, 4, %o2
        add     %o0, 4, %g1
1:      ld      [%o1 + %o2], %o3
        subcc   %o2, 4, %o2
        bgeu    1b
         st     %o3, [%g1 + %o2]
.Lhead: addcc   %o2, 4, %o2
        be      .Lmoved
         nop
        ba,a    .Lbytes_down

2:      sub     %o1, %g2, %g4
        add     %g4, 4, %o5
        ld      [%o5 + %o2], %o5
        sll     %g2, 3, %g2
        neg     %g2, %g3
        srl     %o5, %g3, %o5
        add     %o0, 4, %g1
1:      ld      [%g4 + %o2], %o3
        subcc   %o2, 4, %o2
        sll     %o3, %g2, %o4
        or      %o4, %o5, %o4
        st      %o4, [%g1 + %o2]
        bgeu    1b
         srl    %o3, %g3, %o5
        ba,a    .Lhead
        end     memmove
