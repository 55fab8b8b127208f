//===- TrapTest.cpp - Permis in flight behind traps and branches ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/PipelineObserver.h"
#include "Encoding/Permi.h"
#include "Guest.h"
#include "gmock/gmock.h"

using namespace perm;
using namespace perm::encoding;
using namespace perm::model;
using namespace perm::model::test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// A divide of one cycle lets permis follow it.
const SimulatorOptions Checked = [] {
  SimulatorOptions Options = optionsFor(EngineKind::Lockstep);
  Options.Timing.DivCycles = 1;
  return Options;
}();

/// No two of these commute, and none is its own inverse, so undoing them in the
/// wrong order or direction shows.
const Code Permis = {permi5({G1, G2, G3, G4, G5}),
                     permi23({G1, G3, G2, G5, G4}), permi5({G2, G1, G4}),
                     permi5({G5, G3, G1, G2})};

Code firstPermis(unsigned Count) {
  return {Permis.begin(), Permis.begin() + Count};
}

/// The registers after \p Words, worked out apart from the model.
std::array<uint32_t, 32> after(const Code &Words) {
  std::array<uint32_t, 32> Values;
  for (unsigned R = 0; R < 32; ++R)
    Values[R] = initial(R);
  for (uint32_t Word : Words) {
    Permi P = decodePermi(Word).value_or(Permi());
    auto Old = Values;
    for (unsigned K = 0; K < P.Size; ++K)
      Values[P.Regs[P.next(K)]] = Old[P.Regs[K]];
  }
  return Values;
}

void expectGlobals(Guest &G, const Code &Applied) {
  for (unsigned R = G1; R <= G5; ++R)
    EXPECT_EQ(G[R], after(Applied)[R]) << regName(R);
}

const Code DumpGlobals = {imm(ST, G7, 4, G1), imm(ST, G7, 8, G2),
                          imm(ST, G7, 12, G3), imm(ST, G7, 16, G4),
                          imm(ST, G7, 20, G5)};

struct Cause {
  Trap Type;
  Code Setup;
  uint32_t Trigger;
};

const Cause Causes[] = {
    {Trap::WindowOverflow, {imm(WRWIM, G0, 0x80, G0)}, reg(SAVE, G0, G0, G0)},
    {Trap::WindowUnderflow, {imm(WRWIM, G0, 2, G0)}, reg(RESTORE, G0, G0, G0)},
    {Trap::NotAligned, {}, imm(LD, G7, 2, O0)},
    {Trap::DataAccess, {}, imm(LD, G0, 0, O0)},
    {Trap::DivisionByZero, {}, reg(UDIV, O1, G0, O0)},
    {softwareTrap(5), {}, ta(5)},
    {Trap::IllegalInstruction, {}, Unimp},
    {Trap::IllegalInstruction, {}, 0x10000000},
    {Trap::TagOverflow, {}, imm(TADDCCTV, G0, 1, O0)},
    {Trap::FpException, {}, fpop(FADDQ, 0, 4, 8)},
    {Trap::FpDisabled, {imm(WRPSR, G0, 0xa0, G0), Nop}, fpop(FMOVS, 0, 1, 2)},
    {Trap::PrivilegedInstruction,
     {imm(WRPSR, G0, 0x20, G0), Nop, Nop},
     reg(RDWIM, G0, G0, O0)},
};

/// Puts the trigger in the delay slot of a branch over one illegal word.
Code bodyOf(const Cause &C, bool InDelaySlot, unsigned Count) {
  Code Trigger = {C.Trigger};
  if (InDelaySlot)
    Trigger = {branch(Always, 3), C.Trigger, Unimp};
  return C.Setup + Trigger + firstPermis(Count) + Code(4, Nop);
}

template <class Fn> void forEachCase(Fn Test) {
  for (const Cause &C : Causes)
    for (bool InDelaySlot : {false, true})
      for (unsigned Count = 0; Count <= 4; ++Count) {
        SCOPED_TRACE(describe(C.Type) + (InDelaySlot ? " in a slot, " : ", ") +
                     std::to_string(Count) + " permis");
        Test(C, bodyOf(C, InDelaySlot, Count), Count);
      }
}

