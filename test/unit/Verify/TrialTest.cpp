//===- TrialTest.cpp - What the trials on IR catch, and what they let pass ===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Trial/TrialChecker.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

const char *const Prelude = R"(
target datalayout = "E-m:e-p:32:32-i64:64-f128:64-n32-S64"
declare void @other()
declare void @watch(ptr)
declare void @take(ptr byval(i32))
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
)";

/// Gives the instructions of the function by their names.
using Finder = function_ref<Instruction *(StringRef)>;

/// Whether the checker accepts what \p Change does to the function f.
bool accepts(const std::string &Text, function_ref<void(Finder)> Change) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      parseAssemblyString(Prelude + Text, Problem, Context);
  if (!M)
    report_fatal_error(Problem.getMessage());
  Function &F = *M->getFunction("f");
  perm::verify::TrialChecker Checker(F, "in-place");
  Change([&](StringRef Name) {
    return cast<Instruction>(F.getValueSymbolTable()->lookup(Name));
  });
  return !errorToBool(Checker.check());
}

/// Whether a second load of %p may go, with \p Between before it.
bool mayReuseLoad(const std::string &Parameters, const std::string &Between) {
  return accepts(
      "define i32 @f(" + Parameters + ") {\n" +
          "%first = load i32, ptr %p, !tbaa !3\n" + Between + "\n" +
          "%second = load i32, ptr %p, !tbaa !3\n"
          "ret i32 %second }",
      [](Finder Find) { Find("second")->replaceAllUsesWith(Find("first")); });
}

/// Whether the callee may have %v itself, between \p Before and \p After.
bool mayPassInPlace(const std::string &Before, const std::string &After) {
  return accepts("define i32 @f() { %v = alloca i32\n" + Before +
                     "\nstore i32 5, ptr %v\n"
                     "%mark = add i32 0, 0\n"
                     "call void @take(ptr byval(i32) %v)\n" +
                     After + "}",
                 [](Finder Find) {
                   auto *Call = cast<CallInst>(Find("mark")->getNextNode());
                   Call->addFnAttr(
                       Attribute::get(Call->getContext(), "in-place"));
                 });
}

/// Whether x + 1 > x may become true, where the sum has \p Flags.
bool mayAssumeGrowth(const std::string &Flags) {
  return accepts("define i1 @f(i32 %x) { %last = icmp eq i32 %x, 2147483647\n"
                 "%sum = add " +
                     Flags +
                     " i32 %x, 1\n"
                     "%grew = icmp sgt i32 %sum, %x\n"
                     "ret i1 %grew }",
                 [](Finder Find) {
                   Find("grew")->replaceAllUsesWith(
                       ConstantInt::getTrue(Find("grew")->getType()));
                 });
}

TEST(Trial, KnowsWhatMayAlias) {
  const char *Store = "store <32 x i32> zeroinitializer, ptr %q, align 4";
  const char *Near = "%r = getelementptr i32, ptr %p, i32 %i\n";
  EXPECT_TRUE(mayReuseLoad("ptr %p", ""));
  EXPECT_FALSE(mayReuseLoad("ptr %q, ptr %p", Store));
  EXPECT_TRUE(mayReuseLoad("ptr noalias %q, ptr %p", Store));
  EXPECT_FALSE(mayReuseLoad(
      "ptr %p, i32 %i", Near + std::string("store i32 99, ptr %r, !tbaa !3")));
  EXPECT_TRUE(
      mayReuseLoad("ptr %p, i32 %i",
                   Near + std::string("store float 9.0, ptr %r, !tbaa !4")));
}

TEST(Trial, LetsCallsWriteMemory) {
  EXPECT_FALSE(mayReuseLoad("ptr %p", "call void @other()"));
  EXPECT_TRUE(mayReuseLoad("ptr %p", "call void @other() memory(read)"));
}

TEST(Trial, LetsCalleesOverwriteTheirStructs) {
  EXPECT_TRUE(mayPassInPlace("", "ret i32 0"));
  EXPECT_FALSE(mayPassInPlace("", "%x = load i32, ptr %v\nret i32 %x"));
  EXPECT_FALSE(mayPassInPlace("call void @watch(ptr %v)", "ret i32 0"));
  EXPECT_TRUE(
      mayPassInPlace("call void @watch(ptr nocapture %v)", "ret i32 0"));
}

TEST(Trial, LeavesPoisonToThePass) {
  EXPECT_TRUE(mayAssumeGrowth("nsw"));
  EXPECT_FALSE(mayAssumeGrowth(""));
}

TEST(Trial, CatchesALoopThatNoLongerEnds) {
  EXPECT_FALSE(accepts(
      R"(
    define void @f() {
    entry:
      br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %next = add i32 %i, 1
      %done = icmp eq i32 %next, 5
      br i1 %done, label %end, label %loop
    end:
      ret void
    })",
      [](Finder Find) { Find("next")->replaceAllUsesWith(Find("i")); }));
}

} // namespace
