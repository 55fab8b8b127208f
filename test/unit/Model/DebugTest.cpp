//===- DebugTest.cpp - The GDB stub, the trace and the progress line ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arch/Hex.h"
#include "Debug/GdbStub.h"
#include "Guest.h"
#include "Report/Progress.h"
#include "Trace/Kanata.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace perm::model;
using namespace perm::model::test;
using llvm::StringRef;
using testing::HasSubstr;

namespace {

class Gdb : public testing::TestWithParam<EngineKind> {
protected:
  void start(const Code &Body) {
    G.emplace(Body, optionsFor(GetParam()));
    Stub.emplace(**G, [this] { return ++Polls == 3; }, 1000);
  }
  std::string exchange(StringRef Bytes) {
    std::string Answer;
    Stub->receive(Bytes, [&](StringRef Part) { Answer += Part; });
    return Answer;
  }
  std::string ask(StringRef Packet) {
    uint8_t Sum = std::accumulate(Packet.begin(), Packet.end(), 0);
    std::string Answer = exchange("$" + Packet.str() + "#" + hexDigits(Sum, 2));
    return StringRef(Answer).split('$').second.split('#').first.str();
  }

  std::optional<Guest> G;
  std::optional<GdbStub> Stub;
  unsigned Polls = 0;
};
INSTANTIATE_TEST_SUITE_P(Engines, Gdb,
                         testing::Values(EngineKind::Fast,
                                         EngineKind::Pipeline));

TEST_P(Gdb, StopsBeforeAPermiAndStepsOverIt) {
  start({Nop, permi5({O0, O1}), permi5({O0, O2}), imm(OR, O1, 0, I0)});
  EXPECT_EQ(ask("Z0,40002004,4"), "OK");
  EXPECT_EQ(ask("c"), "S05");
  EXPECT_EQ(ask("p44"), "40002004");
  EXPECT_EQ(ask("p8"), "08080808");
  EXPECT_EQ(ask("m40002000,4"), "01000000");
  EXPECT_EQ(ask("z0,40002004,4"), "OK");
  EXPECT_EQ(ask("s"), "S05");
  EXPECT_EQ(ask("g").substr(64, 24), "09090909080808080a0a0a0a");
  EXPECT_EQ(ask("P9=0000002a"), "OK");
  EXPECT_EQ(ask("c"), "W00");
  EXPECT_EQ((*G)[I0], 42U);
  EXPECT_EQ(Stub->session(), GdbStub::Session::Finished);
}

TEST_P(Gdb, ABreakpointOffThePathDoesNotStop) {
  start({reg(SUBCC, G0, G0, G0), branch(NotEqual, 4, true), Nop,
         branch(Always, 3, true), Nop, Nop});
  for (StringRef Address : {"40002008", "40002010", "40002014"})
    EXPECT_EQ(ask("Z0," + Address.str() + ",4"), "OK");
  EXPECT_EQ(ask("c"), "W00");
}

TEST_P(Gdb, ACallersRegistersAppearInItsSaveArea) {
  start({imm(OR, G7, 0, SP), imm(SAVE, SP, -96, SP), Nop,
         reg(RESTORE, G0, G0, G0)});
  EXPECT_EQ(ask("Z0,40002008,4"), "OK");
  EXPECT_EQ(ask("c"), "S05");
  EXPECT_EQ(ask("m40010002,4"), "10101111");
  EXPECT_EQ(G->word(DataAddress), 0U);
  EXPECT_EQ(ask("M40010004,4:00000007"), "OK");
  EXPECT_EQ(ask("D"), "OK");
  ASSERT_TRUE(G->finishes());
  EXPECT_EQ((*G)[L1], 7U);
}

TEST_P(Gdb, AWatchpointStopsAfterTheAccess) {
  start({imm(ST, G7, 0, O0), imm(LD, G7, 4, O1), imm(STD, G7, 0, O2),
         permi5({O0, O1}), imm(LDUB, G7, 9, O4), imm(LDSTUB, G7, 12, O5),
         imm(ST, G7, 4, O0)});
  for (StringRef Packet : {"Z2,40010006,2", "Z3,40010008,4", "Z4,4001000c,1"})
    EXPECT_EQ(ask(Packet), "OK");
  EXPECT_EQ(ask("c"), "T05watch:40010006;");
  EXPECT_EQ(ask("p44"), "4000200c");
  EXPECT_EQ(ask("p8"), "08080808");
  EXPECT_EQ(ask("m40010004,4"), "0b0b0b0b");
  EXPECT_EQ(ask("c"), "T05rwatch:40010009;");
  EXPECT_EQ(ask("s"), "T05awatch:4001000c;");
  EXPECT_EQ(ask("z2,40010006,2"), "OK");
  EXPECT_EQ(ask("c"), "W00");
}

TEST_P(Gdb, InstructionsInFlightFollowAChangeOfState) {
  start({reg(SUBCC, G0, G0, G0), Nop, Nop, Nop, branch(Equal, 3),
         permi5({O0, O1}), imm(OR, G0, 1, L0), Nop, permi5({O2, O3}),
         imm(OR, G0, 1, L1), Nop});
  EXPECT_EQ(ask("Z0,40002010,4"), "OK");
  EXPECT_EQ(ask("Z0,40002020,4"), "OK");
  EXPECT_EQ(ask("c"), "S05");
  EXPECT_EQ(ask("z0,40002010,4"), "OK");
  EXPECT_EQ(ask("P41=f30010a0"), "OK");
  EXPECT_EQ(ask("c"), "S05");
  EXPECT_EQ(ask("c40002028"), "W00");
  EXPECT_THAT((Code{(*G)[O0], (*G)[O2], (*G)[L0], (*G)[L1]}),
              testing::ElementsAre(initial(O1), initial(O2), 1, initial(L1)));
}

TEST_P(Gdb, InterruptsAnEndlessLoop) {
  start({branch(Always, 0), Nop});
  EXPECT_EQ(ask("c"), "S02");
  Stub->setInstructionLimit(5000);
  EXPECT_EQ(ask("c"), "X09");
  EXPECT_EQ((*G)->engine().instructions(), 5000U);
}

TEST_P(Gdb, RefusesBadPackets) {
  start({});
  EXPECT_EQ(exchange("noise$?#00"), "-");
  EXPECT_EQ(exchange("$" + std::string(10000, 'm')), "-");
  EXPECT_EQ(exchange("$?#"), "");
  EXPECT_EQ(exchange("3f"), "+$S05#b8");
  EXPECT_EQ(exchange("-"), "$S05#b8");
  for (StringRef Packet :
       {"m", "m0,4", "m400fffff", "M40000000,2:00", "M400fffff,2:0000", "p48",
        "P44=40000001", "P41=000000ff", "G00", "Z0,2,4", "Z0,40000002,4", "c3"})
    EXPECT_THAT(ask(Packet), testing::StartsWith("E")) << Packet.str();
  EXPECT_EQ(ask("m400ffffe,ffffffff"), "0000");
  EXPECT_EQ(ask("Z5,40000000,4"), "");
  EXPECT_EQ(ask("Z2,40000000,0"), "E16");
  EXPECT_EQ(ask(""), "");
  EXPECT_TRUE(G->finishes());
}

TEST(Kanata, EachInstructionBeginsAndEndsOnce) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  SimulatorOptions Options = optionsFor(EngineKind::Pipeline);
  Options.Timing.IdealMemory = false;
  Guest G({ta(1), permi5({O0, O1}), reg(SUBCC, G0, G0, G0),
           branch(NotEqual, 4, true), Nop, imm(LDD, G7, 0, O0)},
          Options);
  KanataWriter Writer(OS, {});
  G->observe(Writer);
  ASSERT_TRUE(G.finishes());
  Writer.finish();

