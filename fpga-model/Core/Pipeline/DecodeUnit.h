//===- DecodeUnit.h - The Decode stage --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Decode looks registers up, commits permis, waits for operands and steers
// Fetch. In each step it sends one slot on: an instruction or a bubble.
//
// It knows where a call or a branch leads, unless the condition codes are still
// on their way. Then it predicts that the branch is taken. That, and a jump,
// casts a shadow over the next two steps:
//
//   step   predicted branch                      jmpl or rett
//   0      issues; the delay slot is fetched     issues; the slot is fetched
//   1      the target is fetched; may resolve    nothing is fetched
//   2      resolves at the latest                nothing is fetched
//   3                                            the target is fetched
//
// Only the delay slot can issue before a branch has resolved, so nothing else
// ever needs to be taken back.
//
// What is done in every step is defined in Issue.h, and the rest in
// DecodeUnit.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CORE_PIPELINE_DECODEUNIT_H
#define PERM_CORE_PIPELINE_DECODEUNIT_H

#include "Arch/Semantics/Control.h"
#include "Core/Pipeline/FetchUnit.h"
#include "Core/Pipeline/Interlocks.h"

namespace perm::model {

class DecodeUnit {
public:
  DecodeUnit(const State &Cpu, MemoryPort &Port, CodeCache &Code,
             Ledger &Events, const PipelineOptions &Options)
      : Time(Events), Fetch(Port, Code, Events, Time), Table(Cpu.Windows),
        Options(Options), Cpu(Cpu), Events(Events) {
    Visible[DiscardReg] = PermutationUnit::Nowhere;
  }

  /// Does the work of Decode and Fetch in one step. Returns whether there is a
  /// new instruction in the latch.
  bool step();

  enum class Shadow : uint8_t { None, Branch, Jump };
  bool isInShadow() const { return Time.step() <= ShadowEnd; }
  Shadow shadow() const { return isInShadow() ? ShadowKind : Shadow::None; }
  /// What Decode works on in this step: Op::Undecoded if it only sends a
  /// bubble.
  Op operation() const { return Wait ? Op::Undecoded : Fetch.Latch.Opcode; }

  /// What Fetch is to do in this step.
  enum class Move : uint8_t {
    Stay,
    Advance,
    Turn, ///< Advance, and then go to the target of the latched instruction.
    Refetch,
    Probe,
    Stall, ///< Nothing has issued, and the slot has yet to become a bubble.
  };

  // The parts of step, for a caller that knows shadow() and operation(). Those
  // that return bool answer as step does, unless they say otherwise.

  /// Only the class and the traits of \p O matter, and a constant leaves no
  /// test of them.
  template <bool InShadow> Move decode(Op O);
  /// Makes the move \p M if that needs no work of the cache, and returns
  /// whether it has.
  bool followQuickly(Move M);
  /// Makes a move that followQuickly has declined.
  bool followSlowly(Move M, bool IsSpeculative);
  bool stepBehindJump();
  bool mispredicts() {
    return Time.step() == ResolveStep &&
           !conditionHolds(Cpu.Flags, shadowCaster().Inst.condition());
  }
  /// The step in which a prediction turns out wrong.
  bool recover();

  /// Whether Fetch is certain to read nothing from memory in this step.
  bool leavesMemoryAlone() const { return Fetch.needsNoBus() && !mayRefetch(); }
  /// Whether it is also certain not to hold the pipeline.
  bool holdsNothing() const {
    return Fetch.commonHit(Fetch.NPC) && !mayRefetch();
  }

  /// Drops all that has not reached Exception, on the account of the
  /// instruction at \p At, and has Fetch start at the state's PC after \p Delay
  /// steps.
  void restart(unsigned Delay, uint32_t At, Event Cause);
  /// Gives the target of the jump that is taking effect.
  void jumpTo(uint32_t Target);

