! Each function shows some classes of mov, and runs ten times.
.macro function name
        .type   \name, @function
\name:
.endm
        nop                             ! The linker script has a symbol here.
        .global _start
function _start
        set     0x40700000, %sp
        wr      %g0, %wim
        set     10, %l0
1:      call    passes
         nop
        call    straight
         nop
        call    table
         nop
        call    reserved
         nop
        deccc   %l0
        bne     1b
         nop
        clr     %o0
        ta      0

function one_argument
        retl
         inc    %o0

function passes
        save    %sp, -96, %sp
        call    one_argument
         mov    %l0, %o0                ! duplicate_argument
        mov     %o0, %l1                ! duplicate_saved
        call    one_argument
         nop
        call    one_argument
         mov    %l1, %o0                ! alone_argument
        mov     %o0, %l2                ! alone_result: the callee takes nothing.
        call    reserved
         nop
        add     %l0, %l2, %l0
        ret
         restore

function straight
        mov     %o4, %g2                ! joinable: it can sink past the reader.
        add     %o4, 1, %g4
        mov     %o2, %g3                ! joinable, and the two are a pair.
        ba      1f
         add    %g2, %g3, %g4
1:      mov     %g4, %g2                ! apart
        add     %g2, 1, %g1
        mov     %g1, %g3                ! apart
        ba      1f
         add    %g3, 1, %o3
1:      mov     %o3, %g2                ! duplicate_other: only the slot reads it.
        cmp     %g0, 1
        be,a    1f
         add    %o3, %g2, %o3
        or      %g2, %g0, %o4           ! These two are not movs.
        mov     %g0, %o3
1:      retl
         nop

function table
        mov     %o1, %g2                ! duplicate_other: a case reads it.
        set     cases, %g1
        ld      [%g1], %g1
        jmp     %g1
         nop
.Lfirst:
        permi5  %o1, %o2                ! The value moves on to %o2.
        retl
         add    %o2, %g2, %o1

function reserved
        mov     %g2, %g5                ! reserved
        retl
         nop

        .data
cases:  .word   .Lfirst