TEST(Reversal, UndoesThePermisBehindEachKindOfTrap) {
  forEachCase([](const Cause &C, const Code &Body, unsigned Count) {
    Guest G(Body, Checked, DumpGlobals);
    G.logTraps();
    ASSERT_TRUE(G.finishes());
    EXPECT_THAT(G.traps(), ElementsAre(C.Type));
    // The fourth is still in Decode, and does not commit.
    EXPECT_EQ(G.count(Event::Reverted), std::min(Count, 3U));
    EXPECT_EQ(G.count(Event::Reversal), std::min(Count, 3U));
    for (unsigned R = G1; R <= G5; ++R)
      EXPECT_EQ(G.word(DataAddress + 4 * R), initial(R)) << "in the handler";
    expectGlobals(G, firstPermis(Count));
  });
}

TEST(Reversal, WithoutItThePermisRunTwice) {
  SimulatorOptions Options = Checked;
  Options.Kind = EngineKind::Pipeline;
  Options.Timing.Reversal = false;
  forEachCase([&](const Cause &, const Code &Body, unsigned Count) {
    Guest G(Body, Options);
    ASSERT_TRUE(G.finishes());
    expectGlobals(G, firstPermis(std::min(Count, 3U)) + firstPermis(Count));
  });
}

TEST(Lockstep, CatchesTheMissingReversal) {
  SimulatorOptions Options = Checked;
  Options.Timing.Reversal = false;
  forEachCase([&](const Cause &, const Code &Body, unsigned Count) {
    EXPECT_EQ(Guest(Body, Options)->run(), Count ? Stop::Mismatch : Stop::Exit);
  });
}

TEST(Lockstep, CatchesAWrongWordInMemory) {
  Guest G({imm(LD, G7, 0, O1)}, Checked);
  ASSERT_TRUE(G->memory().store(DataAddress, 7U));
  ASSERT_EQ(G->run(), Stop::Mismatch);
  EXPECT_THAT(G->diagnosis(),
              HasSubstr("%o1: 0x00000007 in the pipeline, 0x00000000 in"));
  EXPECT_THAT(G->diagnosis(), HasSubstr("ld [%g7], %o1"));
}

TEST(Lockstep, CatchesAWrongRegisterThatNothingReads) {
  Guest G(Code(200, Nop), Checked);
  ASSERT_EQ(G->run(100), Stop::Limit);
  G->engine().setReg(L5, 1);
  ASSERT_EQ(G->run(1), Stop::Mismatch);
  EXPECT_THAT(G->diagnosis(), HasSubstr("%l5: 0x00000001 in the pipeline"));
}

/// Notes how many permis each interrupt found in flight.
struct RevertCounter final : PipelineObserver {
  void tableCycle(const TableCycle &C, const PermutationUnit &) override {
    Reverts += C.Action == TableCycle::Revert;
  }
  void trapped(Trap T, uint32_t) override {
    if (isInterrupt(T))
      Seen.insert(Reverts);
    Reverts = 0;
  }
  unsigned Reverts = 0;
  std::set<unsigned> Seen;
};

/// Runs \p Body once for each cycle in which an interrupt could come.
template <class Fn> void interruptEverywhere(const Code &Body, Fn Test) {
  Guest Quiet(Body, Checked);
  ASSERT_TRUE(Quiet.finishes());
  SimulatorOptions Options = Checked;
  for (Options.InterruptEvery = 60;
       Options.InterruptEvery < Quiet->engine().cycles();
       ++Options.InterruptEvery) {
    SCOPED_TRACE("interrupt every " + std::to_string(Options.InterruptEvery));
    Guest G(Body, Options);
    Test(G);
  }
}

TEST(Reversal, UndoesUpToFourPermisForAnInterrupt) {
  RevertCounter Counter;
  interruptEverywhere(Code(4, Nop) + Permis + Code(4, Nop), [&](Guest &G) {
    G->observe(Counter);
    ASSERT_TRUE(G.finishes());
    expectGlobals(G, Permis);
  });
  EXPECT_THAT(Counter.Seen, ElementsAre(0, 1, 2, 3, 4));
}

