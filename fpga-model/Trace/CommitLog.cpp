//===- CommitLog.cpp - One line for each completed instruction ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Trace/CommitLog.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace perm::model;

static FormattedNumber word(uint32_t Value) {
  return format_hex_no_prefix(Value, 8);
}

void CommitLog::retired(const Retirement &R) {
  constexpr unsigned TextWidth = 32;
  bool HasEffects = R.Affected.size() || accessesMemory(R.Opcode);
  OS << word(R.PC) << ' ' << word(R.Word) << "  "
     << left_justify(Dis.text(R.Word, R.PC), HasEffects ? TextWidth : 0);
  for (unsigned K = 0; K < R.Affected.size(); ++K)
    OS << ' ' << regName(R.Affected[K]) << '=' << word(R.Values[K]);
  // A control space is not memory, so the record has no access for it.
  if (accessesMemory(R.Opcode))
    OS << (isStore(R.Opcode) ? " -> [" : " <- [")
       << word(R.Access.size() ? R.Access.Address : R.Left + R.Right) << ']';
  OS << '\n';
}

void CommitLog::trapped(Trap T, uint32_t PC) {
  OS << word(PC) << " trap      " << describe(T) << '\n';
}
