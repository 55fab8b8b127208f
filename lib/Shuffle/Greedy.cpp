//===- Greedy.cpp - From cycles to permis ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rotating the last k registers of a cycle puts k - 1 values in their places
// and leaves the cycle of the registers before those. With (a b c d e f g):
//
//   permi5 c, d, e, f, g    d to g are done, and c holds the value due in a
//   permi5 a, b, c          the rest; a permi23 could add a swap to it

#include "Shuffle/Greedy.h"

using namespace llvm;
using namespace perm;

static void emitPermi5(ArrayRef<Reg> Cycle, Code &Out) {
  Out.push_back({Opcode::Permi5, RegList(Cycle)});
}

static void emitPermi23(ArrayRef<Reg> Swap, ArrayRef<Reg> Cycle, Code &Out) {
  Out.push_back({Opcode::Permi23, RegList(Swap)});
  Out.back().Regs.append(Cycle.begin(), Cycle.end());
}

void perm::emitGreedy(ArrayRef<ArrayRef<Reg>> Cycles, Code &Out) {
  constexpr InstructionSet Set;
  SmallVector<ArrayRef<Reg>, 16> Twos;
  SmallVector<ArrayRef<Reg>, 16> Threes;
  for (ArrayRef<Reg> Cycle : Cycles) {
    for (; Cycle.size() >= Set.width(); Cycle = Cycle.drop_back(Set.stride()))
      emitPermi5(Cycle.take_back(Set.width()), Out);
    if (Cycle.size() == 4)
      emitPermi5(Cycle, Out);
    else if (Cycle.size() == 3)
      Threes.push_back(Cycle);
    else if (Cycle.size() == 2)
      Twos.push_back(Cycle);
  }

  while (!Threes.empty()) {
    ArrayRef<Reg> Three = Threes.pop_back_val();
    if (!Twos.empty()) {
      emitPermi23(Twos.pop_back_val(), Three, Out);
    } else if (!Threes.empty()) {
      // The swap does half of another 3-cycle, so three take two instructions.
      ArrayRef<Reg> Halved = Threes.pop_back_val();
      emitPermi23(Halved.take_back(2), Three, Out);
      Twos.push_back(Halved.drop_back());
    } else {
      emitPermi5(Three, Out);
    }
  }

  ArrayRef<ArrayRef<Reg>> Swaps = Twos;
  for (; Swaps.size() >= 2; Swaps = Swaps.drop_front(2))
    emitPermi23(Swaps[0], Swaps[1], Out);
  if (!Swaps.empty())
    emitPermi5(Swaps.front(), Out);
}
