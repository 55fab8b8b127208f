//===- OwnCodeOnly.cpp - Keeps clang-tidy out of system headers -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// clang-tidy 19 matches every check against all that a file includes, then
// drops the findings in system headers. With LLVM's headers that is four fifths
// of its time. This plugin's one "check" runs on the root of the syntax tree,
// before any other node is visited, and narrows the walk to our declarations.
//
//===----------------------------------------------------------------------===//

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/ClangTidyModuleRegistry.h"

using namespace clang;
using namespace clang::ast_matchers;
using namespace clang::tidy;

namespace {

class OwnCodeOnly : public ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;

  void registerMatchers(MatchFinder *Finder) override {
    Finder->addMatcher(translationUnitDecl(), this);
  }

  void check(const MatchFinder::MatchResult &Result) override {
    const SourceManager &SM = *Result.SourceManager;
    std::vector<Decl *> Own;
    for (Decl *D : Result.Context->getTranslationUnitDecl()->decls()) {
      SourceLocation Place = SM.getExpansionLoc(D->getLocation());
      if (Place.isValid() && !SM.isInSystemHeader(Place))
        Own.push_back(D);
    }
    Result.Context->setTraversalScope(Own);
  }
};

class PermModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    Factories.registerCheck<OwnCodeOnly>("perm-own-code-only");
  }
};

ClangTidyModuleRegistry::Add<PermModule> Registration("perm", "sparc-perm");

} // namespace
