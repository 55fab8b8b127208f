//===- RandomTest.cpp - Random instruction streams on both engines --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// PERM_RANDOM_STREAMS sets how many streams each test runs.
//
//===----------------------------------------------------------------------===//

#include "Core/Pipeline/PipelineObserver.h"
#include "Guest.h"
#include <numeric>
#include <random>

using namespace perm::model;
using namespace perm::model::test;

namespace {

unsigned streamCount() {
  const char *Text = std::getenv("PERM_RANDOM_STREAMS");
  return Text ? std::stoul(Text) : 400;
}

/// Streams end because control only goes forward. They keep %g6 and %g7, and
/// %g5, which holds a permi to store over instructions.
class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  unsigned below(unsigned Limit) { return Random() % Limit; }

  SimulatorOptions options(EngineKind Kind) {
    SimulatorOptions O = optionsFor(Kind);
    O.Windows = Windows = pick({2, 3, 7, 8, 8, 32});
    PipelineOptions &T = O.Timing;
    T.IdealMemory = below(2);
    T.Prediction = below(4);
    T.ICache = {pick({1U, 2U, 4U}), 1, pick({16U, 32U})};
    T.DCache = {below(3), 1, 16};
    T.WaitStates = below(3);
    T.LoadDelay = 1 + below(2);
    T.MulCycles = pick({1, 1, 4});
    T.MulLatency = 1 + below(5);
    T.FpLatency = 1 + below(5);
    return O;
  }

  Code stream() {
    Code Words = set(permi(), G5);
    // A few registers at a time, so that neighbours depend on each other.
    for (At = 2; At < Length; ++At) {
      if (At % 64 == 2)
        shuffleRegisters();
      Words.push_back(instruction());
    }
    return Words + Code(16, Nop);
  }

private:
  static constexpr unsigned Length = 1000;

  template <class T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  void shuffleRegisters() {
    for (unsigned K = 1; K < Usable.size(); ++K)
      std::swap(Usable[K], Usable[below(K + 1)]);
  }
  unsigned anyReg() { return below(12) ? Usable[below(7)] : 0; }
  unsigned pairReg() {
    unsigned R = anyReg() & ~1U;
    return R == G4 ? 0 : R;
  }
  int ahead() { return int(1 + below(6)); }
  int addressAhead() { return int(4 * (At + 2 + below(6))); }

  uint32_t permi() {
    for (unsigned K = 0; K < 5; ++K)
      std::swap(Usable[K], Usable[K + below(7 - K)]);
    return below(3) ? permi5({Usable.data(), 2 + below(4)})
                    : permi23({Usable.data(), 4 + below(2)});
  }

  uint32_t arithmetic(Mnemonic M) {
    unsigned Rs1 = anyReg(), Rs2 = anyReg(), Rd = M == WRY ? 0 : anyReg();
    return below(2) ? reg(M, Rs1, Rs2, Rd) : imm(M, Rs1, int(Random()), Rd);
  }

  uint32_t access() {
    Mnemonic M = pick({LD, LD, LDUB, LDSH, LDD, ST, STB, STH, STD, LDSTUB, SWAP,
                       LDF, LDDF, STF, STDF, LDFSR, STFSR, CASA});
    unsigned Rd = M == LDD || M == STD ? pairReg() : anyReg();
    if (M == CASA)
      return reg(M, G7, anyReg(), Rd) | 10 << 5;
    int Offset = int(8 * below(8));
    if (!below(12))
      return imm(M, below(2) ? G7 : G0, Offset + ahead(), Rd);
    return imm(M, G7, Offset, Rd);
  }

  uint32_t transfer() {
    unsigned Cond = below(16);
    bool Annul = below(2);
    int Words = ahead(), Address = addressAhead();
    return pick({branch(Cond, Words, Annul), branch(Cond, Words, Annul),
                 branch(Cond, Words, Annul), fbranch(Cond, Words, Annul),
                 call(Words), imm(JMPL, G6, Address, anyReg())});
  }

