//===- Proof.h - What Z3 proves about shuffle code --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Nothing here calls the solver in lib/Shuffle or assumes its theory.

#ifndef PERM_VERIFY_PROOF_PROOF_H
#define PERM_VERIFY_PROOF_PROOF_H

#include "Shuffle/Code.h"
#include "llvm/ADT/ArrayRef.h"
#include <chrono>
#include <string>

namespace perm::verify {

enum class Verdict { Proved, Refuted, TimedOut };

/// Wall-clock time for Z3's search.
using TimeLimit = std::chrono::milliseconds;

struct CorrectnessProof {
  Verdict Result;
  /// If refuted, an edge that the code gets wrong for some register values.
  Edge Violated{};
};

/// Proves that \p C implements \p G for all 32-bit values of all registers.
CorrectnessProof proveCorrect(llvm::ArrayRef<Edge> G,
                              llvm::ArrayRef<Instruction> C, TimeLimit Limit);

/// The formula of proveShortest() grows with the fourth power of this.
constexpr unsigned MaxProofRegisters = 32;

struct ShortnessProof {
  Verdict Result;
  /// If refuted, code that is shorter.
  Code Shorter;
};

/// Proves that fewer than \p Length movs and permutations of \p Set, in any
/// order, cannot implement \p G. They may use the registers of \p G, of which
/// there are at most MaxProofRegisters.
ShortnessProof proveShortest(llvm::ArrayRef<Edge> G, unsigned Length,
                             TimeLimit Limit, InstructionSet Set = {});

/// The registers that \p G names, in ascending order.
llvm::SmallVector<Reg> registersOf(llvm::ArrayRef<Edge> G);

/// X + max(ceil((a2 + a3) / 2), ceil((a2 + 2 a3) / 3)), with its weights open
/// to change.
struct CostFormula {
  struct Case {
    int PerA2;
    int PerA3;
    int Divisor;
  };
  Case First{1, 1, 2};
  Case Second{1, 2, 3};
};

struct LemmaProof {
  Verdict Result;
  /// Pairs of signatures of the cycles touched that were proved.
  unsigned Cases;
  /// If refuted, the cycle sizes before and after the instruction.
  std::string Counterexample;
};

/// Proves, for permutations of every size and signature, that an instruction
/// that permutes up to \p Width registers lowers \p Cost by at most one. The
/// identity costs nothing, so no code is shorter than the formula says.
LemmaProof proveGreedyLemma(TimeLimit Limit,
                            unsigned Width = InstructionSet::PermiWidth,
                            CostFormula Cost = {});

} // namespace perm::verify

#endif
