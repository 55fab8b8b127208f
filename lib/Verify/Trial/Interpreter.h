//===- Interpreter.h - One run of a trial -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_TRIAL_INTERPRETER_H
#define PERM_VERIFY_TRIAL_INTERPRETER_H

#include "Verify/Trial/Inputs.h"
#include "llvm/IR/Function.h"

namespace perm::verify::trial {

/// An instruction that the world can see, with digests of what it sees.
struct Event {
  unsigned Opcode;
  uint64_t Operands, Memory;
};

struct Trace {
  std::vector<Event> Events;
  unsigned Steps = 0;
  /// Whether it has ended at something that the interpreter cannot do.
  bool IsUnsupported = false;
};

struct Rules {
  /// Whether to track poison, and to stop at all that a pass may assume not to
  /// happen. Otherwise values wrap, as they do on the machine.
  bool IsStrict;
  unsigned MaxSteps;
  size_t MaxEvents;
  /// See TrialChecker.
  llvm::StringRef InPlace;
};

/// \p F must be for a target with pointers of 32 bits. It is not changed.
Trace interpret(llvm::Function &F, Inputs &Given, const Rules &How);

} // namespace perm::verify::trial

#endif
