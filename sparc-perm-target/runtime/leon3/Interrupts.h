//===- Interrupts.h - Holding off interrupts ----------------------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With one processor, that is enough to make an operation atomic.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_RUNTIME_INTERRUPTS_H
#define PERM_RUNTIME_INTERRUPTS_H

#include <stdint.h>

enum { InterruptLevel = 0xf00 };

/// Sets the interrupt level field of %psr, and returns the one it had.
static inline uint32_t exchangeLevel(uint32_t Level) {
  uint32_t Psr, Rest;
  __asm__ volatile("rd %%psr, %0; andn %0, %3, %1; wr %1, %2, %%psr\n"
                   "nop; nop; nop"
                   : "=&r"(Psr), "=&r"(Rest)
                   : "r"(Level), "i"(InterruptLevel)
                   : "memory");
  return Psr & InterruptLevel;
}

#endif
