//===- UnitTest.cpp - A testbench for the SystemVerilog unit --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rtl/sim/Unit.h"
#include "Encoding/Permi.h"
#include "llvm/Support/raw_ostream.h"
#include "gmock/gmock.h"
#include <algorithm>
#include <numeric>
#include <random>

using namespace perm;
using namespace perm::encoding;
using namespace perm::model::rtl;

namespace {

constexpr uint32_t SwapO0O1 = 0x1404a529;
constexpr uint32_t CycleO0O1O2 = 0x1404a94a;
constexpr uint8_t O0 = 8, I0 = 24;

/// What the unit must do. It undoes a permi by going back to a copy of the
/// whole table, and so shares no method with the unit.
class Reference {
public:
  explicit Reference(unsigned Windows)
      : Windows(Windows), Table(8 + 16 * Windows) {
    std::iota(Table.begin(), Table.end(), 0);
  }

  unsigned lookUp(unsigned Cwp, unsigned Reg) const {
    return Table[logical(Cwp, Reg)];
  }

  unsigned inFlight() const { return Saved.size(); }

  bool undoes(const Inputs &In) const {
    return !Saved.empty() && (In.Trap || (In.Squash && Saved.back().Age == 0));
  }

  void clock(const Inputs &In) {
    if (In.Hold)
      return;
    if (undoes(In)) {
      Table = Saved.back().Table;
      Saved.pop_back();
    }
    if (In.Trap)
      return;
    for (Copy &C : Saved)
      ++C.Age;
    if (!Saved.empty() && Saved.front().Age == 4)
      Saved.erase(Saved.begin());

    std::optional<Permi> P = decodePermi(In.Insn);
    if (!P || In.Squash || In.Stall || In.Annul)
      return;
    Saved.push_back({0, Table});
    for (unsigned I = 0; I < P->Size; ++I)
      Table[logical(In.RdCwp, P->Regs[P->next(I)])] =
          Saved.back().Table[logical(In.RdCwp, P->Regs[I])];
  }

private:
  struct Copy {
    unsigned Age;
    std::vector<unsigned> Table;
  };

  unsigned logical(unsigned Cwp, unsigned Reg) const {
    return Reg < 8 ? Reg : 8 + (16 * Cwp + Reg - 8) % (16 * Windows);
  }

  unsigned Windows;
  std::vector<unsigned> Table;
  std::vector<Copy> Saved; ///< One for each permi in flight, oldest first.
};

class UnitTest : public testing::TestWithParam<unsigned> {
protected:
  void SetUp() override {
    Dut = llvm::cantFail(Unit::create(GetParam()));
    ASSERT_EQ(toString(Dut->reset()), "");
  }

  void decode(uint32_t Word, uint8_t Cwp = 0) {
    Inputs In;
    In.Insn = Word;
    In.Cwp = In.RdCwp = Cwp;
    Dut->cycle(In);
  }

  unsigned lookUp(uint8_t Cwp, uint8_t Reg) {
    Inputs In;
    In.Hold = true;
    In.Cwp = Cwp;
    In.Rs1 = Reg;
    return Dut->cycle(In).Rs1;
  }

  bool isIdentity() {
    Reference Identity(GetParam());
    for (unsigned Cwp = 0; Cwp < GetParam(); ++Cwp)
      for (unsigned Reg = 0; Reg < 32; ++Reg)
        if (lookUp(Cwp, Reg) != Identity.lookUp(Cwp, Reg))
          return false;
    return true;
  }

  unsigned below(unsigned Limit) { return Random() % Limit; }

  /// Mostly legal permis of every size; also near misses and other words.
  uint32_t randomWord() {
    if (below(8) == 0)
      return Random();
    Permi P;
    do {
      P.Op = below(2) == 0 ? Permi::Permi5 : Permi::Permi23;
      P.Size = 2 + below(4);
      for (uint8_t &Reg : P.Regs)
        Reg = below(32);
    } while (!isLegal(P));
    return encodePermi(P) ^ (below(8) == 0 ? 1U << below(32) : 0);
  }

  Inputs randomInputs() {
    Inputs In;
    In.Insn = randomWord();
    In.Cwp = below(GetParam());
    In.RdCwp = below(GetParam());
    In.Rs1 = below(32);
    In.Rs2 = below(32);
    In.Rd = below(32);
    for (bool *Flag : {&In.Hold, &In.Trap, &In.Squash, &In.Stall, &In.Annul})
      *Flag = below(16) == 0;
    return In;
  }

