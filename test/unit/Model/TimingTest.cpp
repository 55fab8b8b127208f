//===- TimingTest.cpp - The timing table of docs/model.md -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guest.h"

using namespace perm::model;
using namespace perm::model::test;

namespace {

using Stalls = std::map<std::string, int64_t>;

class Timing : public testing::Test {
protected:
  /// The stall cycles that \p Body adds to a run, by cause.
  Stalls stallsOf(const Code &Body) {
    const Code Padding(32, Nop);
    Guest With(Body + Padding, Options), Without(Padding, Options);
    EXPECT_TRUE(With.finishes());
    EXPECT_TRUE(Without.finishes());
    EXPECT_EQ(With->counts().cycles(), With->engine().cycles());
    Stalls Added;
    for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
      if (auto N =
              int64_t(With.count(Event(Cause)) - Without.count(Event(Cause))))
        Added[stallName(Event(Cause)).str()] = N;
    return Added;
  }

  /// With real memory, the cycles lost to the instruction cache.
  int64_t fetchStalls(const Code &Body) {
    Pipe.IdealMemory = false;
    return stallsOf(Body)["icache"];
  }

  /// The same for \p Cause, once all of \p Body is in the instruction cache.
  int64_t memoryStalls(const Code &Body, const std::string &Cause) {
    Pipe.IdealMemory = false;
    Pipe.ICache.LineBytes = 256;
    return stallsOf(Code{branch(Always, 2), Nop} + Body)[Cause];
  }

