//===- SourceLines.h - The source line of an address ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SYSTEM_SOURCELINES_H
#define PERM_SYSTEM_SOURCELINES_H

#include "llvm/Support/MemoryBufferRef.h"
#include <string>

namespace perm::model {

/// As in "list.c:12", or empty if the ELF file \p Image does not say. Code that
/// was inlined also has the line of the outermost call. It reads the debug
/// information anew, and is meant for the message that ends a run.
std::string sourceLineAt(llvm::MemoryBufferRef Image, uint32_t PC);

} // namespace perm::model

#endif
