//===- Report.h - One graph's code and verdicts -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TOOLS_PERM_SHUFFLE_REPORT_H
#define PERM_TOOLS_PERM_SHUFFLE_REPORT_H

#include "Notation/Text.h"
#include "Verify/Proof/Proof.h"
#include <optional>

namespace perm::tool {

struct Proofs {
  verify::CorrectnessProof Correct;
  verify::ShortnessProof Shortest;
};

struct Report {
  const notation::TextGraph &G;
  const SolverOptions &Options;
  Solution Solved;
  std::optional<Proofs> Proven;

  void printCode(llvm::raw_ostream &OS) const;
  void printVerdicts(llvm::raw_ostream &OS) const;
  void printJSON(llvm::raw_ostream &OS) const;
};

llvm::StringRef verdictName(verify::Verdict V);

} // namespace perm::tool

#endif
