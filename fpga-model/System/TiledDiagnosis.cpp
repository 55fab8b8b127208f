//===- TiledDiagnosis.cpp - Why a tiled machine has stopped ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/SourceLines.h"
#include "System/TiledMachine.h"

using namespace llvm;
using namespace perm::model;

static constexpr unsigned MaxCallers = 8, MaxListed = 16, MaxWaiting = 1 << 16;

static std::string nameOf(Site At) {
  return "tile " + std::to_string(At.Tile) + " core " + std::to_string(At.Core);
}

std::string TiledMachine::coreName(unsigned Core) const {
  return nameOf(Cores[Core].Link->site(0));
}

std::string TiledMachine::describePlace(uint32_t PC) const {
  std::string Line = sourceLineAt(*Image, PC);
  return Loaded.describe(PC) + (Line.empty() ? "" : " (" + Line + ")");
}

std::string TiledMachine::describeSite(Site At) const {
  return nameOf(At) +
         (At.PC ? " at pc " + describePlace(At.PC) : " through the host");
}

/// A flushed frame holds its caller's stack pointer and the call's address.
std::string TiledMachine::describeCallers(unsigned TileIndex, uint32_t Stack) {
  constexpr unsigned SavedFp = 56, SavedCall = 60, SaveArea = 64;
  std::string Text;
  for (unsigned Depth = 0; Depth < MaxCallers; ++Depth) {
    ArrayRef<uint8_t> Frame = Tiles[TileIndex]->Cache.peek(Stack);
    if (Frame.size() < SaveArea)
      break;
    uint32_t Call = support::endian::read32be(&Frame[SavedCall]);
    if (!Loaded.functionAt(Call))
      break;
    Text += "\n    called from " + describePlace(Call);
    Stack = support::endian::read32be(&Frame[SavedFp]);
  }
  return Text;
}

/// The first cause stays.
void TiledMachine::end(Stop Why, std::string Text) {
  if (Outcome)
    return;
  Outcome = Why;
  EndingCore = Current;
  Diagnosis = std::move(Text);
  engine().pause();
}

void TiledMachine::endByCore(Stop Why) {
  if (Outcome || Why == Stop::Exit)
    return end(Why, "");
  if (Why == Stop::Mismatch)
    return end(Why, "on " + coreName(Current) + ", " + engine().mismatch());
  EndedByTrap = true;
  const Fault &F = engine().fault();
  end(Why, "guest fault on " + coreName(Current) + ": " +
               describeFault(F, describePlace(F.PC)));
}

Trap TiledMachine::rewindToFault() {
  return EndedByTrap ? Simulator::rewindToFault() : Trap::None;
}

void TiledMachine::fail(Site At, const Twine &Why, uint32_t Stack) {
  end(Stop::Fault, "guest fault on " + nameOf(At) + ": " + Why.str() +
                       ", at pc " + describePlace(At.PC) +
                       describeCallers(At.Tile, Stack));
}

void TiledMachine::noteWaiting(Site At, uint32_t Stack, bool Waits) {
  if (!Waits)
    Waiting.erase({At.Tile, Stack});
  else if (Waiting.size() < MaxWaiting)
    Waiting[{At.Tile, Stack}] = At;
}

/// Names the threads that wait or, if the guest has told of none, the cores.
void TiledMachine::endInDeadlock() {
  std::string Text = "deadlock: all cores sleep, and nothing can wake one";
  size_t Count = 0;
  for (const auto &[Key, At] : Waiting)
    if (++Count <= MaxListed)
      Text += "\n  a thread waits on " + nameOf(At) +
              describeCallers(At.Tile, Key.second);
  for (const TileCore &C : Cores)
    if (Waiting.empty() && C.Link->hasStarted() && ++Count <= MaxListed)
      Text += "\n  " + describeSite(C.Link->site(C.Cpu->sleepsAt()));
  if (Count > MaxListed)
    Text += "\n  and " + std::to_string(Count - MaxListed) + " more";
  end(Stop::Fault, std::move(Text));
}
