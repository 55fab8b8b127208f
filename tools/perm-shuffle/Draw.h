//===- Draw.h - Runs Graphviz -----------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TOOLS_PERM_SHUFFLE_DRAW_H
#define PERM_TOOLS_PERM_SHUFFLE_DRAW_H

#include "llvm/Support/Error.h"

namespace perm::tool {

/// Lays out the DOT text \p Source into the file \p Picture, in the \p Format
/// png, svg or pdf. An older file stays as it is unless that succeeds.
llvm::Error draw(llvm::StringRef Source, llvm::StringRef Format,
                 llvm::StringRef Picture);

} // namespace perm::tool

#endif
