//===- TailCall.h - Handlers that jump to each other ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_TAILCALL_H
#define PERM_CORE_TAILCALL_H

#include "llvm/Support/Compiler.h"
#include <cstdint>

namespace perm::model {

// Other compilers make these calls jumps when they optimise, and MaxBurst
// bounds the stack when they do not.
#if __has_cpp_attribute(clang::musttail)
#define PERM_TAIL_CALL [[clang::musttail]]
#else
#define PERM_TAIL_CALL
#endif

// A handler that makes a rare call then saves no registers on its common way.
// clang 19 crashes on such a function under AddressSanitizer.
#if __has_cpp_attribute(clang::preserve_none) && !LLVM_ADDRESS_SANITIZER_BUILD
#define PERM_HANDLER __attribute__((preserve_none))
#else
#define PERM_HANDLER
#endif

/// The most instructions or cycles that one chain of handlers may run.
constexpr uint64_t MaxBurst = 4096;

} // namespace perm::model

#endif
