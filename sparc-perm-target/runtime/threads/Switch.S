//===- Switch.S - Changing threads, and starting cores --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#define PSR_WINDOW 0x1f
#define SAVED_FP 56
#define SAVED_CALL 60
#define SAVED_FSR 92

        .text
        .balign 4

// void __perm_switch(Thread *From, Thread *To)
// After the flush only this window is valid, so the restore fills the caller's
// from the other stack. The frame is read before %sp moves to it, because an
// interrupt may then write this window there.
        .global __perm_switch
        .type   __perm_switch, @function
__perm_switch:
        save    %sp, -96, %sp
        ta      3
        st      %sp, [%i0]
        ld      [%i1], %l0
        ld      [%l0 + SAVED_FP], %l1
        ld      [%l0 + SAVED_CALL], %l2
#ifndef SOFT_FLOAT
        st      %fsr, [%sp + SAVED_FSR]
        ld      [%l0 + SAVED_FSR], %fsr
#endif
        mov     %l0, %sp
        ld      [%i1 + 4], %g7
        mov     %l2, %i7
        mov     %l1, %fp
        ret
         restore
        .size   __perm_switch, . - __perm_switch

// void __perm_inherit_rounding(void *Frame)
        .global __perm_inherit_rounding
        .type   __perm_inherit_rounding, @function
__perm_inherit_rounding:
#ifndef SOFT_FLOAT
        st      %fsr, [%o0 + SAVED_FSR]
#endif
        retl
         nop
        .size   __perm_inherit_rounding, . - __perm_inherit_rounding

// A new thread's first switch returns here.
        .global __perm_thread_entry
        .type   __perm_thread_entry, @function
__perm_thread_entry:
        call    __perm_enter_thread
         nop
        .size   __perm_thread_entry, . - __perm_thread_entry

// A core starts here, with the address of its %psr, %tbr, %sp and %g7 in %o0.
        .global __perm_core_entry
        .type   __perm_core_entry, @function
__perm_core_entry:
        ld      [%o0], %g1
        ld      [%o0 + 4], %g2
        ld      [%o0 + 8], %sp
        ld      [%o0 + 12], %g7
        andn    %g1, PSR_WINDOW, %g1    // It is in window 0, as after a reset.
        wr      %g2, %tbr
        wr      %g0, 2, %wim
        clr     %fp
        clr     %i7
        wr      %g1, %psr
        nop
        nop
        nop
        call    __perm_lock_scheduler
         nop
        call    __perm_idle
         nop
        .size   __perm_core_entry, . - __perm_core_entry
