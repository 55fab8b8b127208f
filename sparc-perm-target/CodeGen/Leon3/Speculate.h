//===- Speculate.h - What may run on the wrong way too ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_SPECULATE_H
#define PERM_SPARC_CODEGEN_LEON3_SPECULATE_H

namespace llvm {
class MachineBasicBlock;
class MachineInstr;
} // namespace llvm

namespace perm::sparc {

/// Whether it does no harm to run \p MI just before \p Entered: it cannot trap,
/// and nothing reads what it writes. Delay slots must be in place.
bool isHarmlessBefore(const llvm::MachineInstr &MI,
                      const llvm::MachineBasicBlock &Entered);

} // namespace perm::sparc

#endif
