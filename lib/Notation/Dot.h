//===- Dot.h - Graphs for Graphviz ------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_NOTATION_DOT_H
#define PERM_NOTATION_DOT_H

#include "Notation/Text.h"

namespace perm::notation {

/// Graphviz takes minutes to lay out more, and nobody could read the result.
constexpr size_t MaxDrawnEdges = 1000;

/// Prints one DOT digraph with a box for each graph. The copy set is blue and
/// dashed. The lowering is Optimal or Heuristic.
class DotPrinter {
public:
  DotPrinter(llvm::raw_ostream &OS, const SolverOptions &Options);

  void add(const TextGraph &G);
  void finish();

private:
  void printWaiting();

  llvm::raw_ostream &OS;
  SolverOptions Options;
  /// Graphviz stacks the boxes from the bottom up. So as many graphs as it can
  /// draw wait here, to be printed in reverse.
  std::vector<TextGraph> Waiting;
  size_t WaitingEdges = 0;
};

} // namespace perm::notation

#endif
