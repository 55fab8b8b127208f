//===- Addresses.h - Offsets and sums that cost nothing ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   sethi %hi(s), %o0            sethi %hi(s+4), %o0
//   or %o0, %lo(s), %o0    =>    ld [%o0+%lo(s+4)], %o0
//   ld [%o0+4], %o0
//
// An offset becomes part of its symbol, and the sum of two registers becomes
// part of the accesses that use it. This waits until LLVM has shared and
// hoisted addresses across blocks, since only then are all uses of each one
// known.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_ADDRESSES_H
#define PERM_SPARC_CODEGEN_LEON3_ADDRESSES_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace perm::sparc {

class AddressesPass : public llvm::MachineFunctionPass {
public:
  static char ID;
  AddressesPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
  bool runOnMachineFunction(llvm::MachineFunction &MF) override;
};

} // namespace perm::sparc

#endif
