//===- Ledger.cpp - Counts of events, by instruction ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Ledger.h"

using namespace perm::model;

EventCounts &Ledger::row(uint32_t PC) {
  uint32_t Word = (PC - RamBase) / 4;
  std::unique_ptr<Block> &B = Blocks[Word / BlockSize];
  if (!B)
    B = std::make_unique<Block>();
  return (*B)[Word % BlockSize];
}

void Ledger::forEach(
    llvm::function_ref<void(uint32_t, const EventCounts &)> Visit) const {
  auto VisitIfAny = [&](uint32_t PC, const EventCounts &Row) {
    if (Row != EventCounts{})
      Visit(PC, Row);
  };
  VisitIfAny(0, Elsewhere);
  for (uint32_t B = 0; B < Blocks.size(); ++B)
    for (uint32_t I = 0; Blocks[B] && I < BlockSize; ++I)
      VisitIfAny(RamBase + 4 * (B * BlockSize + I), (*Blocks[B])[I]);
}
