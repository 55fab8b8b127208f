//===- TableText.cpp - The permutation table as text ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Trace/TableText.h"
#include "Core/Retirement.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace perm;
using namespace perm::model;

std::string model::logicalName(unsigned Logical, const State &Cpu,
                               unsigned Window) {
  for (unsigned R = 0; R < 32; ++R)
    if (logicalReg(Cpu.Windows, Window, R) == Logical)
      return regName(R);
  return "w" + std::to_string((Logical - 8) / 16) + "." +
         regName(8 + (Logical - 8) % 16);
}

void model::printTable(raw_ostream &OS, const PermutationUnit &Unit,
                       const State &Cpu) {
  constexpr unsigned PerLine = 6, Width = 13;
  OS << "the permutation table, seen from window " << Cpu.CWP << ":";
  unsigned Shown = 0;
  size_t LastSize = 0;
  for (unsigned Logical = 0; Logical < Unit.size(); ++Logical) {
    if (Unit.entry(Logical) == Logical)
      continue;
    std::string Entry = logicalName(Logical, Cpu, Cpu.CWP) + "=p" +
                        std::to_string(Unit.entry(Logical));
    if (Shown++ % PerLine == 0)
      OS << "\n  ";
    else
      OS.indent(Width - LastSize);
    OS << Entry;
    LastSize = Entry.size();
  }
  OS << (Shown ? "\n" : " the identity\n");
}
