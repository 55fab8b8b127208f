//===- Closure.h - All the types that a transfer can reach ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_CLOSURE_H
#define PERM_TILES_CLOSURE_H

#include "clang/AST/Type.h"
#include <optional>

namespace clang {
class Sema;
} // namespace clang

namespace perm::tiles {

/// Follows the types \p Roots to all that they hold or point to. What cannot be
/// followed is an error at its field, or at \p Use if it is in none, and the
/// result is then empty. Otherwise it is the anchors: the types that a pointer
/// may point to, and that also occur inside other objects.
std::optional<llvm::SmallVector<clang::QualType>>
findAnchors(clang::Sema &S, llvm::ArrayRef<clang::QualType> Roots,
            clang::SourceLocation Use);

} // namespace perm::tiles

#endif
