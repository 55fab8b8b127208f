//===- Closure.cpp - All the types that a transfer can reach --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/Closure.h"
#include "Tiles/Types.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace perm::tiles;

namespace {

/// A template may make a new type at each level of pointers.
constexpr unsigned MaxDepth = 200;

class Closure {
public:
  Closure(Sema &S, SourceLocation Use) : S(S), Use(Use) {}

  /// \p T lies inside another object, or is an argument. \p Field is the
  /// nearest of the user's fields through which it was reached.
  void addEmbedded(QualType T, const FieldDecl *Field) {
    T = bare(S.Context, T);
    Embedded.insert(T);
    add(T, Field);
  }

  llvm::SetVector<QualType> Embedded, Pointees;
  bool HasFailed = false;

private:
  void add(QualType T, const FieldDecl *Field);
  void addKind(QualType T, const FieldDecl *Field);
  void addPointer(QualType T, const FieldDecl *Field);
  void addRecord(QualType T, const CXXRecordDecl &Record,
                 const FieldDecl *Field);
  bool canAllocate(QualType T, const FieldDecl *Field);
  void refuse(QualType T, const FieldDecl *Field, StringRef Why);

  Sema &S;
  SourceLocation Use;
  llvm::DenseSet<QualType> Seen;
  unsigned Depth = 0;
};

void Closure::refuse(QualType T, const FieldDecl *Field, StringRef Why) {
  HasFailed = true;
  DiagnosticsEngine &Diags = S.getDiagnostics();
  constexpr auto Error = DiagnosticsEngine::Error;
  if (Field)
    S.Diag(Field->getLocation(),
           Diags.getCustomDiagID(
               Error, "cannot send field %0 of %1 to another tile: %2 %3"))
        << Field << Field->getParent() << T << Why;
  else
    S.Diag(Use, Diags.getCustomDiagID(Error, "cannot send an argument or a "
                                             "result to another tile: %0 %1"))
        << T << Why;
}

void Closure::add(QualType T, const FieldDecl *Field) {
  if (Depth == MaxDepth) {
    if (!HasFailed)
      refuse(T, Field, "lies more than 200 types deep");
    return;
  }
  ++Depth;
  addKind(T, Field);
  --Depth;
}

void Closure::addKind(QualType T, const FieldDecl *Field) {
  const ConstantArrayType *Array = S.Context.getAsConstantArrayType(T);
  if (T->isArrayType() && (!Array || Array->isZeroSize()))
    return refuse(T, Field, "does not say how many elements it has");
  if (Array)
    return addEmbedded(Array->getElementType(), Field);
  if (!S.isCompleteType(Use, T))
    return refuse(T, Field, "is incomplete");
  if (T->isPointerType())
    return addPointer(T, Field);
  if (T->isAtomicType() && holdsPointer(T))
    return refuse(T, Field, "hides a pointer");
  if (const CXXRecordDecl *Record = T->getAsCXXRecordDecl())
    addRecord(T, *Record->getDefinition(), Field);
}

/// For what a pointer points to, of which the receiver makes a copy by new.
bool Closure::canAllocate(QualType T, const FieldDecl *Field) {
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  if (!Record || !S.isCompleteType(Use, T))
    return true;
  if (Record->isPolymorphic() && !Record->isEffectivelyFinal()) {
    refuse(T, Field,
           "has virtual functions and is not final, so the object "
           "may be of another class");
    return false;
  }
  DeclarationName Delete =
      S.Context.DeclarationNames.getCXXOperatorName(OO_Delete);
  auto Lacks = [&](const CXXRecordDecl *R) {
    return R->lookup(Delete).empty();
  };
  if (Lacks(Record) && Record->forallBases(Lacks))
    return true;
  refuse(T, Field, "has its own operator delete");
  return false;
}

void Closure::addPointer(QualType T, const FieldDecl *Field) {
  QualType Pointee = bare(S.Context, T->getPointeeType());
  if (Pointee->isFunctionType())
    return;
  if (Pointee->isVoidType())
    return refuse(T, Field, "does not say what it points to");
  if (Pointee->isAnyCharacterType() || Pointee->isStdByteType())
    return refuse(T, Field,
                  "does not say how many characters it points to; "
                  "use std::string or std::vector");
  if (Pointee->isArrayType())
    return refuse(T, Field, "points to an array; use std::array");
  if (!canAllocate(Pointee, Field))
    return;
  Pointees.insert(Pointee);
  add(Pointee, Field);
}

void Closure::addRecord(QualType T, const CXXRecordDecl &Record,
                        const FieldDecl *Field) {
  Library Kind = libraryKind(Record);
  if (Kind == Library::String)
    return;
  if (Kind == Library::Owner) {
    QualType Held = cast<ClassTemplateSpecializationDecl>(Record)
                        .getTemplateArgs()[0]
                        .getAsType();
    if (Record.getName() != "unique_ptr" || canAllocate(Held, Field))
      addEmbedded(Held, Field);
    return;
  }
  if (Kind == Library::Other && holdsPointer(T))
    return refuse(T, Field,
                  "holds pointers, and is not a std::vector, string, "
                  "unique_ptr, optional, array, pair or tuple with "
                  "the default allocator and deleter");
  if (Record.isUnion() && holdsPointer(T))
    return refuse(T, Field,
                  "is a union with a pointer, and does not say which "
                  "member it holds");
  if (Record.getNumVBases())
    return refuse(T, Field, "has a virtual base");
  if (Seen.insert(T).second)
    forEachPart(Record, [&](const Part &P) {
      addEmbedded(P.Type, P.Field && Kind == Library::None ? P.Field : Field);
    });
}

} // namespace

std::optional<SmallVector<QualType>>
perm::tiles::findAnchors(Sema &S, ArrayRef<QualType> Roots,
                         SourceLocation Use) {
  Closure All(S, Use);
  for (QualType Root : Roots)
    All.addEmbedded(Root, /*Field=*/nullptr);
  if (All.HasFailed)
    return std::nullopt;
  SmallVector<QualType> Anchors;
  llvm::copy_if(All.Pointees, std::back_inserter(Anchors),
                [&](QualType T) { return All.Embedded.contains(T); });
  return Anchors;
}
