//===- Main.cpp - Solves one parallel copy --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Shuffle/Solver.h"
#include <iostream>

static const char *mnemonic(perm::Opcode Op) {
  switch (Op) {
  case perm::Opcode::Permi5:
    return "permi5";
  case perm::Opcode::Permi23:
    return "permi23";
  case perm::Opcode::Mov:
    return "mov";
  case perm::Opcode::Xor:
    return "xor";
  case perm::Opcode::Permute:
    return "permute";
  }
  return "";
}

int main() {
  // r1 and r2 swap, r3 to r5 rotate, and r6 gets a copy of r1.
  perm::Graph Copy = {{1, 2}, {2, 1}, {3, 4}, {4, 5}, {5, 3}, {1, 6}};
  for (const perm::Instruction &I : perm::solve(Copy)) {
    std::cout << mnemonic(I.Op);
    for (perm::Reg R : I.Regs)
      std::cout << " r" << R;
    std::cout << '\n';
  }
}