  std::unique_ptr<Unit> Dut;
  std::mt19937 Random{GetParam()};
};

TEST_P(UnitTest, ResetGivesTheIdentityWhateverTheInputs) {
  EXPECT_TRUE(isIdentity());
  for (unsigned I = 0; I < 500; ++I)
    Dut->cycle(randomInputs());
  ASSERT_FALSE(isIdentity());

  Inputs In = randomInputs();
  In.Reset = true;
  Dut->cycle(In);
  for (unsigned I = 0; I < GetParam(); ++I)
    EXPECT_FALSE(Dut->cycle(randomInputs()).Ready);
  EXPECT_TRUE(Dut->cycle({}).Ready);
  EXPECT_TRUE(isIdentity());
}

TEST_P(UnitTest, APermiShowsInTheNextCycleAndInTheCalleesIns) {
  decode(CycleO0O1O2);
  EXPECT_EQ(lookUp(0, O0), O0 + 2);
  EXPECT_EQ(lookUp(0, O0 + 1), O0);
  EXPECT_EQ(lookUp(0, O0 + 2), O0 + 1);
  EXPECT_EQ(lookUp(GetParam() - 1, I0 + 1), O0);
}

TEST_P(UnitTest, ATrapUndoesEachPatternOfPermisInACycleEach) {
  for (unsigned Pattern = 0; Pattern < 16; ++Pattern) {
    unsigned Permis = 0;
    for (unsigned Stage = 0; Stage < 4; ++Stage) {
      bool IsPermi = (Pattern >> Stage & 1) != 0;
      decode(!IsPermi ? 0 : Stage % 2 == 0 ? SwapO0O1 : CycleO0O1O2, Stage / 3);
      Permis += IsPermi ? 1 : 0;
    }
    Inputs In;
    In.Trap = true;
    In.Insn = SwapO0O1;
    for (unsigned I = 0; I < Permis; ++I)
      EXPECT_TRUE(Dut->cycle(In).Undoing);
    EXPECT_FALSE(Dut->cycle(In).Undoing);
    ASSERT_TRUE(isIdentity()) << "pattern " << Pattern;
  }
}

TEST_P(UnitTest, ATrapLeavesAPermiThatIsPastException) {
  decode(SwapO0O1);
  for (unsigned I = 0; I < 4; ++I)
    decode(0);
  Inputs In;
  In.Trap = true;
  EXPECT_FALSE(Dut->cycle(In).Undoing);
  EXPECT_EQ(lookUp(0, O0), O0 + 1);
}

TEST_P(UnitTest, AgreesWithTheReferenceOnRandomInputs) {
  Reference Model(GetParam());
  std::array<unsigned, 5> TrapsByDepth = {};
  bool InTrap = false;
  for (unsigned Cycle = 0; Cycle < 200000; ++Cycle) {
    Inputs In = randomInputs();
    if (In.Trap && !InTrap)
      ++TrapsByDepth[Model.inFlight()];
    In.Trap |= InTrap;

    Outputs Out = Dut->cycle(In);
    bool Legal = decodePermi(In.Insn).has_value();
    ASSERT_EQ(Out.Permi, Legal) << In.Insn;
    ASSERT_EQ(Out.Illegal, hasPermiShape(In.Insn) && !Legal) << In.Insn;
    ASSERT_EQ(Out.Undoing, Model.undoes(In)) << Cycle;
    ASSERT_EQ(Out.Rs1, Model.lookUp(In.Cwp, In.Rs1)) << Cycle;
    ASSERT_EQ(Out.Rs2, Model.lookUp(In.Cwp, In.Rs2)) << Cycle;
    if (!Out.Undoing) {
      ASSERT_EQ(Out.Rd, Model.lookUp(In.RdCwp, In.Rd)) << Cycle;
      ASSERT_EQ(Out.RdOdd, Model.lookUp(In.RdCwp, In.Rd | 1)) << Cycle;
    }
    InTrap = In.Trap && (In.Hold || Out.Undoing);
    Model.clock(In);
  }
  EXPECT_THAT(TrapsByDepth, testing::Each(testing::Gt(100U)));
}

TEST_P(UnitTest, AWaveformChangesNothingAndStartsAtTheGivenCycle) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Dut->startWaveform(OS, 7);
  decode(SwapO0O1);
  Dut->endWaveform();
  EXPECT_EQ(lookUp(0, O0), O0 + 1);
  EXPECT_THAT(Text, testing::HasSubstr(" rs1_phys "));
  EXPECT_THAT(Text, testing::HasSubstr("b00010100000001001010010100101001 "));
  EXPECT_THAT(Text, testing::HasSubstr("\n#70\n"));
  EXPECT_THAT(Text, testing::Not(testing::HasSubstr("\n#80\n")));
}

INSTANTIATE_TEST_SUITE_P(Windows, UnitTest, testing::Values(PERM_RTL_WINDOWS),
                         testing::PrintToStringParamName());

} // namespace
