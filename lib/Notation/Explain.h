//===- Explain.h - A solution, step by step ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_NOTATION_EXPLAIN_H
#define PERM_NOTATION_EXPLAIN_H

#include "Notation/Text.h"

namespace perm::notation {

/// Prints how \p S, which solveAtWidth() gave for \p G and \p Options, comes
/// about, and what each of its instructions achieves.
void explain(llvm::raw_ostream &OS, const TextGraph &G,
             const SolverOptions &Options, const Solution &S);

} // namespace perm::notation

#endif
