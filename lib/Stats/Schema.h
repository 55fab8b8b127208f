//===- Schema.h - The records of -mperm-stats -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The compiler writes these and perm-stats reads them. Each type lists its JSON
// fields once, in fields(), and both the writer and the reader walk that list.
// The writer writes every field; the reader does without the optional ones.
// docs/statistics.md gives their meanings.

#ifndef PERM_STATS_SCHEMA_H
#define PERM_STATS_SCHEMA_H

#include "Shuffle/InstructionSet.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace perm::stats {

constexpr int FormatVersion = 1;

/// From 0 to 2^32 - 1 in a file, and wider here to take sums and differences.
using Count = int64_t;

/// The names of an edge's source and destination.
using NamedEdge = std::array<std::string, 2>;

struct SourceLocation {
  std::string File;
  Count Line = 0;
  Count Column = 0;

  template <typename Self, typename Walker>
  static void fields(Self &S, Walker &W) {
    W.required("file", S.File);
    W.required("line", S.Line);
    W.required("column", S.Column);
  }
};

struct SignatureRecord {
  Count X = 0;
  Count A2 = 0;
  Count A3 = 0;

  template <typename Self, typename Walker>
  static void fields(Self &S, Walker &W) {
    W.required("x", S.X);
    W.required("a2", S.A2);
    W.required("a3", S.A3);
  }
};

/// A graph's length in instructions, under each way to implement it.
struct Lengths {
  Count Before = 0;
  Count Control = 0;
  Count Heuristic = 0;
  Count Optimal = 0;
  Count Emitted = 0;

  template <typename Self, typename Walker>
  static void fields(Self &S, Walker &W) {
    W.required("before", S.Before);
    W.required("control", S.Control);
    W.required("heuristic", S.Heuristic);
    W.required("optimal", S.Optimal);
    W.required("emitted", S.Emitted);
  }
};

struct GraphRecord {
  std::optional<SourceLocation> Location;
  Count Block = 0;
  std::string Origin;
  std::vector<NamedEdge> Edges;
  std::vector<NamedEdge> CopySet;
  SignatureRecord Sig;
  double Frequency = 0;
  Lengths Length;
  /// Of each emitted instruction, in bytes from the start of the function.
  std::vector<Count> Offsets;

  /// Not in the file, but from a profile: how often the code ran, if there is
  /// any code, and the executions of its instructions.
  std::optional<int64_t> Runs;
  std::optional<int64_t> Executed;

  template <typename Self, typename Walker>
  static void fields(Self &S, Walker &W) {
    W.optional("location", S.Location);
    W.optional("block", S.Block);
    W.required("origin", S.Origin);
    W.required("edges", S.Edges);
    W.optional("copy_set", S.CopySet);
    W.optional("signature", S.Sig);
    W.required("frequency", S.Frequency);
    W.required("length", S.Length);
    W.required("offsets", S.Offsets);
  }
};

struct FunctionRecord {
  Count Version = FormatVersion;
  std::string File;
  std::string Name;
  std::string Lowering;
  Count Width = InstructionSet::PermiWidth;
  /// What File is relative to. Empty if that is not known.
  std::string Directory;
  std::string Regalloc = "llvm";
  std::string RegallocOutcome = "kept";
  Count Size = 0;
  bool ExactOffsets = true;
  Count NumGraphs = 0;
  Count MovesBefore = 0;
  Count MovesAfter = 0;
  Count Permi5 = 0;
  Count Permi23 = 0;
  Count Xors = 0;
  std::vector<GraphRecord> Graphs;

  /// Not in the file: the sum of GraphRecord::Executed.
  std::optional<int64_t> Executed;

  int64_t shuffleInstructions() const {
    return MovesAfter + Permi5 + Permi23 + Xors;
  }

  template <typename Self, typename Walker>
  static void fields(Self &S, Walker &W) {
    W.required("version", S.Version);
    W.required("file", S.File);
    W.required("function", S.Name);
    W.optional("lowering", S.Lowering);
    W.optional("width", S.Width);
    W.optional("directory", S.Directory);
    W.optional("regalloc", S.Regalloc);
    W.optional("regalloc_outcome", S.RegallocOutcome);
    W.required("size", S.Size);
    W.optional("exact_offsets", S.ExactOffsets);
    W.required("graphs", S.NumGraphs);
    W.required("moves_before", S.MovesBefore);
    W.required("moves_after", S.MovesAfter);
    W.required("permi5", S.Permi5);
    W.required("permi23", S.Permi23);
    W.required("xors", S.Xors);
    W.required("graph_details", S.Graphs);
  }
};

/// Writes \p F as one line of JSON.
void writeRecord(llvm::raw_ostream &OS, const FunctionRecord &F);

} // namespace perm::stats

#endif