  std::map<std::string, std::string> Paths;
  uint64_t Cycles = 0, Retired = 0, Flushed = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    llvm::SmallVector<StringRef, 4> F;
    Line.split(F, '\t');
    if (F[0] == "C") {
      Cycles += std::stoul(F[1].str());
    } else if (F[0] == "I") {
      EXPECT_TRUE(Paths.emplace(F[1], "").second);
    } else if (F[0] == "S" || F[0] == "L" || F[0] == "R") {
      ASSERT_TRUE(Paths.count(F[1].str())) << Line.str();
      std::string &Path = Paths[F[1].str()];
      if (F[0] == "S")
        Path += F[3];
      if (F[0] != "R")
        continue;
      EXPECT_EQ(Path == "FDRaXMXcW", F[3] == "0") << Path;
      ++(F[3] == "0" ? Retired : Flushed);
      Paths.erase(F[1].str());
    }
  }
  EXPECT_TRUE(Paths.empty());
  EXPECT_EQ(Cycles, G->engine().cycles());
  EXPECT_EQ(Retired, G->engine().instructions());
  EXPECT_GT(Flushed, 5U);
  EXPECT_THAT(Text, HasSubstr("(trap 0x81), permis reverted: 1"));
}

TEST(Disassembler, ShowsANegativeOffset) {
  Disassembler Dis;
  EXPECT_EQ(Dis.text(imm(LD, FP, -4, O0), RamBase), "ld [%fp+-4], %o0");
  EXPECT_EQ(Dis.text(imm(ST, FP, 4095, O0), RamBase), "st %o0, [%fp+4095]");
  EXPECT_EQ(Dis.text(imm(JMPL, O1, -8, G0), RamBase), "jmp %o1+-8");
}

TEST(ProgressLine, WaitsAndKeepsOutOfTheGuestsWay) {
  using std::chrono::seconds;
  std::string Screen;
  llvm::raw_string_ostream OS(Screen);
  ProgressLine::Clock::time_point Start;
  ProgressLine Line(OS, Start);
  ProgressLine::Passage Output(Line, OS);
  Line.update(1, 1, Start + seconds(1));
  EXPECT_EQ(Screen, "");
  Line.update(200000000, 400000000, Start + seconds(4));
  Output << "prompt> ";
  Line.update(1, 1, Start + seconds(5));
  Line.clear();
  EXPECT_EQ(Screen, "\r\033[Kperm-sim: 4 s, 200 M instructions, 400 M cycles, "
                    "100 MHz\r\033[Kprompt> ");
}

} // namespace
