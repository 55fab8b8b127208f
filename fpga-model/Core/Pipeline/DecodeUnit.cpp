//===- DecodeUnit.cpp - Prediction, jumps and slow units ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/Issue.h"

using namespace perm::model;

bool DecodeUnit::step() {
  if (!isInShadow())
    return follow(decode<false>(operation()), /*IsSpeculative=*/false);
  if (ShadowKind == Shadow::Jump)
    return stepBehindJump();
  return mispredicts()
             ? recover()
             : follow(decode<true>(operation()), /*IsSpeculative=*/true);
}

bool DecodeUnit::follow(Move M, bool IsSpeculative) {
  return followQuickly(M) ? M != Move::Stay : followSlowly(M, IsSpeculative);
}

void DecodeUnit::restart(unsigned Delay, uint32_t At, Event Cause) {
  for (Stage S : {RegisterStage, ExecuteStage, MemoryStage})
    in(S).makeBubble(Events, At, Cause);
  Fetch.idle(/*Turns=*/true);
  Fetch.PC = Cpu.PC;
  Fetch.NPC = Cpu.NPC;
  setWindow(Cpu.CWP);
  wait(Delay + 1, At, Cause, Then::Restart);
  ShadowEnd = 0;
  // No result is awaited: a dropped instruction would wait for its own.
  Ready.clear(Table.size());
}

DecodeUnit::Move DecodeUnit::issueMultiply(Slot &S) {
  uint64_t Last = Time.step() + Options.MulCycles - 1;
  unsigned Late =
      std::max(Options.MulLatency, Options.MulCycles) - Options.MulCycles;
  S.Rd = lookUp(S.Inst.Rd);
  Ready.produce(S.Rd, Last + 1 + Late, Event::Multiply);
  Ready.Y = Last + StepsToEffect;
  if (setsIcc(S.Inst.Opcode)) {
    Ready.Icc = Last + StepsToEffect + Late;
    Ready.LateIcc = Late ? Ready.Icc - 1 : 0;
  }
  return occupy(Options.MulCycles, Event::Multiply);
}

DecodeUnit::Move DecodeUnit::issueDivide(Slot &S) {
  if (std::max(Ready.Y, Ready.Divider) > Time.step())
    return stall(Event::Divide);
  uint64_t Last = Time.step() + Options.DivCycles - 1;
  S.Rd = lookUp(S.Inst.Rd);
  Ready.produce(S.Rd, Last + 2, Event::Divide);
  Ready.Divider = Last + 2;
  if (setsIcc(S.Inst.Opcode)) {
    Ready.LateIcc = Last + StepsToEffect;
    Ready.Icc = Ready.LateIcc + 1;
  }
  return occupy(Options.DivCycles, Event::Divide);
}

DecodeUnit::Move DecodeUnit::issueFloatingPoint(Slot &S, OpClass Class) {
  Instruction I = S.Inst;
  if (Ready.Fpu.readyAt(I) > Time.now())
    return stall(Event::Fpu);
  Ready.Fpu.issue(I, Time.now(), Options);
  // The scoreboard's cycles pass while the pipeline is held, but Decode can
  // read fcc only when the writer has taken effect.
  if (Class == OpClass::Fp) {
    if (FpOpInfos[I.Imm].Timing == FpTiming::Compare)
      Ready.Fcc = std::max(Ready.Fcc, Time.step() + StepsToEffect);
    return Move::Advance;
  }
  if (I.Opcode == Op::LdFsr)
    Ready.Fcc = Time.step() + StepsToEffect + 1;
  return occupy(1 + (Class == OpClass::FpStore) +
                    (fpAccessWidth(I.Opcode) == 2),
                Event::MultiCycle);
}

/// Whether a control transfer must wait for the shadow to pass.
bool DecodeUnit::mustHoldTransfer(OpClass Class) {
  bool IsJump = isAny(Class, OpClass::Jump, OpClass::Return);
  bool IsFirstStep = Time.step() == ShadowStart + 1;
  // The target of a rett right behind a jmpl comes in time to follow the
  // jmpl's.
  if (ShadowKind == Shadow::Jump)
    return !IsJump || !IsFirstStep;
  if (IsFirstStep || in(RegisterStage).isBubble())
    return true;
  // A jump could not retry a refused fetch of its delay slot.
  return IsJump && !Fetch.nextIsCached();
}

