//===- Region.h - Straight code that may be reordered -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_REGION_H
#define PERM_SPARC_CODEGEN_LEON3_REGION_H

#include "llvm/CodeGen/MachineInstr.h"
#include <bitset>

namespace perm::sparc {

/// Instructions without side effects, their dependences, and the cycles that
/// they take in a given order.
class Region {
public:
  /// Each instruction has a bit in a word.
  static constexpr unsigned MaxSize = 64;
  /// Positions in the original order.
  using Order = llvm::SmallVector<unsigned, 16>;

  /// The cycles of an order.
  struct Run {
    /// Until the exit starts, and whatever the slot adds to that.
    unsigned Cycles = 0;
    /// Those that are lost if the exit is a branch that is not taken.
    unsigned IfNotTaken = 0;
  };

  /// \p Exit follows \p Instrs and stays in its place. It may be null.
  Region(llvm::ArrayRef<llvm::MachineInstr *> Instrs,
         const llvm::MachineInstr *Exit);

  /// Whether instruction \p I can run in the exit's delay slot.
  bool fitsSlot(unsigned I) const;

  /// An order of all but \p Slot: the original one, or one with few stalls.
  Order original(std::optional<unsigned> Slot) const;
  Order schedule(std::optional<unsigned> Slot) const;

  Run simulate(const Order &Body, std::optional<unsigned> Slot) const;

private:
  using Units = std::bitset<256>;

  struct Node {
    const llvm::MachineInstr *MI;
    Units Reads, Writes;
    /// The nodes that must come earlier, and those whose results this one uses,
    /// with their latencies.
    uint64_t After = 0;
    llvm::SmallVector<std::pair<unsigned, unsigned>, 2> Inputs;
    bool IsLast = true; ///< No node must come later.
    unsigned Height = 0;
  };

  /// The state of the core, part of the way through an order.
  struct Clock {
    unsigned Now = 0;
    unsigned BufferFree = 0;
    std::array<unsigned, MaxSize> Started;
  };

  static Node describe(const llvm::MachineInstr &MI);
  void findInputs(Node &User, unsigned End) const;
  void computeHeights();
  static unsigned earliest(const Node &N, const Clock &C);
  void start(unsigned I, Clock &C) const;

  llvm::SmallVector<Node, 16> Nodes;
  std::optional<Node> Exit;
  /// The node whose flags the exit tests.
  std::optional<unsigned> Compare;
};

} // namespace perm::sparc

#endif
