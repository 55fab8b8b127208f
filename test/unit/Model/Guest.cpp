//===- Guest.cpp - Small guest programs for the model's tests -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guest.h"
#include "Encoding/Permi.h"

using namespace llvm;
using namespace perm::encoding;

namespace perm::model::test {

/// The trap with which a body ends.
static constexpr int EndTrap = 0x7f;

Code operator+(Code A, const Code &B) {
  A.insert(A.end(), B.begin(), B.end());
  return A;
}

static uint32_t permi(Permi::Kind Kind, ArrayRef<uint8_t> Regs) {
  Permi P{Kind, uint8_t(Regs.size())};
  copy(Regs, P.Regs.begin());
  return encodePermi(P);
}
uint32_t permi5(ArrayRef<uint8_t> Regs) { return permi(Permi::Permi5, Regs); }
uint32_t permi23(ArrayRef<uint8_t> Regs) { return permi(Permi::Permi23, Regs); }

Code set(uint32_t Value, unsigned Rd) {
  return {Rd << 25 | Nop | Value >> 10, imm(OR, Rd, int(Value & 0x3ff), Rd)};
}

std::string elfOf(const Code &Words, uint32_t Entry) {
  const uint32_t Size = 4 * Words.size();
  const Code Header = {0x7f454c46, 0x01020100, 0,  0, 0x00020002,
                       1,          Entry,      52, 0, 0,
                       0x00340020, 0x00010028, 0};
  const Code Segment = {1, 84, RamBase, RamBase, Size, Size, 7, 4};
  std::string Image;
  for (uint32_t Word : Header + Segment + Words)
    for (int Shift : {24, 16, 8, 0})
      Image += char(Word >> Shift);
  return Image;
}

SimulatorOptions optionsFor(EngineKind Kind) {
  SimulatorOptions Options;
  Options.Kind = Kind;
  Options.RamMiB = 1;
  Options.Timing.IdealMemory = true;
  return Options;
}

Guest::Guest(const Code &Body, const SimulatorOptions &Options,
             const Code &Handler) {
  constexpr int Retry = 1024, Skip = 1152, Halt = 1280, Start = 1536;
  Code Words((BodyAddress - RamBase) / 4, Nop);
  auto Place = [&](int At, const Code &C) { copy(C, Words.begin() + At); };
  for (int T = 0; T < 256; ++T) {
    bool Retries = isInterrupt(Trap(T)) || Trap(T) == Trap::WindowOverflow ||
                   Trap(T) == Trap::WindowUnderflow;
    int Target = Retries ? Retry : Skip;
    Place(4 * T,
          {branch(Always, (T == 0x80 + EndTrap ? Halt : Target) - 4 * T)});
  }
  Code Common = Handler + Code{reg(WRWIM, G0, G0, G0)};
  Place(Retry, Common + Code{imm(JMPL, L1, 0, G0), imm(RETT, L2, 0, G0)});
  Place(Skip, Common + Code{imm(JMPL, L2, 0, G0), imm(RETT, L2, 4, G0)});
  Place(Halt, {ta(0)});

  Code Setup = set(RamBase, G1) + Code{reg(WRTBR, G1, G0, G0)};
  for (unsigned R = 1; R < 32; ++R)
    Setup = Setup + set(initial(R), R);
  Setup = Setup + set(BodyAddress, G6) + set(SupervisorPsr, G7) +
          Code{reg(WRPSR, G7, G0, G0)} + set(DataAddress, G7);
  Place(Start, Setup + Code{imm(JMPL, G6, 0, G0)});

  // Skipping a trap in a delay slot, or annulling, may pass over one "ta".
  std::string Image =
      elfOf(Words + Body + Code(4, ta(EndTrap)), RamBase + 4 * Start);
  Sim = cantFail(Simulator::create({Image, "guest"}, Options));
}

testing::AssertionResult Guest::finishes() {
  Stop Why = Sim->run(1000000);
  if (Why == Stop::Exit)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << (Why == Stop::Limit ? "it does not end" : Sim->diagnosis());
}

uint32_t Guest::operator[](unsigned R) {
  return Sim->engine().windowReg(state().callerOf(state().CWP), R);
}

uint32_t Guest::word(uint32_t Address) {
  uint32_t Value = 0;
  EXPECT_TRUE(Sim->memory().load(Address, Value));
  return Value;
}

void Guest::TrapLog::trapped(Trap T, uint32_t) {
  if (T != softwareTrap(EndTrap) && T != Trap::Software)
    Traps.push_back(T);
}

} // namespace perm::model::test