  uint32_t system() {
    int Psr = int(0xa0 | below(Windows + 1) % 32 | (below(8) ? 0x1000 : 0));
    return pick({imm(WRPSR, G0, Psr, G0), imm(WRWIM, G0, 1 << below(8), G0),
                 reg(RDPSR, G0, G0, anyReg()), reg(RDY, G0, G0, anyReg()),
                 imm(TICC, G0, 1, below(16)), imm(FLUSH, G6, 0, G0), Unimp,
                 imm(RETT, G0, 0, G0), imm(ST, G6, addressAhead(), G5)});
  }

  uint32_t instruction() {
    unsigned Choice = below(100);
    if (Choice < 33)
      return permi();
    if (Choice < 57)
      return arithmetic(pick({ADD,    XOR,  SUB,    ORN, ADDCC,  SUBCC,   SUBCC,
                              ANDCC,  ADDX, SUBXCC, SLL, SRA,    MULSCC,  UMUL,
                              SMULCC, UDIV, SDIVCC, WRY, TADDCC, TSUBCCTV}));
    if (Choice < 70)
      return access();
    if (Choice < 84)
      return transfer();
    if (Choice < 90)
      return arithmetic(below(2) ? SAVE : RESTORE);
    if (Choice < 95) {
      unsigned Regs = Random();
      return fpop(
          pick({FADDS, FMULD, FDIVS, FSQRTD, FITOD, FDTOI, FCMPS, FCMPD}),
          Regs & 7, Regs >> 3 & 7, Regs >> 6 & 7);
    }
    return system();
  }

  std::mt19937 Random;
  unsigned Windows = 8, At = 0;
  std::vector<uint8_t> Usable = {G1, G2, G3, G4, O0, O1, O2, O3, O4, O5,
                                 SP, O7, L0, L1, L2, L3, L4, L5, L6, L7,
                                 I0, I1, I2, I3, I4, I5, FP, I7};
};

/// Checks that the table's cycles follow each other without a gap.
struct EdgeCounter final : PipelineObserver {
  void tableCycle(const TableCycle &C, const PermutationUnit &) override {
    EXPECT_EQ(C.Cycle, Next);
    Next = C.Cycle + C.Count;
    ++Seen[C.Action];
  }
  uint64_t Next = 0;
  std::map<TableCycle::Kind, uint64_t> Seen;
};

TEST(RandomStreams, AgreeInLockstepUnderInterrupts) {
  EdgeCounter Edges;
  uint64_t Interrupts = 0;
  for (unsigned Seed = 0; Seed < streamCount() && !HasFailure(); ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Generator Gen(Seed);
    SimulatorOptions Options = Gen.options(EngineKind::Lockstep);
    Options.InterruptEvery =
        1 + Gen.below(Options.Timing.IdealMemory ? 50 : 200);
    Guest G(Gen.stream(), Options);
    Edges.Next = 0;
    G->observe(Edges);
    ASSERT_TRUE(G.finishes());
    EXPECT_EQ(G->counts().cycles(), G->engine().cycles());
    EXPECT_EQ(G->counts().Instructions, G->engine().instructions());
    EXPECT_EQ(Edges.Next, G->engine().cycles());
    Interrupts += G.count(Event::Interrupts);
  }
  // The streams must reach what they are meant to test.
  EXPECT_GT(Interrupts, 50 * streamCount());
  EXPECT_GT(Edges.Seen[TableCycle::Revert], 50 * streamCount());
  EXPECT_GT(Edges.Seen[TableCycle::Squash], streamCount() / 2);
}

std::vector<uint32_t> snapshot(Guest &G) {
  const State &S = G.state();
  std::vector<uint32_t> Words = {S.PC, S.NPC, S.psr(), S.Y, S.WIM, S.FSR};
  Words.insert(Words.end(), S.F.begin(), S.F.end());
  for (unsigned W = 0; W < S.Windows; ++W)
    for (unsigned R = 0; R < 32; ++R)
      Words.push_back(G->engine().windowReg(W, R));
  for (uint32_t Offset = 0; Offset < 80; Offset += 4)
    Words.push_back(G.word(DataAddress + Offset));
  return Words;
}