TEST(Reversal, KeepsThePermisBeforeATrap) {
  Guest G(firstPermis(3) + Code{ta(1), Permis[3]}, Checked, DumpGlobals);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G.count(Event::Reverted), 1U);
  for (unsigned R = G1; R <= G5; ++R)
    EXPECT_EQ(G.word(DataAddress + 4 * R), after(firstPermis(3))[R]);
  expectGlobals(G, Permis);
}

TEST(Reversal, UndoesPermisOnBothSidesOfSaveAndRestore) {
  // The callee's ins are the caller's outs, so both permis move the same three.
  Code Body = {ta(1),
               permi5({O0, O1, O2}),
               reg(SAVE, G0, G0, G0),
               permi5({I0, I1, I2}),
               ta(1),
               permi5({I0, I1}),
               reg(RESTORE, G0, G0, G0),
               permi5({O1, O2})};
  interruptEverywhere(Body, [](Guest &G) {
    ASSERT_TRUE(G.finishes());
    EXPECT_GE(G.count(Event::Reverted), 4U);
    EXPECT_EQ(G[O0], initial(O2));
    EXPECT_EQ(G[O1], initial(O0));
    EXPECT_EQ(G[O2], initial(O1));
  });
}

TEST(Table, LooksUpEachHalfOfAPair) {
  Code Body = {permi23({O0, L3, O1, I5, G1}), imm(STD, G7, 0, O0),
               permi5({O2, I1, O3, L0}), imm(LDD, G7, 0, O2), permi5({O2, O3})};
  interruptEverywhere(Body, [](Guest &G) {
    ASSERT_TRUE(G.finishes());
    EXPECT_EQ(G.word(DataAddress), initial(L3));
    EXPECT_EQ(G.word(DataAddress + 4), initial(G1));
    EXPECT_EQ(G[O3], initial(L3));
    EXPECT_EQ(G[O2], initial(G1));
    EXPECT_EQ(G[I1], initial(O2));
    EXPECT_EQ(G[L0], initial(O3));
  });
}

TEST(Table, TrapEntryWritesThroughIt) {
  // %g1 and %g2 come to live where the trap window's %l1 and %l2 began.
  Guest G({reg(SAVE, G0, G0, G0), imm(OR, G0, 11, L1), imm(OR, G0, 22, L2),
           permi23({L1, G1, L2, G2}), reg(RESTORE, G0, G0, G0), ta(1)},
          Checked, {imm(ST, G7, 0, L1), imm(ST, G7, 4, L2)});
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G.word(DataAddress), BodyAddress + 20);
  EXPECT_EQ(G.word(DataAddress + 4), BodyAddress + 24);
  EXPECT_EQ(G[G1], 11U);
  EXPECT_EQ(G[G2], 22U);
}

TEST(Table, FollowsAWriteToThePsr) {
  // Window 7's ins are window 0's outs. The first write is illegal.
  Code Body = {imm(WRPSR, G0, 0xa9, G0), permi5({O0, O1}),
               imm(WRPSR, G0, 0xa7, G0), permi5({I1, I2}),
               imm(WRPSR, G0, 0xa0, G0), permi5({O2, O3})};
  interruptEverywhere(Body, [](Guest &G) {
    ASSERT_TRUE(G.finishes());
    EXPECT_EQ(G[O0], initial(O1));
    EXPECT_EQ(G[O1], initial(O2));
    EXPECT_EQ(G[O2], initial(O3));
    EXPECT_EQ(G[O3], initial(O0));
  });
}

TEST(Table, APermiRunsInTheSlotOfACallAndOfAJump) {
  Code Body = {call(3),   Permis[0], Unimp, imm(JMPL, O7, 24, G0),
               Permis[1], Unimp};
  interruptEverywhere(Body, [](Guest &G) {
    ASSERT_TRUE(G.finishes());
    expectGlobals(G, firstPermis(2));
  });
}

