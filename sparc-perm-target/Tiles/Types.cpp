//===- Types.cpp - What a type is to the tile runtime ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace perm::tiles {

/// Whether argument \p Index of \p Record is made from std's template \p Name.
static bool hasArgument(const ClassTemplateSpecializationDecl &Record,
                        unsigned Index, StringRef Name) {
  const CXXRecordDecl *Argument =
      Record.getTemplateArgs()[Index].getAsType()->getAsCXXRecordDecl();
  return Argument && Argument->isInStdNamespace() &&
         Argument->getName() == Name;
}

Library libraryKind(const CXXRecordDecl &Record) {
  if (!Record.getEnclosingNamespaceContext()->isStdNamespace())
    return Library::None;
  const auto *Made = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  if (!Made)
    return Library::Other;
  StringRef Name = Made->getName();
  if (Name == "optional" ||
      (Name == "vector" && hasArgument(*Made, 1, "allocator")) ||
      (Name == "unique_ptr" && hasArgument(*Made, 1, "default_delete") &&
       !Made->getTemplateArgs()[0].getAsType()->isArrayType()))
    return Library::Owner;
  if (Name == "basic_string" && hasArgument(*Made, 1, "char_traits") &&
      hasArgument(*Made, 2, "allocator"))
    return Library::String;
  return llvm::is_contained(
             {"pair", "array", "tuple", "__tuple_impl", "__tuple_leaf"}, Name)
             ? Library::Aggregate
             : Library::Other;
}

bool holdsPointer(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  if (const auto *Atomic = Element->getAs<AtomicType>())
    return holdsPointer(Atomic->getValueType());
  if (Element->isPointerType() || Element->isReferenceType())
    return !Element->getPointeeType()->isFunctionType();
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  return Record && Record->hasDefinition() &&
         (any_of(
              Record->fields(),
              [](const FieldDecl *F) { return holdsPointer(F->getType()); }) ||
          llvm::any_of(Record->bases(), [](const CXXBaseSpecifier &Base) {
            return holdsPointer(Base.getType());
          }));
}

QualType bare(ASTContext &Context, QualType T) {
  Qualifiers Dropped;
  T = Context.getUnqualifiedArrayType(T.getCanonicalType(), Dropped);
  return T->isReferenceType() ? Context.getPointerType(T->getPointeeType())
                              : T.getCanonicalType();
}

void forEachPart(const CXXRecordDecl &Record,
                 llvm::function_ref<void(const Part &)> Visit) {
  if (Record.isUnion() || Record.isInvalidDecl())
    return;
  ASTContext &Context = Record.getASTContext();
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  for (const CXXBaseSpecifier &Base : Record.bases())
    if (!Base.isVirtual())
      Visit({uint64_t(
                 Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
                     .getQuantity()),
             bare(Context, Base.getType()), nullptr});
  for (const FieldDecl *Field : Record.fields())
    if (!Field->isBitField())
      Visit({Layout.getFieldOffset(Field->getFieldIndex()) /
                 Context.getCharWidth(),
             bare(Context, Field->getType()), Field});
}

} // namespace perm::tiles
