//===- GatherTest.cpp - Groups of copies, and assertions ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Shuffle/Gather.h"
#include "gmock/gmock.h"

using namespace perm;
using namespace perm::codegen;
using testing::ElementsAre;

namespace {

constexpr RegSet AllRegs = ~RegSet(0);

struct BlockBuilder : StepList {
  void mov(unsigned From, unsigned To) {
    Step &S = add(Step::Copy, regBit(From), regBit(To));
    S.CopyIndex = Copies.size();
    Copies.emplace_back().assign(From, To);
  }

  Step &add(Step::Kind What, RegSet Uses, RegSet Defs) {
    Step &S = Steps.emplace_back();
    S.What = What;
    S.Uses = Uses;
    S.Defs = S.Writes = Defs;
    return S;
  }

  void end(RegSet Live) {
    add(Step::Barrier, 0, 0);
    for (Step &S : llvm::reverse(Steps)) {
      S.LiveAfter = Live;
      Live = S.liveBefore();
    }
  }
};

TEST(Gather, PullsACopyUpOnlyWhereAPermiGains) {
  BlockBuilder Block;
  Block.mov(0, 1);
  Block.add(Step::Ordinary, regBit(1), regBit(4));
  Block.mov(2, 3);
  Block.end(regBit(1) | regBit(3) | regBit(4));

  BlockBuilder Same = Block;
  auto WithPermi = gather(Block, AllRegs, Lowering::Optimal);
  ASSERT_EQ(WithPermi.size(), 1U);
  EXPECT_THAT(WithPermi[0].Members, ElementsAre(0, 2));
  EXPECT_EQ(WithPermi[0].Before, 1U);
  EXPECT_EQ(gather(Same, AllRegs, Lowering::Moves).size(), 2U);
}

// gather() comes from the library that llc and clang link.
TEST(AssertionsDeathTest, AreCheckedInTheCodeGenerator) {
  BlockBuilder Unfinished;
  Unfinished.mov(0, 1);
  EXPECT_DEATH(gather(Unfinished, AllRegs, Lowering::Optimal),
               "Gather.cpp:[0-9]+: assertion failed: a block must end in a "
               "barrier");
}

} // namespace
