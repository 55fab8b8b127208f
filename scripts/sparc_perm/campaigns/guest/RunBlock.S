//===- RunBlock.S - Runs a block of instructions from a given state -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// void runBlock(const void *Block) loads the whole processor from Machine (see
// Streams.c), jumps to the block, and stores the processor back when the block
// executes ta 0x7f. Other traps are noted and their instruction is skipped,
// except that illegal instructions go to the runtime, which emulates permi.
//
//===----------------------------------------------------------------------===//

#define R 0
#define F 128
#define Y 256
#define PSR 260
#define FSR 264
#define WIM 268
#define TRAPS 272
#define WINDOWS 8

.macro settle
        nop
        nop
        nop
.endm

.macro load bank, offset
        .irp    n, 0, 2, 4, 6
        ldd     [%g1 + \offset + 4 * \n], %\bank\n
        .endr
.endm

.macro store bank, base, offset
        .irp    n, 0, 2, 4, 6
        std     %\bank\n, [\base + \offset + 4 * \n]
        .endr
.endm

        .text
        .balign 4096
table:
        .set    type, 0
        .rept   256
        .if     type == 2
        set     __perm_trap_table + 2 * 16, %l3
        jmp     %l3
        .elseif type == 0xff
        ba      finish
         rd     %psr, %l0
        nop
        .else
        ba      note_trap
         mov    type, %l3
        nop
        .endif
         nop
        .set    type, type + 1
        .endr

// Machine.Traps = Machine.Traps << 8 | type. The condition codes stay.
note_trap:
        set     Machine, %l4
        ld      [%l4 + TRAPS], %l5
        sll     %l5, 8, %l5
        or      %l5, %l3, %l5
        st      %l5, [%l4 + TRAPS]
        jmp     %l2
         rett   %l2 + 4

        .global runBlock
        .type   runBlock, @function
runBlock:
        save    %sp, -96, %sp
        ta      3
        set     caller, %g2
        rd      %psr, %g3
        rd      %wim, %g4
        st      %g3, [%g2]
        st      %g4, [%g2 + 4]
        st      %sp, [%g2 + 8]
        st      %g7, [%g2 + 12]
        mov     %i0, %g2
        set     table, %g1
        wr      %g1, %tbr
        wr      %g0, %wim

        set     Machine, %g1
        ld      [%g1 + Y], %g3
        wr      %g3, %y
        ld      [%g1 + FSR], %fsr
        .irp    n, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
        ldd     [%g1 + F + 4 * \n], %f\n
        .endr
        .rept   WINDOWS                 // A save must find no stale values.
        load    l, F
        load    i, F + 32
        save
        .endr
        ld      [%g1 + PSR], %g3
        wr      %g3, %psr
        ld      [%g1 + WIM], %g3
        wr      %g3, %wim
        settle
        load    o, R + 32
        load    l, R + 64
        load    i, R + 96
        ldd     [%g1 + R + 16], %g4
        ldd     [%g1 + R + 24], %g6
        ld      [%g1 + R + 12], %g3
        jmp     %g2                     // %g1 and %g2 keep their addresses.
         nop

finish:
        wr      %g0, %wim
        set     Machine, %l3
        store   g, %l3, R
        st      %l0, [%l3 + PSR]
        mov     %l3, %g1
        restore
        store   o, %g1, R + 32
        store   l, %g1, R + 64
        store   i, %g1, R + 96
        .irp    n, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
        std     %f\n, [%g1 + F + 4 * \n]
        .endr
        st      %fsr, [%g1 + FSR]
        rd      %y, %g2
        st      %g2, [%g1 + Y]

        set     __perm_trap_table, %g2
        wr      %g2, %tbr
        set     caller, %g2
        ld      [%g2], %g3
        wr      %g3, %psr
        ld      [%g2 + 4], %g4
        ld      [%g2 + 8], %g1
        ld      [%g2 + 12], %g7
        wr      %g4, %wim
        mov     %g1, %sp
        load    l, 0
        load    i, 32
        ret
         restore
        .size   runBlock, . - runBlock

        .bss
        .balign 4
caller:
        .skip   16
