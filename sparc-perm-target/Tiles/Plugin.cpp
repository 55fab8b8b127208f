//===- Plugin.cpp - Describes types to <tiles.h> --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The header instantiates two empty templates, and this plug-in adds a member
// Answer to each instance. An answer is a list of types, written as the
// parameters of a function type. For struct Node { int Key; Node *Next; }:
//
//   Layout<Node>::Answer            void(char (*)[1], int *, char (*)[5], Node
//   **) Closure<vector<Node>>::Answer   void(Node *)
//
// The first has each part's offset plus one and its type, and the second has
// the anchors. After an error, the answer is void. The header's templates turn
// the answers into code. -mtiles turns the plug-in on.
//
//===----------------------------------------------------------------------===//

#include "Tiles/Closure.h"
#include "Tiles/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;
using namespace perm::tiles;

namespace {

QualType listOf(ASTContext &Context, SmallVector<QualType> Types) {
  for (QualType &T : Types)
    T = Context.getPointerType(T);
  return Context.getFunctionType(Context.VoidTy, Types, {});
}

QualType describeLayout(ASTContext &Context, QualType T) {
  SmallVector<QualType> Types;
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  if (Record && Record->hasDefinition())
    forEachPart(*Record->getDefinition(), [&](const Part &P) {
      Types.push_back(Context.getConstantArrayType(
          Context.CharTy, llvm::APInt(32, P.Offset + 1), nullptr,
          ArraySizeModifier::Normal, 0));
      Types.push_back(P.Type);
    });
  return listOf(Context, std::move(Types));
}

QualType describeClosure(Sema &S, const TemplateArgument &Pack,
                         SourceLocation Use) {
  SmallVector<QualType> Roots;
  for (const TemplateArgument &Root : Pack.pack_elements())
    Roots.push_back(Root.getAsType());
  auto Anchors = findAnchors(S, Roots, Use);
  ASTContext &Context = S.getASTContext();
  return Anchors ? listOf(Context, std::move(*Anchors)) : Context.VoidTy;
}

class Describer final : public SemaConsumer {
public:
  void InitializeSema(Sema &TheSema) override { S = &TheSema; }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Question = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
    const auto *Space = dyn_cast<NamespaceDecl>(Tag->getDeclContext());
    if (!Question || !Space || Space->getName() != "tiles_compiler")
      return;
    ASTContext &Context = Tag->getASTContext();
    const TemplateArgument &Argument = Question->getTemplateArgs()[0];
    QualType Answer =
        Question->getName() == "Layout"
            ? describeLayout(Context, Argument.getAsType())
            : describeClosure(*S, Argument,
                              Question->getPointOfInstantiation());
    SourceLocation Place = Tag->getLocation();
    auto *Member = TypedefDecl::Create(
        Context, Tag, Place, Place, &Context.Idents.get("Answer"),
        Context.getTrivialTypeSourceInfo(Answer, Place));
    Member->setAccess(AS_public);
    Tag->addDecl(Member);
  }

private:
  Sema *S = nullptr;
};

class DescribeTypes final : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Describer>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return CmdlineBeforeMainAction; }
};

const FrontendPluginRegistry::Add<DescribeTypes>
    Registration("perm-tiles", "describe types to <tiles.h>");

} // namespace