TEST(Table, AnAnnulledOrMispredictedPermiLeavesNoTrace) {
  for (unsigned Distance : {1, 2, 3})
    for (Condition Cond : {Equal, NotEqual, Always, Never})
      for (bool Annul : {false, true}) {
        SCOPED_TRACE(testing::Message() << "distance " << Distance << ", cond "
                                        << int(Cond) << ", annul " << Annul);
        Code Body = Code{reg(SUBCC, G0, G0, G0)} + Code(Distance - 1, Nop) +
                    Code{branch(Cond, 4, Annul),  Permis[0], Permis[1],
                         branch(Always, 3, true), Permis[2], Permis[3]};
        bool Taken = Cond == Equal || Cond == Always;
        Code Slot = Annul && Cond != Equal ? Code{} : Code{Permis[0]};
        Code Path = Taken ? Code{Permis[2], Permis[3]} : Code{Permis[1]};
        interruptEverywhere(Body, [&](Guest &G) {
          ASSERT_TRUE(G.finishes());
          expectGlobals(G, Slot + Path);
          Counts C = G->counts();
          EXPECT_EQ(C.Permi5 + C.Permi23, Slot.size() + Path.size());
        });
      }
}

TEST(Table, AnAnnulledSaveLeavesTheWindow) {
  Guest G({reg(SUBCC, G0, G0, G0), branch(NotEqual, 3, true),
           reg(SAVE, G0, G0, G0), permi5({L0, L1})},
          Checked);
  ASSERT_TRUE(G.finishes());
  EXPECT_EQ(G[L0], initial(L1));
}

TEST(Pipeline, AnFpBranchWaitsForFccWhileTheStagesAreHeld) {
  SimulatorOptions Options = Checked;
  Options.Timing.IdealMemory = false;
  // Either makes fcc other than "equal". A fetch misses at each place in turn.
  for (uint32_t Writer : {imm(LDFSR, G7, 0, 0), fpop(FCMPS, 0, 1, 0)})
    for (unsigned Shift = 0; Shift < 8; ++Shift) {
      Guest G(
          Code{imm(OR, G0, 0x400, O0), imm(ST, G7, 0, O0), imm(LDF, G7, 0, 0)} +
              Code(Shift, Nop) +
              Code{Writer, fbranch(Always + 1, 3), Nop, imm(OR, G0, 1, O1)},
          Options);
      ASSERT_TRUE(G.finishes());
      EXPECT_EQ(G[O1], 1U);
    }
}

TEST(Pipeline, RefetchesAnInstructionThatAStoreHasChanged) {
  for (EngineKind Kind : {EngineKind::Fast, EngineKind::Lockstep}) {
    Guest G(set(Permis[1], O0) + Code{imm(ST, G6, 12, O0), Permis[0]},
            optionsFor(Kind));
    ASSERT_TRUE(G.finishes());
    expectGlobals(G, {Permis[1]});
  }
}

TEST(Pipeline, AFlushedInstructionDoesNotWaitForItself) {
  SimulatorOptions Options = Checked;
  Options.Timing.MulLatency = 30;
  Guest Root({ta(1), fpop(FSQRTD, 0, 2, 2)}, Options);
  Guest Product({ta(1), reg(SMUL, O0, O0, O0)}, Options);
  ASSERT_TRUE(Root.finishes());
  ASSERT_TRUE(Product.finishes());
  EXPECT_EQ(Root.count(Event::Fpu), 0U);
  EXPECT_EQ(Product.count(Event::Multiply), 0U);
}

TEST(Pipeline, TheDensestStormInterruptsEachInstructionOnce) {
  for (EngineKind Kind : {EngineKind::Fast, EngineKind::Lockstep}) {
    SimulatorOptions Options = optionsFor(Kind);
    Options.InterruptEvery = 1;
    Guest Short({}, Options), Long(Permis + Permis, Options);
    ASSERT_TRUE(Short.finishes());
    ASSERT_TRUE(Long.finishes());
    EXPECT_EQ(Long.count(Event::Interrupts) - Short.count(Event::Interrupts),
              8U);
    expectGlobals(Long, Permis + Permis);
  }
}

} // namespace
