//===- Problem.h - Register assignment, without machine code ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function is cut into segments: short runs of instructions within which no
// value changes its register. A node is one value's stay in one segment. Where
// a segment follows another there is a shuffle, a parallel copy that brings
// each incoming node from its source:
//
//     segment 0      a:%i0   b:%o0          b = call f
//     shuffle          |      |   `.
//     segment 1      a:%i0   b:%l0  b:%o0   call g(b)
//
// Two nodes may share a register unless they overlap in one segment and hold
// different values. So validity is local to a segment, and cost to a shuffle.
// LLVM's own assignment is always one valid colouring, which is why no
// coalescer can fail or has to spill.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_COALESCE_PROBLEM_H
#define PERM_COALESCE_PROBLEM_H

#include "Shuffle/Method.h"
#include "Support/RegSet.h"
#include "llvm/ADT/Sequence.h"
#include <vector>

namespace perm::coalesce {

/// A register's hardware number.
using Color = uint8_t;

using NodeId = unsigned;
constexpr NodeId NoNode = ~0U;

/// A colour for each node.
using Coloring = std::vector<Color>;

/// Frequencies and costs are integers, so that results are reproducible.
using Weight = int64_t;
/// The frequency of a function's entry.
constexpr Weight EntryFrequency = 1024;
/// The cost of one instruction at frequency 1.
constexpr Weight OneInstruction = 32;

struct Node {
  /// The End of a node that a later shuffle may read.
  static constexpr uint8_t LiveOut = 255;

  unsigned Segment = 0;
  /// The SSA value, named by the node that defines it.
  NodeId Value = NoNode;
  /// The other half, if an instruction takes the two as a pair.
  NodeId Partner = NoNode;
  RegSet Allowed = 0;
  /// The node lives in [Start, End). The segment's instruction I reads just
  /// before 2 I + 1, and writes then.
  uint8_t Start = 0;
  uint8_t End = 1;
  /// Whether another node of the segment holds the same value.
  bool HasTwin = false;

  bool isFixed() const { return llvm::has_single_bit(Allowed); }
  bool isConstrained() const { return isFixed() || Partner != NoNode; }
  /// \p Other is of the same segment.
  bool interferes(const Node &Other) const {
    return Start < Other.End && Other.Start < End && Value != Other.Value;
  }
};

/// Only a segment's first instruction constrains registers.
struct Segment {
  NodeId First = 0;
  NodeId FirstDef = 0;
  NodeId End = 0;
  /// What the first instruction destroys.
  RegSet Clobbers = 0;
  llvm::SmallVector<unsigned, 2> In, Out; ///< Shuffles.

  auto nodes() const { return llvm::seq(First, End); }
  auto incoming() const { return llvm::seq(First, FirstDef); }
};

struct Shuffle {
  unsigned From = 0; ///< A segment.
  unsigned To = 0;
  unsigned FirstSource = 0; ///< In Problem::Sources.
  Weight Frequency = 0;
  /// Added to the cost if there is any code: negative where it fills a delay
  /// slot, positive where it needs a block of its own.
  Weight Overhead = 0;
};

/// The parallel copy that a shuffle is under some colouring.
struct Transfer {
  /// Its registers are colours. Values that only stay are left out.
  Graph G;
  unsigned Moves = 0; ///< The edges that are no self-loops.
  /// The registers that hold nothing of use before or after it.
  RegSet Unused = 0;
};

struct Problem {
  /// Segments are in reverse post-order, so definitions precede their uses.
  std::vector<Segment> Segments;
  std::vector<Node> Nodes;
  std::vector<Shuffle> Shuffles;
  /// For each shuffle, the source of each incoming node of its target.
  std::vector<NodeId> Sources;
  /// The registers that may be assigned.
  RegSet Writable = 0;
  /// LLVM's assignment.
  Coloring Original;

  const Segment &segmentOf(NodeId N) const {
    return Segments[Nodes[N].Segment];
  }

  /// Where \p S takes \p N from, or NoNode if its value is undefined there.
  NodeId source(const Shuffle &S, NodeId N) const {
    return Sources[S.FirstSource + N - Segments[S.To].First];
  }

  /// Calls Visit(source, destination) for each value that \p S carries.
  template <typename Fn>
  void forEachTransfer(const Shuffle &S, Fn Visit) const {
    const NodeId *Source = Sources.data() + S.FirstSource;
    for (NodeId N : Segments[S.To].incoming()) {
      if (*Source != NoNode)
        Visit(*Source, N);
      ++Source;
    }
  }

  /// Sets each node's Value and HasTwin. A node whose sources hold one value
  /// holds it too, and any other is a definition or a phi.
  void numberValues();

  Transfer transfer(const Shuffle &S, const Coloring &Colors) const;

  /// Frequency times the length of the shuffle code.
  Weight cost(const Shuffle &S, const Coloring &Colors, Method How) const;
  Weight cost(const Coloring &Colors, Method How) const;

  /// Whether each node has a colour that it is allowed, each pair is aligned,
  /// and no two nodes that interfere have the same colour.
  bool isValid(const Coloring &Colors) const;
};

} // namespace perm::coalesce

#endif