  unsigned window() const { return Window; }
  void setWindow(unsigned NewWindow) {
    Window = NewWindow;
    Table.lookUpWindow(Window, Visible.data());
  }

  Slot &in(Stage S) { return Slots.in(S, Time.step()); }
  /// Whether the latch has an instruction that has not left Decode.
  bool isOccupied() const { return !Wait || WaitCause == Event::Annulled; }
  /// Whether this step has annulled the instruction in Register.
  bool hasSquashed() const { return SquashStep == Time.step(); }

  Clock Time;
  FetchUnit Fetch;
  PermutationUnit Table;
  const PipelineOptions Options;

private:
  /// What Fetch does in the last step of a wait.
  enum class Then : uint8_t {
    Advance,
    Restart, ///< It fetches PC.
    Retry,   ///< It fetches PC again, which the cache had refused.
  };

  template <bool InShadow> Move issue(Slot &S, OpInfo Info);
  template <bool InShadow> Move issueTransfer(Slot &S, OpClass Class);
  Move issueBranch(Instruction I, OpClass Class);
  Move issueJump(Slot &S);
  Move issueMultiply(Slot &S);
  Move issueDivide(Slot &S);
  Move issueStore(Slot &S, OpClass Class);
  Move issueFloatingPoint(Slot &S, OpClass Class);
  Move continueWait();
  bool follow(Move M, bool IsSpeculative);
  /// The address that follows NPC, for Advance or Turn.
  uint32_t afterNext(Move M) const {
    return M == Move::Turn ? Fetch.Latch.Imm : Fetch.NPC + 4;
  }
  bool fetchSlowly(bool Turns, bool IsSpeculative);
  bool wouldKeepFetchIdle();
  bool mustHoldTransfer(OpClass Class);
  /// Behind a predicted branch: a change of window cannot be annulled once it
  /// has left Decode.
  bool mustHoldWindow() {
    return Time.step() == ShadowStart + 1 && shadowCaster().Inst.annuls();
  }

  bool mayRefetch() const { return Wait && AfterWait != Then::Advance; }
  PhysReg lookUp(unsigned R) const { return Visible[R]; }
  /// Keeps the instruction in Decode for this step.
  Move stall(Event Cause) {
    StallCause = Cause;
    return Move::Stall;
  }
  /// Sends \p Steps bubbles after this step's slot.
  PERM_INLINE void wait(unsigned Steps, uint32_t At, Event Cause,
                        Then Next = Then::Advance) {
    Wait = Steps;
    WaitCounter = &Events.at(At, Cause);
    WaitCause = Cause;
    AfterWait = Next;
  }
  /// For an instruction that stays in Decode for \p Steps in all.
  Move occupy(unsigned Steps, Event Cause) {
    wait(Steps - 1, Fetch.PC, Cause);
    return Steps == 1 ? Move::Advance : Move::Stay;
  }
  void castShadow(Shadow Kind) {
    ShadowKind = Kind;
    ShadowStart = Time.step();
    ShadowEnd = ShadowStart + 2;
  }
  const Slot &shadowCaster() { return Slots.in(DecodeStage, ShadowStart); }

  const State &Cpu;
  Ledger &Events;
  unsigned Window = 0;
  /// The table's answers for that window, and for DiscardReg.
  std::array<PhysReg, 33> Visible = {};

  /// Bubbles that Decode still owes, and on whose account.
  unsigned Wait = 0;
  uint64_t *WaitCounter = nullptr;
  Event WaitCause = Event::Drain, StallCause = Event::Drain;
  Then AfterWait = Then::Advance;

  Shadow ShadowKind = Shadow::None;
  uint64_t ShadowStart = 0, ShadowEnd = 0;
  /// When the predicted branch's condition codes are known.
  uint64_t ResolveStep = 0;
  uint64_t SquashStep = 0;

  StageRing<Slot> Slots;
  Interlocks Ready;
};

} // namespace perm::model

#endif
