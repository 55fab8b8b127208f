//===- Ledger.h - Counts of events, by instruction --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_LEDGER_H
#define PERM_CORE_LEDGER_H

#include "Memory/Memory.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>

namespace perm::model {

/// All that is counted beside completed instructions.
enum class Event : uint8_t {
  // A cycle in which no instruction completes has exactly one of these causes.
  LoadUse,
  IccInterlock,
  Mispredict,
  Annulled,
  Jump,
  MultiCycle,
  Multiply,
  Divide,
  Fpu,
  ICacheStall,
  DCacheStall,
  WriteBuffer,
  TrapStall,
  Reversal,
  Drain,
  PowerDown,

  Traps,
  Interrupts,
  Reverted,
  ICacheMisses,
  DCacheMisses,
};
constexpr unsigned StallCauseCount = unsigned(Event::PowerDown) + 1;
constexpr unsigned EventCount = unsigned(Event::DCacheMisses) + 1;

using EventCounts = std::array<uint64_t, EventCount>;

class Ledger {
public:
  /// Keeps the events of each address in RAM apart from now on.
  void itemize(uint32_t RamSize) {
    Blocks.resize(RamSize / 4 / BlockSize);
    ItemizedBytes = RamSize;
  }

  /// The counter of \p E for the instruction at \p PC. It never moves.
  uint64_t &at(uint32_t PC, Event E) {
    if (LLVM_LIKELY(PC - RamBase >= ItemizedBytes))
      return Elsewhere[unsigned(E)];
    return row(PC)[unsigned(E)];
  }

  /// Events that are not itemized come with the address 0.
  void forEach(
      llvm::function_ref<void(uint32_t PC, const EventCounts &)> Visit) const;

private:
  static constexpr unsigned BlockSize = 256;
  using Block = std::array<EventCounts, BlockSize>;

  EventCounts &row(uint32_t PC);

  uint32_t ItemizedBytes = 0;
  EventCounts Elsewhere = {};
  std::vector<std::unique_ptr<Block>> Blocks;
};

} // namespace perm::model

#endif
