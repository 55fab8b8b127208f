// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Calls each entry of the table `functions`, which ends with 0, with fresh
// pseudo-random values in the registers. Appends the registers to the file
// "registers" after each call. A function can rely on these:
//
//   %g7             is 3, to count loops down with
//   [caller's %sp + 68]   holds the address of observe2
//   [caller's %sp + 72]   is eight aligned bytes of its own
//   observeN        mixes its N arguments into %g6, returns that in %o0, and
//                   overwrites the other registers that a call clobbers

#define VARIED 2,3,4,5,6,8,9,10,11,12,13,16,17,18,19,20,21,22,23,24,25,26,27,28,29

        .text
        .align 4
        .global main
main:   save %sp, -96, %sp
        set name, %o0
        set mode, %o1
        call fopen
         nop
        mov %o0, %l0
        set functions, %l1
1:      ld [%l1], %o0
        tst %o0
        be 2f
         add %l1, 4, %l1
        call run
         nop
        set registers, %o0
        mov 128, %o1
        mov 1, %o2
        call fwrite
         mov %l0, %o3
        ba,a 1b
2:      call fclose
         mov %l0, %o0
        ret
         restore %o0, 0, %o0

run:    save %sp, -96, %sp
        st %i0, [%sp + 64]
        set observe2, %o0
        st %o0, [%sp + 68]
        set seed, %g1
        .irp n, VARIED
        ld [%g1], %r\n
        set 1664525, %o7
        umul %r\n, %o7, %r\n
        add %r\n, 1013, %r\n
        st %r\n, [%g1]
        srl %r\n, 16, %o7
        xor %r\n, %o7, %r\n
        .endr
        mov 3, %g7
        std %l0, [%sp + 72]
        ld [%sp + 64], %g1
        call %g1
         mov 1111, %g1
        set registers, %g1
        .irp n, VARIED, 7, 14, 30
        st %r\n, [%g1 + 4 * \n]
        .endr
        ret
         restore

        .irp n, 6, 5, 4, 3, 2, 1
        .global observe\n
observe\n:
        umul %g6, 1021, %g6
        .irp argument, 0, 1, 2, 3, 4, 5
        .if \argument == \n - 1
        add %g6, %o\argument, %g6
        .endif
        .endr
        .endr
        .global observe0
observe0:
        .irp n, 1, 2, 3, 4, 9, 10, 11, 12, 13
        mov -\n, %r\n
        .endr
        retl
         mov %g6, %o0

        .data
        .align 4
seed:   .word 1
registers:
        .skip 128
name:   .asciz "registers"
mode:   .asciz "wb"
