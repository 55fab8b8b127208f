//===- Timing.h - What instructions cost on a LEON3 -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The one table of cycles that every part of the tuning decides by. It holds
// for the default core of docs/model.md while both caches hit.
// test/Leon3/timing.test compares it with the model.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_TIMING_H
#define PERM_SPARC_CODEGEN_LEON3_TIMING_H

#include "llvm/CodeGen/Register.h"

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace perm::sparc::timing {

/// The core predicts each branch taken. One that is not taken loses this many
/// cycles, less those between its compare and itself.
constexpr unsigned WrongPrediction = 2;
constexpr unsigned lostIfNotTaken(unsigned CyclesBetween) {
  return CyclesBetween < WrongPrediction ? WrongPrediction - CyclesBetween : 0;
}

/// A jump takes a cycle, and another if its slot stays empty, which is rare.
constexpr double Jump = 1.25;

/// The cycles from the start of \p MI until the next instruction can start.
unsigned issue(const llvm::MachineInstr &MI);

/// The cycles from the start of \p MI until its result can be used.
unsigned latency(const llvm::MachineInstr &MI);

/// The same, for \p User's use of \p Reg in particular.
unsigned latency(const llvm::MachineInstr &MI, const llvm::MachineInstr &User,
                 llvm::Register Reg);

/// The cycles from the start of a store until the next store can start.
unsigned writeBuffer(const llvm::MachineInstr &Store);

} // namespace perm::sparc::timing

#endif