DecodeUnit::Move DecodeUnit::issueJump(Slot &S) {
  if (S.Inst.Opcode == Op::Rett)
    setWindow(Cpu.callerOf(Window));
  else
    S.Rd = lookUp(S.Inst.Rd);
  if (ShadowKind == Shadow::Jump && Time.step() <= ShadowEnd)
    ++ShadowEnd;
  else
    castShadow(Shadow::Jump);
  return Move::Advance;
}

void DecodeUnit::jumpTo(uint32_t Target) {
  Fetch.NPC = Target;
  // The delay slot is one of these, if it has left Decode.
  in(ExecuteStage).NPC = in(RegisterStage).NPC = Target;
}

bool DecodeUnit::stepBehindJump() {
  uint64_t StepsToTarget = ShadowStart + StepsToEffect - Time.step();
  if (StepsToTarget == 0) {
    // A second jump has lengthened the shadow, and turns Fetch again.
    continueWait();
    if (followQuickly(Move::Advance))
      return true;
    Fetch.PC = std::exchange(Fetch.NPC, Fetch.NPC + 4);
    return fetchSlowly(/*Turns=*/true, /*IsSpeculative=*/false);
  }
  if (Move M = decode<true>(operation()); M == Move::Stall)
    in(DecodeStage).makeBubble(Events, Fetch.PC, StallCause);
  else if (M != Move::Stay)
    wait(StepsToTarget, shadowCaster().PC, Event::Jump);
  Fetch.idle(/*Turns=*/StepsToTarget == 1);
  return false;
}

/// Whether Fetch would stay idle in this step behind a predicted branch, if the
/// latched instruction were not about to be dropped.
bool DecodeUnit::wouldKeepFetchIdle() {
  if (Wait)
    return Wait > 1 && AfterWait != Then::Retry;
  Instruction I = Fetch.Latch;
  OpClass Class = classOf(I.Opcode);
  if (std::max(Ready.Regs[lookUp(I.Rs1)], Ready.Regs[lookUp(I.Rs2)]) >
      Time.step())
    return true;
  if (transfersControl(I.Opcode))
    return mustHoldTransfer(Class);
  if (isAny(Class, OpClass::Save, OpClass::Restore))
    return mustHoldWindow();
  return isAny(Class, OpClass::Divide, OpClass::LoadDouble, OpClass::Store,
               OpClass::StoreDouble, OpClass::Atomic, OpClass::Fp,
               OpClass::FpLoad, OpClass::FpStore);
}

/// Fetch is still on the wrong path in this step, so the step is lost unless
/// the delay slot keeps Fetch idle anyway.
bool DecodeUnit::recover() {
  const Slot &Branch = shadowCaster();
  Slot &Delay = in(RegisterStage);
  bool HasIssued = &Delay != &Branch && !Delay.isBubble();
  bool Annuls = Branch.Inst.annuls();
  uint32_t Wrong = std::exchange(Fetch.NPC, Branch.NPC + 4);
  if (HasIssued)
    Delay.NPC = Fetch.NPC;

  bool DelayIsDone = HasIssued && (!Wait || AfterWait == Then::Retry);
  bool FetchesWrongPath;
  if (Annuls || DelayIsDone) {
    FetchesWrongPath = !wouldKeepFetchIdle();
    in(DecodeStage)
        .makeBubble(Events, Branch.PC,
                    HasIssued ? Event::Mispredict : Event::Annulled);
  } else if (Move M = decode<true>(operation()); M == Move::Advance) {
    FetchesWrongPath = true;
  } else {
    ShadowEnd = 0;
    return follow(M, /*IsSpeculative=*/true);
  }

  if (Annuls && HasIssued) {
    // Decode is idle, so the table is free to take a permi back at once.
    if (Table.holds(Time.step() - 1)) {
      Table.revert(Time.step() - 1);
      setWindow(Window);
    }
    Ready.cancel(Delay);
    Delay.makeBubble(Events, Branch.PC, Event::Annulled);
    SquashStep = Time.step();
  }
  if (FetchesWrongPath)
    Fetch.probe(Wrong, /*IsSpeculative=*/true);
  else
    Fetch.idle(/*Turns=*/true);
  wait(1, Branch.PC, Event::Mispredict);
  ShadowEnd = 0;
  return false;
}
