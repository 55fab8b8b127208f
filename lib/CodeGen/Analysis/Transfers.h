//===- Transfers.h - Where shuffle code takes values ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_ANALYSIS_TRANSFERS_H
#define PERM_CODEGEN_ANALYSIS_TRANSFERS_H

#include "Shuffle/Code.h"
#include "Support/Assert.h"
#include "llvm/ADT/ArrayRef.h"

namespace perm::codegen {

/// Calls Visit(From, To) for each value that a permi or a mov transfers. The
/// transfers happen at once.
template <typename Visitor>
void forEachTransfer(const Instruction &I, Visitor Visit) {
  PERM_ASSERT(I.Op != Opcode::Xor, "an xor transfers no value");
  auto Cycle = [&](llvm::ArrayRef<Reg> Regs) {
    for (size_t N = 1; N != Regs.size(); ++N)
      Visit(Regs[N - 1], Regs[N]);
    Visit(Regs.back(), Regs.front());
  };
  llvm::ArrayRef<Reg> Regs = I.Regs;
  if (I.Op == Opcode::Permi5) {
    Cycle(Regs);
  } else if (I.Op == Opcode::Permi23) {
    Cycle(Regs.take_front(2));
    Cycle(Regs.drop_front(2));
  } else {
    Visit(Regs[0], Regs[1]);
  }
}

} // namespace perm::codegen

#endif