  SimulatorOptions Options = optionsFor(EngineKind::Lockstep);
  PipelineOptions &Pipe = Options.Timing;
};

Stalls only(const std::string &Cause, int64_t Cycles) {
  return {{Cause, Cycles}};
}
const Stalls None;
constexpr uint32_t Load = imm(LD, G7, 0, O0), Use = imm(ADD, O0, 1, O1),
                   Store = imm(ST, G7, 0, O0), Compare = reg(SUBCC, G0, G0, G0);

TEST_F(Timing, AluLoadAndPermiTakeOneCycle) {
  EXPECT_EQ(stallsOf({imm(ADD, O0, 1, O0), Use, permi5({O1, O0}), Use,
                      permi5({O1, O0}), permi23({O0, O1, O2, O3}), Load,
                      reg(SAVE, G0, G0, G0), reg(RESTORE, G0, G0, G0)}),
            None);
}

TEST_F(Timing, LddAndStoreTakeTwo) {
  for (Mnemonic M : {LDD, LDDF, ST, STB, STH, STF})
    EXPECT_EQ(stallsOf({imm(M, G7, 0, O0)}), only("multi_cycle", 1));
}

TEST_F(Timing, StdAndAtomicsTakeThree) {
  for (Mnemonic M : {STD, STDF, LDSTUB, SWAP})
    EXPECT_EQ(stallsOf({imm(M, G7, 0, O0)}), only("multi_cycle", 2));
  EXPECT_EQ(stallsOf({reg(CASA, G7, O1, O0) | 10 << 5}),
            only("multi_cycle", 2));
}

TEST_F(Timing, LoadThenUse) {
  EXPECT_EQ(stallsOf({Load, Use}), only("load_use", 1));
  EXPECT_EQ(stallsOf({Load, reg(ADD, O1, O0, O1)}), only("load_use", 1));
  EXPECT_EQ(stallsOf({Load, Nop, Use}), None);
  EXPECT_EQ(stallsOf({Load, Store}), only("multi_cycle", 1));
  EXPECT_EQ(stallsOf({imm(LDD, G7, 0, O0), Use}), only("multi_cycle", 1));
  EXPECT_EQ(stallsOf({imm(LDD, G7, 0, O0), imm(ADD, O1, 1, O1)}),
            (Stalls{{"multi_cycle", 1}, {"load_use", 1}}));
  Pipe.LoadDelay = 2;
  EXPECT_EQ(stallsOf({Load, Use}), only("load_use", 2));
}

TEST_F(Timing, APermiNeverWaitsAndTheInterlockFollowsTheValue) {
  EXPECT_EQ(stallsOf({Load, permi5({O0, O2}), imm(ADD, O2, 1, O1)}), None);
  Pipe.LoadDelay = 2;
  EXPECT_EQ(stallsOf({Load, permi5({O0, O2}), Use}), None);
  EXPECT_EQ(stallsOf({Load, permi5({O0, O2}), imm(ADD, O2, 1, O1)}),
            only("load_use", 1));
}

Code branchAfterCompare(unsigned Distance, Condition Cond, bool Annul = false) {
  return Code{Compare} + Code(Distance - 1, Nop) +
         Code{branch(Cond, 3, Annul), Nop, Nop};
}

TEST_F(Timing, PredictionLosesOnlyWhenNotTaken) {
  for (unsigned Distance : {1, 2, 3})
    EXPECT_EQ(stallsOf(branchAfterCompare(Distance, Equal)), None);
  EXPECT_EQ(stallsOf(branchAfterCompare(1, NotEqual)), only("mispredict", 2));
  EXPECT_EQ(stallsOf(branchAfterCompare(2, NotEqual)), only("mispredict", 1));
  EXPECT_EQ(stallsOf(branchAfterCompare(3, NotEqual)), None);
}

TEST_F(Timing, IccInterlockWithoutPrediction) {
  Pipe.Prediction = false;
  for (Condition Cond : {Equal, NotEqual}) {
    EXPECT_EQ(stallsOf(branchAfterCompare(1, Cond)), only("icc", 2));
    EXPECT_EQ(stallsOf(branchAfterCompare(2, Cond)), only("icc", 1));
    EXPECT_EQ(stallsOf(branchAfterCompare(3, Cond)), None);
  }
  EXPECT_EQ(stallsOf(branchAfterCompare(1, Always)), None);
}

TEST_F(Timing, TiccAndRdPsrWaitForIcc) {
  EXPECT_EQ(stallsOf({Compare, imm(TICC, G0, 1, NotEqual)}), only("icc", 2));
  EXPECT_EQ(stallsOf({Compare, reg(RDPSR, G0, G0, O0)}), only("icc", 2));
}

TEST_F(Timing, AnAnnulledSlotTakesOneCycle) {
  EXPECT_EQ(stallsOf(branchAfterCompare(3, Always, true)), only("annulled", 1));
  EXPECT_EQ(stallsOf(branchAfterCompare(1, Equal, true)), None);
  for (unsigned Distance : {1, 2})
    EXPECT_EQ(stallsOf(branchAfterCompare(Distance, NotEqual, true)),
              (Stalls{{"annulled", 1}, {"mispredict", 3 - Distance}}));
  EXPECT_EQ(stallsOf({Compare, branch(NotEqual, 2, true), fpop(FDIVS, 0, 1, 2),
                      fpop(FMOVS, 0, 2, 3)}),
            (Stalls{{"annulled", 1}, {"icc", 1}, {"mispredict", 1}}));
}

TEST_F(Timing, Multiply) {
  const uint32_t Multiply = reg(SMUL, O2, O3, O0);
  EXPECT_EQ(stallsOf({Multiply, Multiply, Nop, Use}), None);
  EXPECT_EQ(stallsOf({Multiply, Use}), only("multiply", 1));
  Pipe.MulLatency = 5;
  EXPECT_EQ(stallsOf({Multiply, Use}), only("multiply", 4));
  Pipe.MulCycles = 4;
  EXPECT_EQ(stallsOf({Multiply}), only("multiply", 3));
  EXPECT_EQ(stallsOf({Multiply, Use}), only("multiply", 4));
}

TEST_F(Timing, Divide) {
  const uint32_t Divide = reg(UDIV, O2, O3, O0);
  EXPECT_EQ(stallsOf({Divide}), only("divide", 34));
  EXPECT_EQ(stallsOf({Divide, Use}), only("divide", 35));
  EXPECT_EQ(stallsOf({reg(WRY, G0, G0, G0), Divide}), only("divide", 36));
  Pipe.DivCycles = 10;
  EXPECT_EQ(stallsOf({Divide}), only("divide", 9));
}

TEST_F(Timing, CallTakesOneCycleAndJmplThree) {
  EXPECT_EQ(stallsOf({call(2), Nop}), None);
  EXPECT_EQ(stallsOf({imm(JMPL, G6, 8, G0), Nop}), only("jump", 2));
}

TEST_F(Timing, AJumpHidesTheExtraCyclesOfItsDelaySlot) {
  const uint32_t Jump = imm(JMPL, G6, 8, G0);
  EXPECT_EQ(stallsOf({Jump, Store}), (Stalls{{"multi_cycle", 1}, {"jump", 1}}));
  EXPECT_EQ(stallsOf({Jump, Load, Use}), only("jump", 2));
}

TEST_F(Timing, TheFetchPastAJumpDoesNotMiss) {
  // The slot ends a line, and the jump skips the next one.
  Code Body = Code(6, Nop) + Code{imm(JMPL, G6, 64, G0)} + Code(9, Nop);
  EXPECT_EQ(fetchStalls(Body), 3 + 8 * 2 - 8);
}

TEST_F(Timing, WritingThePsrTakesOne) {
  EXPECT_EQ(stallsOf({imm(WRPSR, G0, 0xa0, G0), Use}), None);
  EXPECT_EQ(stallsOf({imm(WRPSR, G0, 0xa1, G0), Nop, Nop, Use}), None);
}

TEST_F(Timing, ATrapTakesSixJmplWithRettFourAndAReversalOne) {
  EXPECT_EQ(stallsOf({ta(1)}), (Stalls{{"trap", 6}, {"jump", 2}}));
  EXPECT_EQ(stallsOf({ta(1), permi5({O0, O1}), permi5({O0, O2})}),
            (Stalls{{"trap", 6}, {"jump", 2}, {"reversal", 2}}));
}

TEST_F(Timing, TheFpuWaitsForAPredictedBranch) {
  const uint32_t Add = fpop(FADDS, 0, 1, 2);
  EXPECT_EQ(stallsOf({Compare, branch(Equal, 2), Add}), only("icc", 2));
  EXPECT_EQ(stallsOf({Compare, branch(Equal, 2), Nop, Add}), only("icc", 1));
}

TEST_F(Timing, FpuLatencies) {
  const uint32_t UseResult = fpop(FMOVS, 0, 4, 10);
  for (auto [F, Latency] : {std::pair(FADDD, 4),
                            {FMULS, 4},
                            {FDIVS, 16},
                            {FDIVD, 17},
                            {FSQRTS, 24},
                            {FSQRTD, 25}})
    EXPECT_EQ(stallsOf({fpop(F, 0, 2, 4), UseResult}),
              only("fpu", Latency - 1));
  EXPECT_EQ(stallsOf({fpop(FDIVD, 0, 2, 4), fpop(FADDD, 0, 2, 6), Use}), None);
  EXPECT_EQ(stallsOf({fpop(FDIVS, 0, 2, 4), fpop(FDIVS, 0, 2, 6)}),
            only("fpu", 13));
  EXPECT_EQ(stallsOf({fpop(FCMPS, 0, 1, 0), Nop, fbranch(Equal, 2), Nop}),
            only("fpu", 2));
  EXPECT_EQ(stallsOf({imm(LDF, G7, 0, 4), UseResult}), only("fpu", 1));
  Pipe.FpLatency = 9;
  EXPECT_EQ(stallsOf({fpop(FADDS, 0, 2, 4), UseResult}), only("fpu", 8));
}

TEST_F(Timing, InstructionsRunWhileTheirLineFills) {
  EXPECT_EQ(fetchStalls(Code(16, Nop)), 2 * (3 + 8 * 2 - 8));
  Pipe.WaitStates = 0;
  EXPECT_EQ(fetchStalls(Code(16, Nop)), 2 * 3);
  Pipe.ICache.Ways = 0;
  EXPECT_EQ(fetchStalls(Code(16, Nop)), 16 * 3);
}

/// A miss in the data cache costs one more if an access follows it at once.
constexpr int Miss = 1 + 4 * 2;

TEST_F(Timing, ADataCacheMissReadsALine) {
  EXPECT_EQ(memoryStalls({Load, imm(LD, G7, 12, O1)}, "dcache"), Miss + 1);
  EXPECT_EQ(memoryStalls({Load, Nop, imm(LD, G7, 16, O1)}, "dcache"), 2 * Miss);
  EXPECT_EQ(memoryStalls({Store, Load}, "dcache"), Miss) << "no allocation";
}

TEST_F(Timing, TheLeastRecentlyUsedWayIsReplaced) {
  const Code A = {Load, Nop}, B = {imm(LD, G7, 1024, O0), Nop},
             C = {imm(LD, G7, 2048, O0), Nop};
  Pipe.DCache = {1, 1, 16};
  EXPECT_EQ(memoryStalls(A + B + A + B, "dcache"), 4 * Miss);
  Pipe.DCache = {2, 1, 16};
  EXPECT_EQ(memoryStalls(A + B + A + C + A, "dcache"), 3 * Miss);
  EXPECT_EQ(memoryStalls(A + B + A + C + B, "dcache"), 4 * Miss);
  EXPECT_EQ(memoryStalls(A + B + Code{Store} + C + A, "dcache"), 3 * Miss)
      << "a store is a use";
}

TEST_F(Timing, ADeviceIsNeverCached) {
  const uint32_t Read = imm(LD, O1, 0, O0);
  EXPECT_EQ(memoryStalls(set(0x80000104, O1) + Code{Read, Nop, Read}, "dcache"),
            2 * (1 + 2));
}

TEST_F(Timing, TheWriteBufferHoldsOneStore) {
  EXPECT_EQ(memoryStalls({Store, Nop, Store}, "write_buffer"), 0);
  EXPECT_EQ(memoryStalls({Store, Store}, "write_buffer"), 1);
  Pipe.WaitStates = 5;
  EXPECT_EQ(memoryStalls({Store, Store}, "write_buffer"), 5);
  EXPECT_EQ(memoryStalls({Store, Load}, "write_buffer"), 5);
}

TEST_F(Timing, TheFirstInstructionTakesEffectInTheFifthCycle) {
  Guest G({}, Options);
  ASSERT_EQ(G->run(1), Stop::Limit);
  EXPECT_EQ(G->engine().cycles(), 5U);
}

} // namespace