// Lockstep runs neither engine's unobserved code, which is what users get.
TEST(RandomStreams, AgreeUnobservedWhereverTheyPause) {
  for (unsigned Seed = 0; Seed < streamCount(); ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Generator Gen(~Seed);
    SimulatorOptions Options = Gen.options(EngineKind::Pipeline);
    Code Stream = Gen.stream();
    Guest Pipelined(Stream, Options);
    Options.Kind = EngineKind::Fast;
    Guest Fast(Stream, Options);
    Stop Why;
    do {
      unsigned Count = 1 + Gen.below(60);
      Why = Fast->run(Count);
      ASSERT_EQ(Pipelined->run(Count), Why);
      ASSERT_EQ(Pipelined->engine().instructions(),
                Fast->engine().instructions());
      ASSERT_EQ(snapshot(Pipelined), snapshot(Fast));
    } while (Why == Stop::Limit);
    ASSERT_EQ(Why, Stop::Exit);
    EXPECT_EQ(Pipelined->counts().Permi5, Fast->counts().Permi5);
    EXPECT_EQ(Pipelined.count(Event::Traps), Fast.count(Event::Traps));
    EXPECT_EQ(Pipelined->counts().cycles(), Pipelined->engine().cycles());
  }
}

TEST(RandomStreams, TakeTheSameTimeInRandomSlices) {
  for (unsigned Seed = 0; Seed < streamCount() / 2 && !HasFailure(); ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Generator Gen(Seed);
    SimulatorOptions Options =
        Gen.options(Seed % 4 ? EngineKind::Pipeline : EngineKind::Fast);
    Options.InterruptEvery = 50 + Gen.below(300);
    Code Stream = Gen.stream();
    Guest Whole(Stream, Options), Sliced(Stream, Options);
    ASSERT_TRUE(Whole.finishes());
    Engine &Cpu = Sliced->engine();
    Stop Why;
    do {
      // Cut at a cycle, after some instructions, or at a breakpoint.
      uint64_t Cycle = Cpu.cycles() + 1 + Gen.below(40);
      if (Gen.below(2)) {
        Why = Cpu.runUntil(Cycle);
        ASSERT_TRUE(Why != Stop::Limit || Cpu.cycles() >= Cycle);
      } else {
        Cpu.setBreakpoint(Cpu.state().PC + 4 * Gen.below(8), true);
        Why = Cpu.run(1 + Gen.below(20));
        Cpu.clearBreakpoints();
      }
    } while (Why == Stop::Limit || Why == Stop::Breakpoint);
    EXPECT_EQ(Cpu.cycles(), Whole->engine().cycles());
    EXPECT_EQ(Sliced->counts().Events, Whole->counts().Events);
    EXPECT_EQ(snapshot(Sliced), snapshot(Whole));
  }
}

TEST(RandomStreams, TakeTheSameTimeWhenObserved) {
  for (unsigned Seed = 0; Seed < streamCount() / 4; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Generator Gen(Seed);
    SimulatorOptions Options = Gen.options(EngineKind::Pipeline);
    Options.InterruptEvery = 211;
    Code Stream = Gen.stream();
    Guest Plain(Stream, Options);
    Options.Kind = EngineKind::Lockstep;
    Options.Profiling = true;
    Guest Observed(Stream, Options);
    ASSERT_TRUE(Plain.finishes());
    ASSERT_TRUE(Observed.finishes());
    EXPECT_EQ(Plain->counts().Events, Observed->counts().Events);
    uint64_t Cycles = 0;
    for (const Profile::Site &Site : Observed->profile().Sites)
      Cycles += Site.Cycles;
    EXPECT_EQ(Cycles, Plain->engine().cycles());
  }
}

} // namespace
