//===- Webs.h - The classic coalescing problem ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_COALESCE_WEBS_H
#define PERM_COALESCE_WEBS_H

#include "Coalesce/Problem.h"

namespace perm::coalesce {

/// An interference graph with affinities. Its vertices, the webs, are a value's
/// nodes for as long as a given colouring leaves the value in one register.
/// Phis and constrained operands are webs of their own.
struct WebGraph {
  struct Web {
    RegSet Allowed = ~RegSet(0);
    unsigned Partner = NoNode;
    std::vector<unsigned> Neighbours; ///< Those that interfere.
    std::vector<unsigned> Affinities;
  };

  /// A copy that is saved if A and B get one colour.
  struct Affinity {
    unsigned A, B;
    Weight Frequency;
  };

  WebGraph(const Problem &P, const Coloring &NodeColors);

  /// The frequency of the copies that remain under \p WebColors.
  Weight copies(const Coloring &WebColors) const;

  /// The nodes' colouring that Colors stands for.
  Coloring expand() const;

  std::vector<Web> Webs;
  /// Those that some colouring might save, the most frequent first.
  std::vector<Affinity> Affinities;
  Coloring Colors; ///< Of the webs.
  std::vector<unsigned> WebOf;
};

} // namespace perm::coalesce

#endif
