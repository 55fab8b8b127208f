//===- Interrupt.S - From an interrupt's trap to a C function -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The trap leaves us in a window that may be the invalid one. We make it an
// ordinary window with a frame below the interrupted code's, save what a C function
// may change, and call it with traps on. Its calls may push the interrupted window
// out to the stack, and rett must not trap, so that is fetched back first.
//
//===----------------------------------------------------------------------===//

#define PSR_TRAPS 0x20
#define PSR_LEVEL 0xf00

#define SAVED_FSR 96
#define SAVED_FLOATS 104
#ifdef SOFT_FLOAT
#define FRAME 96
#else
#define FRAME (SAVED_FLOATS + 128)
#endif

// Applies the double-word load or store \move to \registers, from \offset on.
.macro pairs move, offset, registers:vararg
        .set    place, \offset
        .irp    register, \registers
        .ifc    \move, std
        std     %\register, [%sp + place]
        .else
        ldd     [%sp + place], %\register
        .endif
        .set    place, place + 8
        .endr
.endm

.macro window move
        pairs   \move, 0, l0, l2, l4, l6, i0, i2, i4, i6
.endm

.macro floats move
        pairs   \move, SAVED_FLOATS, f0, f2, f4, f6, f8, f10, f12, f14
        pairs   \move, (SAVED_FLOATS + 64), f16, f18, f20, f22, f24, f26, f28, f30
.endm

        .text
        .balign 4

// What leon3_on_interrupt copies into the trap table.
        .global __perm_interrupt_slot
__perm_interrupt_slot:
        rd      %psr, %l0
        sethi   %hi(__perm_interrupt), %l3
        jmp     %l3 + %lo(__perm_interrupt)
         rd     %wim, %l3

// The low five bits of %psr number the window, and those of %asr17 the last one.
        .type   __perm_interrupt, @function
__perm_interrupt:
        mov     %g1, %l4
        srl     %l3, %l0, %l5
        btst    1, %l5
        be      1f
         rd     %asr17, %l5
        sll     %l3, %l5, %l5
        srl     %l3, 1, %l3
        or      %l3, %l5, %g1
        save
        wr      %g1, %wim
        window  std
        restore

1:      sub     %fp, FRAME, %sp
        mov     %g2, %l5
        mov     %g3, %l6
        mov     %g4, %l7
        rd      %y, %l3
        rd      %tbr, %o0
        // The level must be in force before traps are on.
        or      %l0, PSR_LEVEL, %o1
        wr      %o1, %psr
        srl     %o0, 4, %o0
        and     %o0, 15, %o0
        nop
        wr      %o1, PSR_TRAPS, %psr
        nop
        nop
        nop
#ifndef SOFT_FLOAT
        st      %fsr, [%sp + SAVED_FSR]
        floats  std
        st      %g0, [%sp + SAVED_FSR + 4]
        ld      [%sp + SAVED_FSR + 4], %fsr
#endif
        call    __perm_dispatch_interrupt
         nop
#ifndef SOFT_FLOAT
        floats  ldd
        ld      [%sp + SAVED_FSR], %fsr
#endif

        // A longjmp or an exception inside the handler leaves us in another
        // window, with all of our callers' on the stack. The interrupted code
        // may be between reading and writing %psr, so we move back to ours.
        rd      %psr, %g2
        xor     %g2, %l0, %g2
        btst    31, %g2
        be      3f
         mov    %sp, %g1
        mov     %l0, %g2
        window  std
        wr      %g2, %psr
        rd      %asr17, %g3
        mov     1, %g4
        sll     %g4, %g2, %g4
        mov     %g1, %sp
        window  ldd
        srl     %g4, %g3, %g3
        sll     %g4, 1, %g4
        wr      %g3, %g4, %wim

3:      wr      %l0, %psr               // Traps are off again.
        wr      %l3, %y
        mov     %l5, %g2
        mov     %l6, %g3
        mov     %l7, %g4
        mov     %l4, %g1
        rd      %wim, %l3
        rd      %asr17, %l4
        srl     %l3, 1, %l5
        sll     %l3, %l4, %l6
        or      %l5, %l6, %l5
        srl     %l5, %l0, %l5
        btst    1, %l5
        be      2f
         srl    %l3, %l4, %l4
        wr      %g0, %wim
        sll     %l3, 1, %l3
        or      %l3, %l4, %l3
        nop
        restore
        window  ldd
        save
        wr      %l3, %wim

2:      wr      %l0, %psr               // The condition codes.
        nop
        nop
        nop
        jmp     %l1
         rett   %l2
        .size   __perm_interrupt, . - __perm_interrupt
