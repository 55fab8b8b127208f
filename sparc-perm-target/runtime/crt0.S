//===- crt0.S - The entry point and the trap table ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A trap handler runs with traps off in the window below the one that trapped.
// That window may be the invalid one, so a handler owns its locals and nothing
// else. The hardware leaves the trap's pc in %l1 and its npc in %l2.
//
//===----------------------------------------------------------------------===//

#include "Host/Protocol.h"

#define PSR_TRAPS 0x20
#define PSR_SUPERVISOR 0x80
#ifdef SOFT_FLOAT
#define PSR_FPU 0
#else
#define PSR_FPU 0x1000
#endif
#define MINIMAL_FRAME 96

#define TRAP_ILLEGAL_INSTRUCTION 0x02
#define TRAP_WINDOW_OVERFLOW 0x05
#define TRAP_WINDOW_UNDERFLOW 0x06
#define TRAP_INTERRUPT 0x10
#define TRAP_FLUSH_WINDOWS 0x83

// A write to %psr, %wim or %tbr may take three instructions to have effect.
.macro settle
        nop
        nop
        nop
.endm

// Fills the table up to slot \type with traps that stop the processor.
.macro slot type
        .rept \type - next_slot
        ta      0
        settle
        .endr
        .set    next_slot, \type + 1
.endm

// The low five bits of %asr17 hold the number of windows less one, and a shift
// looks at no others.
.macro window_slot type, handler
        slot    \type
        rd      %wim, %l3
        ba      \handler
         rd     %asr17, %l4
        nop
.endm

        .section .text.traps, "ax", @progbits
        .balign 4096
        .set    next_slot, 0
        .global __perm_trap_table
        .type   __perm_trap_table, @function
__perm_trap_table:
        slot    TRAP_ILLEGAL_INSTRUCTION
        rd      %psr, %l0
        ba      __perm_emulate
         ld     [%l1], %l3
        .global __perm_not_permi
__perm_not_permi:
        ta      0

        window_slot TRAP_WINDOW_OVERFLOW, __perm_window_overflow
        window_slot TRAP_WINDOW_UNDERFLOW, __perm_window_underflow

        slot    (TRAP_INTERRUPT + PERM_STORM_INTERRUPT)
        jmp     %l1
         rett   %l2
        nop
        nop

        window_slot TRAP_FLUSH_WINDOWS, __perm_window_flush

        slot    256
        .size   __perm_trap_table, . - __perm_trap_table

        .text
        .balign 4
        .global _start
        .type   _start, @function
_start:
        mov     %o0, %g2                // The window is about to change.
        wr      %g0, PSR_SUPERVISOR, %psr
        wr      %g0, 2, %wim            // Window 0 has no caller.
        set     __perm_trap_table, %g1
        wr      %g1, %tbr
        clr     %fp
        clr     %i7
        set     __perm_stack_top - MINIMAL_FRAME, %sp
        set     __perm_thread_pointer, %g7
        set     PSR_FPU | PSR_SUPERVISOR | PSR_TRAPS, %g1
        wr      %g1, %psr
        settle
#ifndef SOFT_FLOAT
        st      %g0, [%sp]
        ld      [%sp], %fsr             // Round to nearest, and never trap.
#endif
        call    __perm_start
         mov    %g2, %o0
        .size   _start, . - _start

// Stops the processor when there is no host to take the exit status.
        .global __perm_halt
        .type   __perm_halt, @function
__perm_halt:
        rd      %psr, %g1
        andn    %g1, PSR_TRAPS, %g1
        wr      %g1, %psr
        settle
        ta      0
        .size   __perm_halt, . - __perm_halt
