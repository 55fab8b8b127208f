//===- PermutationUnit.h - The table and its history ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A register's value never moves. Decode finds it in two steps:
//
//   register (0-31) --window pointer--> logical --table--> physical
//
// A permi permutes table entries as it leaves Decode, four stages before the
// pipeline knows that it will complete. The history therefore keeps the permis
// of the last four steps, so that a trap can take them back.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CORE_PIPELINE_PERMUTATIONUNIT_H
#define PERM_CORE_PIPELINE_PERMUTATIONUNIT_H

#include "Arch/Semantics/Arithmetic.h"
#include <cstring>
#include <numeric>

namespace perm::model {

using PhysReg = uint16_t;

class PermutationUnit {
public:
  static constexpr unsigned HistoryDepth = 4;
  /// Where DiscardReg leads. No register is ever found there.
  static constexpr PhysReg Nowhere = MaxLogicalRegs;

  /// The logical number of each register in one window, and of DiscardReg.
  using WindowMap = std::array<uint16_t, 33>;

  explicit PermutationUnit(unsigned Windows) : Windows(Windows) {
    std::iota(Table.begin(), Table.end(), 0);
    for (unsigned W = 0; W < Windows; ++W) {
      for (unsigned R = 0; R < 32; ++R)
        Maps[W][R] = logicalReg(Windows, W, R);
      Maps[W][DiscardReg] = Nowhere;
    }
  }

  unsigned size() const { return logicalRegCount(Windows); }
  PhysReg entry(unsigned Logical) const { return Table[Logical]; }
  const WindowMap &map(unsigned Window) const { return Maps[Window]; }
  PhysReg lookUp(const WindowMap &Map, unsigned R) const {
    return Table[Map[R]];
  }
  PhysReg lookUp(unsigned Window, unsigned R) const {
    return lookUp(Maps[Window], R);
  }

  /// The answers of lookUp for all of \p Window, in \p Regs[0] to \p Regs[31].
  void lookUpWindow(unsigned Window, PhysReg *Regs) const {
    // The globals, the outs with the locals, and the ins are each contiguous.
    std::memcpy(&Regs[0], Table.data(), 8 * sizeof(PhysReg));
    std::memcpy(&Regs[8], &Table[Maps[Window][8]], 16 * sizeof(PhysReg));
    std::memcpy(&Regs[24], &Table[Maps[Window][24]], 8 * sizeof(PhysReg));
  }

  /// The entry as it was before the permis that left Decode in \p Step or
  /// later.
  PhysReg entryBefore(unsigned Logical, uint64_t Step) const {
    for (uint64_t S = Step; S <= LatestCommit; ++S)
      if (holds(S))
        Logical = History[S % HistoryDepth].destinationOf(Logical);
    return Table[Logical];
  }

  /// Applies the permi \p I, which leaves Decode in \p Step.
  void commit(const WindowMap &Map, Instruction I, uint64_t Step) {
    LatestCommit = Step;
    Record &R = History[Step % HistoryDepth];
    auto Regs = I.permiRegs();
    R = {Step,
         {Map[Regs[0]], Map[Regs[1]], Map[Regs[2]], Map[Regs[3]], Map[Regs[4]]},
         I.Opcode == Op::Permi23};
    const auto &L = R.Logical;
    permute(R.IsPermi23, Table[L[0]], Table[L[1]], Table[L[2]], Table[L[3]],
            Table[L[4]]);
  }

  /// Whether the history has a permi that left Decode in \p Step.
  bool holds(uint64_t Step) const {
    return History[Step % HistoryDepth].Step == Step;
  }

  /// Undoes the permi of \p Step, which must be the youngest in the history.
  void revert(uint64_t Step) {
    Record &R = History[Step % HistoryDepth];
    const auto &L = R.Logical;
    // A cycle's inverse is the same cycle backwards.
    if (R.IsPermi23)
      permute(true, Table[L[0]], Table[L[1]], Table[L[4]], Table[L[3]],
              Table[L[2]]);
    else
      permute(false, Table[L[4]], Table[L[3]], Table[L[2]], Table[L[1]],
              Table[L[0]]);
    R = {};
  }

  void clearHistory() { History = {}; }

private:
  static constexpr std::array<uint8_t, 5> NextInPermi23 = {1, 0, 3, 4, 2};

  struct Record {
    uint64_t Step = UINT64_MAX;
    std::array<uint16_t, 5> Logical = {};
    bool IsPermi23 = false;

    /// Where the permi has moved the entry of \p From.
    unsigned destinationOf(unsigned From) const {
      // Padding repeats the last field, so the last match is the one to follow.
      for (unsigned K = Logical.size(); K-- > 0;)
        if (Logical[K] == From)
          return Logical[IsPermi23 ? NextInPermi23[K] : (K + 1) % 5];
      return From;
    }
  };

  unsigned Windows;
  uint64_t LatestCommit = 0;
  std::array<PhysReg, MaxLogicalRegs + 1> Table = {};
  std::array<Record, HistoryDepth> History;
  std::array<WindowMap, MaxWindows> Maps = {};
};

} // namespace perm::model

#endif
