//===- Parts.h - The parts of the tuning ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_PARTS_H
#define PERM_SPARC_CODEGEN_LEON3_PARTS_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace perm::sparc {

/// What -leon3-without can leave out, to measure its share of the gain.
enum class Part {
  Order,
  Slide,
  Strides,
  Arguments,
  Selects,
  StateMachines,
  Carry,
  JumpTables,
  Compares,
  Extensions,
  Addresses,
  Window,
  Layout,
  Schedule,
  Invert,
};

bool isWanted(Part P);

/// Whether \p MF is tuned, is optimised, and should get \p P.
bool isWanted(Part P, const llvm::MachineFunction &MF);

} // namespace perm::sparc

#endif
