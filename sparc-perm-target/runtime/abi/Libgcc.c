//===- Libgcc.c - Routines of libgcc that compiler-rt lacks ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <stdint.h>

#define WEAK __attribute__((weak))

// The number of bits after the sign bit that equal it.
WEAK int __clrsbsi2(int32_t X) { return __builtin_clrsb(X); }
WEAK int __clrsbdi2(int64_t X) { return __builtin_clrsbll(X); }

// For the trampolines of nested functions, and __builtin___clear_cache.
WEAK void __enable_execute_stack(void *Address) {}
WEAK void __clear_cache(char *Begin, char *End) {
  for (uintptr_t At = (uintptr_t)Begin & ~7u; At < (uintptr_t)End; At += 8)
    __asm__ volatile("flush %0; nop; nop; nop; nop; nop" ::"r"(At) : "memory");
}
