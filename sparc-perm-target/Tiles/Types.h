//===- Types.h - What a type is to the tile runtime -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_TYPES_H
#define PERM_TILES_TYPES_H

#include "clang/AST/Type.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class CXXRecordDecl;
class FieldDecl;
} // namespace clang

namespace perm::tiles {

/// The templates of the standard library that <tiles.h> knows.
enum class Library : uint8_t {
  None,  ///< Not of the standard library.
  Owner, ///< vector, unique_ptr or optional: it holds its first argument.
  String,
  Aggregate, ///< pair, tuple or array: its members are all there is to it.
  Other,
};
Library libraryKind(const clang::CXXRecordDecl &Record);

/// Whether an object of the complete type \p T holds the address of any data.
bool holdsPointer(clang::QualType T);

/// A direct base, or a field that is not a bit-field.
struct Part {
  uint64_t Offset;
  /// Without qualifiers, and with a pointer in place of a reference.
  clang::QualType Type;
  /// Null for a base.
  const clang::FieldDecl *Field;
};
/// A union has no parts, since nothing says which member it holds.
void forEachPart(const clang::CXXRecordDecl &Record,
                 llvm::function_ref<void(const Part &)> Visit);

/// \p T without sugar, and without qualifiers on it or on its elements.
clang::QualType bare(clang::ASTContext &Context, clang::QualType T);

} // namespace perm::tiles

#endif
