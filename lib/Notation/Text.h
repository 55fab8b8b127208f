//===- Text.h - Graphs and code as text -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One graph a line: "r1->r2 r2->r1" or "%o0->%o1->%o2  # a comment".

#ifndef PERM_NOTATION_TEXT_H
#define PERM_NOTATION_TEXT_H

#include "Shuffle/Width.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace perm::notation {

/// The most edges that a line may hold.
constexpr unsigned MaxTextEdges = 10000;

/// How registers are written.
enum class Naming {
  Numbers, ///< r8
  Sparc,   ///< %o0. Registers above 31 keep their numbers.
};

struct TextGraph {
  Graph Edges;
  /// Sparc if the line used any such name.
  Naming Names = Naming::Numbers;
  unsigned Line = 0;
};

/// Reads rN, or a SPARC name with or without its '%', in either letter case.
llvm::Expected<Reg> parseRegister(llvm::StringRef Name);

/// Reads line \p Number of a file. A blank line or a comment has no edges. An
/// error starts with "FileName:line:column: ".
llvm::Expected<TextGraph> parseGraph(llvm::StringRef Line,
                                     llvm::StringRef FileName, unsigned Number);

/// Reads each line of \p Text that has edges.
llvm::Expected<std::vector<TextGraph>> parseGraphs(llvm::StringRef Text,
                                                   llvm::StringRef FileName);

std::string formatRegister(Reg R, Naming Names);
std::string formatGraph(llvm::ArrayRef<Edge> G, Naming Names);
llvm::StringRef mnemonic(Opcode Op);
/// With Naming::Sparc, any but a permute is a line of assembly.
std::string formatInstruction(const Instruction &I, Naming Names);
/// "3 instructions", and a mark if \p How asked for the shortest code in vain.
std::string formatLength(const Solution &S, Lowering How);
/// "1 mov", "2 movs".
std::string formatCount(size_t Count, llvm::StringRef Noun);

} // namespace perm::notation

#endif
