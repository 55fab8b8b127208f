//===- Movs.h - Why each mov of a function has stayed -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A stretch is a run of instructions that always execute together, in one
// register window. It ends at a label, a save, a restore or a trap, and after
// the delay slot of a branch or call. Copies may move within their stretch.
//
//   mov %l0, %o0     a duplicate, since the add needs %l0
//   call f
//    mov %l1, %o1    alone: the only copy here that a permutation could do
//   add %l0, %o0, %i0

#ifndef PERM_ANNOTATE_MOVS_H
#define PERM_ANNOTATE_MOVS_H

#include "Annotate/Build.h"
#include "Annotate/Readers.h"

namespace perm::annotate {

enum class MovClass : uint8_t {
  // No permutation can do these.
  DuplicateArgument,
  DuplicateSaved,
  DuplicateOther,
  Reserved,
  // One could.
  AloneArgument,
  AloneResult,
  AloneOther,
  Apart,
  Joinable,
  Unknown,
};
constexpr unsigned MovClassCount = unsigned(MovClass::Unknown) + 1;

inline bool isDuplicate(MovClass C) { return C < MovClass::Reserved; }
inline bool isPermutable(MovClass C) { return C > MovClass::Reserved; }
llvm::StringRef nameOf(MovClass C);
llvm::StringRef descriptionOf(MovClass C);

/// Indices count a function's instructions.
struct Mov {
  MovClass Class = MovClass::Unknown;
  /// Of a duplicate's source, and of any mov's result.
  std::optional<Reader> SourceReader, ResultReader;
  /// If Joinable or Apart, the other copy. If Apart, what lies between them.
  size_t Partner = 0, Obstacle = 0;
};

struct Stretch {
  size_t Begin, End;
};

struct FunctionMovs {
  /// Those that hold a mov or a permi.
  std::vector<Stretch> Stretches;
  std::map<size_t, Mov> Movs;
  /// The permis and permutable movs of one graph could be one instruction, even
  /// if filling delay slots has spread them over several stretches. This maps
  /// each to the one that would remain, which is not a key itself.
  std::map<size_t, size_t> Absorbed;
};

/// The function's record, if it has one, says which movs are duplicates.
/// Everything else comes from its code.
FunctionMovs explainMovs(const Build &B, const Function &F,
                         ReaderSearch &Readers);

} // namespace perm::annotate

#endif
