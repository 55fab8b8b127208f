//===- TrialChecker.h - Runs IR before and after a pass ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *trial* interprets a function on made-up inputs, and notes what the world
// could see of it: its calls with their arguments, its volatile accesses, its
// result, and at each of those all memory that is not private. A pass is wrong
// if the same trial shows something else afterwards.
//
// This is a test and no proof. It judges only the paths that some trial takes.
// The first run of a trial ends at undefined behaviour, at an instruction that
// the interpreter lacks, or after MaxSteps, and what follows is not compared.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_VERIFY_TRIAL_TRIALCHECKER_H
#define PERM_VERIFY_TRIAL_TRIALCHECKER_H

#include "Verify/Machine/Checker.h"
#include "Verify/Trial/Interpreter.h"

namespace perm::verify {

class TrialChecker final : public Checker {
public:
  /// A call with the attribute \p InPlace makes no copy of its struct
  /// arguments, so that the callee may overwrite the originals.
  TrialChecker(llvm::Function &F, llvm::StringRef InPlace);

  llvm::StringRef subject() const override { return "IR"; }
  llvm::Error check() const override;

private:
  struct Trial {
    trial::Inputs Given;
    trial::Trace Wanted;
  };

  llvm::Function &F;
  llvm::StringRef InPlace;
  std::vector<Trial> Trials;
};

} // namespace perm::verify

#endif
