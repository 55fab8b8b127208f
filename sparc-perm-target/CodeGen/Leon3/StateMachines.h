//===- StateMachines.h - Jumps from state to state --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   for (;;)                          a: ...
//     switch (state) {                   goto b;
//     case A: ...; state = B;    =>   b: ...
//     case B: ...; state = A;            goto a;
//     }
//
// Where a switch in a loop mostly tests a constant that an earlier round has
// set, this pass copies the blocks in between once for each constant. Each copy
// then jumps straight to its case. That leaves loops with several entries, so
// it runs after LLVM's passes on loops.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_STATEMACHINES_H
#define PERM_SPARC_CODEGEN_LEON3_STATEMACHINES_H

#include "CodeGen/Leon3/IRPass.h"

namespace llvm {
class Value;
} // namespace llvm

namespace perm::sparc {

class StateMachinesPass : public IRPass {
public:
  static char ID;
  StateMachinesPass() : IRPass(ID, Part::StateMachines) {}

protected:
  bool mayChange(const llvm::Function &F) const override;
  bool run(llvm::Function &F) override;
};

/// Whether \p V reaches a switch through phis, and nothing else.
bool isNextState(const llvm::Value &V);

} // namespace perm::sparc

#endif
