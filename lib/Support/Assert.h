//===- Assert.h - Assertions that stay on -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The installed LLVM was built with NDEBUG, and some of its classes change
// their layout without it. So code that shares objects with LLVM's code
// generator must define NDEBUG too, which turns assert() off. PERM_ASSERT does
// not depend on NDEBUG, and is checked in every build.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SUPPORT_ASSERT_H
#define PERM_SUPPORT_ASSERT_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/ErrorHandling.h"

/// Stops the compiler with \p Message unless \p Condition holds.
#define PERM_ASSERT(Condition, Message)                                        \
  (LLVM_LIKELY(Condition) ? void()                                             \
                          : ::perm::assertionFailed(#Condition, Message,       \
                                                    __FILE_NAME__, __LINE__))

namespace perm {
inline namespace support {

[[noreturn]] LLVM_ATTRIBUTE_NOINLINE inline void
assertionFailed(const char *Condition, const char *Message, const char *File,
                unsigned Line) {
  llvm::report_fatal_error(llvm::Twine(File) + ":" + llvm::Twine(Line) +
                           ": assertion failed: " + Message + " (" + Condition +
                           ")");
}

} // namespace support
} // namespace perm

#endif
