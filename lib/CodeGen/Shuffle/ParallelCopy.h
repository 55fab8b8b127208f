//===- ParallelCopy.h - The net effect of shuffle code ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_SHUFFLE_PARALLELCOPY_H
#define PERM_CODEGEN_SHUFFLE_PARALLELCOPY_H

#include "Shuffle/Graph.h"
#include "Support/Assert.h"
#include "Support/RegSet.h"
#include <array>

namespace perm::codegen {

/// For each register that a sequence of copies writes, the register whose old
/// value it ends with. Registers are hardware numbers.
class ParallelCopy {
public:
  /// The source of a register whose new value is undefined.
  static constexpr unsigned Undefined = NumRegs;

  /// Adds a transfer that happens at the same time as the others.
  void assign(unsigned From, unsigned To) {
    PERM_ASSERT(From <= Undefined && To < NumRegs,
                "a transfer must name hardware numbers");
    Written |= regBit(To);
    Sources[To] = From;
  }

  unsigned source(unsigned To) const {
    return To != Undefined && (Written & regBit(To)) ? Sources[To] : To;
  }

  RegSet written() const { return Written; }

  /// Composes with \p Next, which runs afterwards. This is what sees through
  /// temporaries.
  void append(const ParallelCopy &Next) {
    ParallelCopy First = *this;
    forEachReg(Next.Written, [&](unsigned To) {
      assign(First.source(Next.Sources[To]), To);
    });
  }

  /// The graph that leaves the right value in each register of \p LiveAfter. A
  /// source that is live and keeps its value gets a self-loop.
  Graph graph(RegSet LiveAfter) const {
    Graph G;
    RegSet Read = 0;
    RegSet Changed = 0;
    forEachReg(Written & LiveAfter, [&](unsigned To) {
      unsigned From = Sources[To];
      if (From == To)
        return;
      Changed |= regBit(To);
      if (From != Undefined) {
        G.push_back({From, To});
        Read |= regBit(From);
      }
    });
    forEachReg(Read & LiveAfter & ~Changed,
               [&](unsigned Stays) { G.push_back({Stays, Stays}); });
    return G;
  }

private:
  RegSet Written = 0;
  std::array<uint8_t, NumRegs> Sources{};
};

} // namespace perm::codegen

#endif
