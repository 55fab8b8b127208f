//===- Slot.h - The instructions in flight ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_SLOT_H
#define PERM_CORE_PIPELINE_SLOT_H

#include "Core/Ledger.h"
#include "Core/Pipeline/PermutationUnit.h"

namespace perm::model {

enum Stage : uint8_t {
  FetchStage,
  DecodeStage,
  RegisterStage,
  ExecuteStage,
  MemoryStage,
  ExceptionStage,
  WritebackStage,
  StageCount
};

/// An instruction takes effect this many steps after it has left Decode.
constexpr unsigned StepsToEffect = MemoryStage - DecodeStage;

/// The latches of an instruction that has left Decode, or a bubble. It knows
/// its registers only by their physical numbers.
struct alignas(32) Slot {
  Instruction Inst;
  /// Counts this slot's cycle in Memory: an execution, or a stall.
  uint64_t *Counter = nullptr;
  uint32_t PC = 0, NPC = 0;
  /// Rd and RdOdd are set only for an instruction that has them.
  PhysReg Rs1 = 0, Rs2 = 0, Rd = 0, RdOdd = 0;

  bool isBubble() const { return Inst.Opcode == Op::Undecoded; }
  /// Of a bubble.
  Event cause() const { return Event(Inst.Rd); }

  /// Turns into a bubble on the account of the instruction at \p At.
  void makeBubble(Ledger &Events, uint32_t At, Event Cause) {
    makeBubble(&Events.at(At, Cause), Cause);
  }
  void makeBubble(uint64_t *Account, Event Cause) {
    Inst.Opcode = Op::Undecoded;
    Inst.Rd = uint8_t(Cause);
    Counter = Account;
  }
};

/// A T for each stage from Decode on. Nothing moves between the entries: the
/// stages move round the ring.
template <class T> class StageRing {
public:
  T &in(Stage S, uint64_t Step) {
    return Entries[(Step - (S - DecodeStage)) % Size];
  }

private:
  static constexpr unsigned Size = 8;
  std::array<T, Size> Entries = {};
};

} // namespace perm::model

#endif
