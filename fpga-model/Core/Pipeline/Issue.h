//===- Issue.h - What Decode does in every step -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These functions of DecodeUnit are compiled into the pipeline's loop.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CORE_PIPELINE_ISSUE_H
#define PERM_CORE_PIPELINE_ISSUE_H

#include "Core/Pipeline/DecodeUnit.h"

namespace perm::model {

PERM_INLINE DecodeUnit::Move DecodeUnit::issueBranch(Instruction I,
                                                     OpClass Class) {
  uint64_t Step = Time.step();
  if (Class == OpClass::Branch && Ready.Icc > Step) {
    if (!Options.Prediction || Ready.Icc > Step + 2 || Ready.LateIcc == Step)
      return stall(Event::IccInterlock);
    castShadow(Shadow::Branch);
    ResolveStep = Ready.Icc;
    return Move::Turn;
  }
  bool Taken;
  if (Class != OpClass::FpBranch)
    Taken = conditionHolds(Cpu.Flags, I.condition());
  else if (Ready.Fcc > Step || Ready.Fpu.readyAt(I) > Time.now())
    return stall(Event::Fpu);
  else
    Taken = fccHolds(Cpu, I.condition());
  if (annulsSlot(I, Taken))
    wait(1, Fetch.PC, Event::Annulled);
  return Taken ? Move::Turn : Move::Advance;
}

template <bool InShadow>
PERM_INLINE DecodeUnit::Move DecodeUnit::issueTransfer(Slot &S, OpClass Class) {
  if (InShadow && mustHoldTransfer(Class))
    return stall(ShadowKind == Shadow::Jump ? Event::Jump
                                            : Event::IccInterlock);
  if (isAny(Class, OpClass::Jump, OpClass::Return))
    return issueJump(S);
  if (Class != OpClass::Call)
    return issueBranch(Fetch.Latch, Class);
  S.Rd = lookUp(S.Inst.Rd);
  return Move::Turn;
}

PERM_INLINE DecodeUnit::Move DecodeUnit::issueStore(Slot &S, OpClass Class) {
  // The data are read one step after the address, and an odd half after two.
  S.Rd = lookUp(S.Inst.Rd);
  if (LLVM_UNLIKELY(Ready.Regs[S.Rd] > Time.step() + 1) &&
      S.Inst.Rd != DiscardReg)
    return stall(Ready.Causes[S.Rd]);
  if (Class == OpClass::StoreDouble) {
    S.RdOdd = lookUp(S.Inst.Rd % DiscardReg + 1);
    if (Ready.Regs[S.RdOdd] > Time.step() + 2)
      return stall(Ready.Causes[S.RdOdd]);
  }
  return occupy(Class == OpClass::Store ? 2 : 3, Event::MultiCycle);
}

/// Sends the latched instruction on, with its registers looked up, unless it
/// must wait.
template <bool InShadow>
PERM_INLINE DecodeUnit::Move DecodeUnit::issue(Slot &S, OpInfo Info) {
  const Instruction &I = Fetch.Latch;
  const uint64_t Step = Time.step();
  const bool IsPredicting = InShadow && ShadowKind == Shadow::Branch;
  bool ReadsRegisters =
      !isAny(Info.Class, OpClass::Goto, OpClass::Branch, OpClass::FpBranch,
             OpClass::Call, OpClass::Permi, OpClass::Fp);
  PhysReg Rs1 = ReadsRegisters ? lookUp(I.Rs1) : 0,
          Rs2 = ReadsRegisters ? lookUp(I.Rs2) : 0;
  if (ReadsRegisters && (LLVM_UNLIKELY(Ready.Regs[Rs1] > Step) ||
                         LLVM_UNLIKELY(Ready.Regs[Rs2] > Step)))
    return stall(Ready.Causes[Ready.Regs[Rs1] > Step ? Rs1 : Rs2]);
  S.Rs1 = Rs1;
  S.Rs2 = Rs2;
  S.Inst = I;
  S.Counter = Fetch.LatchCounter;
  S.PC = Fetch.PC;
  S.NPC = Fetch.NPC;

  switch (Info.Class) {
  case OpClass::ReadPsr:
    if (Ready.Icc > Step)
      return stall(Event::IccInterlock);
    [[fallthrough]];
  case OpClass::Alu:
    S.Rd = lookUp(I.Rd);
    [[fallthrough]];
  case OpClass::Plain:
    if (Info.Traits & traits::SetsIcc)
      Ready.Icc = Step + StepsToEffect;
    if (Info.Traits & traits::SetsY)
      Ready.Y = Step + StepsToEffect;
    return Move::Advance;
  case OpClass::Permi:
    Table.commit(Table.map(Window), I, Step);
    for (unsigned R : I.permiRegs())
      Visible[R] = Table.lookUp(Window, R);
    return Move::Advance;
  case OpClass::Multiply:
    return issueMultiply(S);
  case OpClass::Divide:
    return issueDivide(S);
  case OpClass::Branch:
  case OpClass::Goto:
  case OpClass::FpBranch:
  case OpClass::Call:
  case OpClass::Jump:
  case OpClass::Return:
    return issueTransfer<InShadow>(S, Info.Class);
  case OpClass::TrapOnIcc:
    if (I.condition() % AlwaysCondition && Ready.Icc > Step)
      return stall(Event::IccInterlock);
    return Move::Advance;
  case OpClass::Save:
  case OpClass::Restore:
    if (IsPredicting && mustHoldWindow())
      return stall(Event::IccInterlock);
    setWindow(Info.Class == OpClass::Save ? Cpu.calleeOf(Window)
                                          : Cpu.callerOf(Window));
    S.Rd = lookUp(I.Rd);
    return Move::Advance;
  case OpClass::Load:
    S.Rd = lookUp(I.Rd);
    Ready.produce(S.Rd, Step + 1 + Options.LoadDelay, Event::LoadUse);
    return Move::Advance;
  case OpClass::LoadDouble:
    S.Rd = lookUp(I.Rd);
    S.RdOdd = lookUp(I.Rd % DiscardReg + 1);
    Ready.produce(S.Rd, Step + 1 + Options.LoadDelay, Event::LoadUse);
    Ready.produce(S.RdOdd, Step + 2 + Options.LoadDelay, Event::LoadUse);
    return occupy(2, Event::MultiCycle);
  case OpClass::Store:
  case OpClass::StoreDouble:
  case OpClass::Atomic:
    return issueStore(S, Info.Class);
  case OpClass::Fp:
  case OpClass::FpLoad:
  case OpClass::FpStore:
    // The FPU is given nothing that a prediction may cancel.
    if (IsPredicting)
      return stall(Event::IccInterlock);
    return issueFloatingPoint(S, Info.Class);
  }
  llvm_unreachable("not a class of operations");
}

PERM_INLINE DecodeUnit::Move DecodeUnit::continueWait() {
  in(DecodeStage).makeBubble(WaitCounter, WaitCause);
  --Wait;
  if (LLVM_LIKELY(AfterWait == Then::Advance))
    return Wait ? Move::Stay : Move::Advance;
  if (!Wait)
    return Move::Refetch;
  return AfterWait == Then::Retry ? Move::Probe : Move::Stay;
}

template <bool InShadow> PERM_INLINE DecodeUnit::Move DecodeUnit::decode(Op O) {
  return O == Op::Undecoded ? continueWait()
                            : issue<InShadow>(in(DecodeStage), infoOf(O));
}

PERM_INLINE bool DecodeUnit::fetchSlowly(bool Turns, bool IsSpeculative) {
  if (Fetch.refetch(Turns, IsSpeculative))
    return true;
  // Nobody misses a delay slot that is annulled.
  if (!Wait)
    wait(2, Fetch.PC, Event::ICacheStall, Then::Retry);
  return false;
}

PERM_INLINE bool DecodeUnit::followQuickly(Move M) {
  if (M == Move::Stay)
    return !Fetch.isFilling();
  CodeEntry *Next = isAny(M, Move::Advance, Move::Turn)
                        ? Fetch.commonHit(Fetch.NPC)
                        : nullptr;
  if (Next)
    Fetch.advanceTo(*Next, afterNext(M));
  return Next;
}

PERM_INLINE bool DecodeUnit::followSlowly(Move M, bool IsSpeculative) {
  switch (M) {
  case Move::Stall:
    in(DecodeStage).makeBubble(Events, Fetch.PC, StallCause);
    [[fallthrough]];
  case Move::Stay:
    Fetch.idle();
    return false;
  case Move::Advance:
  case Move::Turn:
    Fetch.PC = std::exchange(Fetch.NPC, afterNext(M));
    return fetchSlowly(M == Move::Turn, IsSpeculative);
  // A refused fetch costs two steps. In the first, Fetch has already gone on to
  // NPC. In the second it returns to PC, and that counts as a turn.
  case Move::Probe:
    Fetch.probe(Fetch.NPC, IsSpeculative);
    return false;
  case Move::Refetch:
    return fetchSlowly(AfterWait == Then::Retry || Fetch.NPC != Fetch.PC + 4,
                       IsSpeculative);
  }
  llvm_unreachable("not a move");
}

} // namespace perm::model

#endif
