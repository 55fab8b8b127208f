//===- DebugView.cpp - The guest's state as GDB expects it ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Debug/DebugView.h"

using namespace llvm;
using namespace perm::model;

namespace {
enum : unsigned { FirstFp = 32, Y = 64, Psr, Wim, Tbr, Pc, Npc, Fsr };
/// A save area holds a window's locals and ins.
constexpr unsigned SaveAreaSize = 64, FirstSaved = 16;
} // namespace

uint32_t DebugView::reg(unsigned Number) const {
  const State &S = Cpu.state();
  if (Number < FirstFp)
    return Cpu.reg(Number);
  if (Number < Y)
    return S.F[Number - FirstFp];
  const uint32_t Others[] = {S.Y, S.psr(), S.WIM, S.TBR, S.PC, S.NPC, S.FSR, 0};
  return Others[Number - Y];
}

void DebugView::storeWord(uint32_t Address, uint32_t Value) {
  std::array<uint8_t, 4> Bytes;
  support::endian::write32be(Bytes.data(), Value);
  if (Ram.contains(Address))
    Sim.poke(Address, Bytes);
}

void DebugView::loadReg(unsigned R, uint32_t Address) {
  if (Ram.contains(Address))
    Cpu.setReg(R, support::endian::read32be(Sim.peek(Address, 4).data()));
}

bool DebugView::managesWindows() const {
  const State &S = Cpu.state();
  return S.ET && has_single_bit(S.WIM) && !(S.WIM >> S.CWP & 1);
}

void DebugView::flushCallers() {
  State &S = Cpu.state();
  if (!managesWindows())
    return;
  for (unsigned W = S.callerOf(S.CWP); !(S.WIM >> W & 1); W = S.callerOf(W)) {
    uint32_t Area = Cpu.windowReg(W, RegSP) & ~3U;
    for (unsigned K = 0; K < SaveAreaSize / 4; ++K)
      storeWord(Area + 4 * K, Cpu.windowReg(W, FirstSaved + K));
  }
  S.setWim(1U << S.callerOf(S.CWP));
}

/// GDB has set the registers of the frame that it wants, so they move along.
void DebugView::setCurrentWindow(unsigned Window) {
  State &S = Cpu.state();
  if (Window == S.CWP || !managesWindows())
    return Cpu.setWindow(Window);
  flushCallers();
  std::array<uint32_t, 32> Values;
  for (unsigned R = RegO0; R < 32; ++R)
    Values[R] = Cpu.reg(R);
  Cpu.setWindow(Window);
  for (unsigned R = RegO0; R < 32; ++R)
    Cpu.setReg(R, Values[R]);
  S.setWim(1U << S.callerOf(Window));
}

/// After a call, GDB puts back the %wim from before it. The windows that this
/// makes valid again have been used meanwhile, so they are filled from the
/// stack.
void DebugView::setWim(uint32_t Wim) {
  State &S = Cpu.state();
  bool WasManaging = managesWindows();
  flushCallers();
  S.setWim(Wim);
  if (!WasManaging || !managesWindows())
    return;
  unsigned Current = S.CWP;
  for (unsigned W = S.callerOf(Current); !(S.WIM >> W & 1); W = S.callerOf(W)) {
    Cpu.setWindow(W);
    uint32_t Area = Cpu.reg(RegSP) & ~3U;
    for (unsigned K = 0; K < SaveAreaSize / 4; ++K)
      loadReg(FirstSaved + K, Area + 4 * K);
  }
  Cpu.setWindow(Current);
}

bool DebugView::setReg(unsigned Number, uint32_t Value) {
  State &S = Cpu.state();
  if (Number < FirstFp) {
    if ((Number == RegSP || Number == RegFP) && Value != Cpu.reg(Number))
      flushCallers();
    Cpu.setReg(Number, Value);
  } else if (Number < Y) {
    S.F[Number - FirstFp] = Value;
  } else if (Number == Y) {
    S.Y = Value;
  } else if (Number == Psr) {
    if ((Value & 31) >= S.Windows)
      return false;
    setCurrentWindow(Value & 31);
    S.setPsrFields(Value);
  } else if (Number == Wim) {
    if (Value != S.WIM)
      setWim(Value);
  } else if (Number == Tbr) {
    S.TBR = Value & ~15U;
  } else if (Number == Pc || Number == Npc) {
    if (Value % 4)
      return false;
    (Number == Pc ? S.PC : S.NPC) = Value;
  } else if (Number == Fsr) {
    S.FSR = Value;
  }
  return true;
}

void DebugView::forEachOverlaid(
    uint32_t Address, uint32_t Length,
    function_ref<void(uint32_t, unsigned, unsigned, unsigned)> Visit) const {
  const State &S = Cpu.state();
  // In a trap handler the current window may be the invalid one, and its stack
  // pointer stale.
  unsigned W = S.ET ? S.CWP : S.callerOf(S.CWP);
  for (unsigned Seen = 1; Seen < S.Windows && !(S.WIM >> W & 1); ++Seen) {
    uint32_t Area = Cpu.windowReg(W, RegSP);
    for (unsigned Byte = 0; Byte < SaveAreaSize; ++Byte)
      if (uint32_t Offset = Area + Byte - Address; Offset < Length)
        Visit(Offset, W, FirstSaved + Byte / 4, 8 * (3 - Byte % 4));
    W = S.callerOf(W);
  }
}

std::vector<uint8_t> DebugView::read(uint32_t Address, uint32_t Length) const {
  if (!Ram.contains(Address))
    return {};
  Length = std::min(Length, RamBase + Ram.size() - Address);
  std::vector<uint8_t> Data = Sim.peek(Address, Length);
  forEachOverlaid(Address, Length,
                  [&](uint32_t Offset, unsigned W, unsigned R, unsigned Shift) {
                    Data[Offset] = Cpu.windowReg(W, R) >> Shift;
                  });
  return Data;
}

bool DebugView::write(uint32_t Address, ArrayRef<uint8_t> Data) {
  if (!Ram.contains(Address, Data.size()))
    return false;
  Sim.poke(Address, Data);
  forEachOverlaid(Address, Data.size(),
                  [&](uint32_t Offset, unsigned W, unsigned R, unsigned Shift) {
                    unsigned Current = Cpu.state().CWP;
                    Cpu.setWindow(W);
                    Cpu.setReg(R, (Cpu.reg(R) & ~(0xffU << Shift)) |
                                      uint32_t(Data[Offset]) << Shift);
                    Cpu.setWindow(Current);
                  });
  return true;
}
