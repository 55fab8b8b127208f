//===- Exception.cpp - Traps, interrupts, sleep and stops -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The part of the class Pipeline that is not needed in every step.
//
//===----------------------------------------------------------------------===//

#include "Core/Pipeline/Pipeline.h"
#include "Core/TailCall.h"

using namespace perm::model;

void Pipeline::setReg(unsigned R, uint32_t Value) {
  if (R == 0)
    return;
  PhysReg Physical = physicalReg(Front.Table.map(Cpu.CWP)[R]);
  Registers[Physical] = Value;
  Trace.noteWrite(R, Physical);
}

/// Keeps \p S, which is in Memory, from taking effect. The younger instructions
/// travel on for this step, and Decode may still commit a permi.
void Pipeline::cancel(Slot &S, Trap T) {
  Pending = {T, S.PC, S.NPC};
  S.makeBubble(Events, S.PC, Event::TrapStall);
  Alarm = 0;
}

/// Whether the slot depends on the window in which it was decoded.
static bool usesWindow(const Slot &S) {
  const Instruction &I = S.Inst;
  if (S.isBubble())
    return false;
  return I.Rs1 >= RegO0 || I.Rs2 >= RegO0 || I.Rd % DiscardReg >= RegO0 ||
         isAny(classOf(I.Opcode), OpClass::Permi, OpClass::Save,
               OpClass::Restore, OpClass::Return);
}

void Pipeline::afterSystemInstruction(const Slot &S, unsigned OldWindow) {
  Alarm = 0;
  if (S.Inst.Opcode == Op::Rett)
    InstructionsAtReturn = Instructions;
  bool MustRefetch = SleepsAt.has_value();
  if (S.Inst.Opcode == Op::WrPsr && Cpu.CWP != OldWindow) {
    // SPARC leaves open which window the next three instructions see. Here they
    // see the new one, as in the fast engine.
    MustRefetch = usesWindow(Front.in(ExecuteStage)) ||
                  usesWindow(Front.in(RegisterStage));
    Front.setWindow(Cpu.CWP);
  }
  if (MustRefetch)
    Pending = {Trap::None, S.NPC, S.NPC + 4};
}

/// A store may have changed a device or an instruction, or ended the run.
void Pipeline::afterSlowStore(const Slot &S) {
  Alarm = 0;
  pollExit();
  if (End) {
    Cpu.PC = S.NPC;
    Cpu.NPC = S.NPC + 4;
  }
}

/// Takes back the permis of the dropped instructions, youngest first.
void Pipeline::revertPermis(uint32_t At) {
  for (unsigned Age = 1; Age <= PermutationUnit::HistoryDepth; ++Age) {
    uint64_t Step = Front.Time.step() - Age;
    if (!Front.Table.holds(Step))
      continue;
    Trace.sample(TableCycle::Revert);
    Front.Table.revert(Step);
    Trace.report();
    ++Events.at(At, Event::Reverted);
    ++Events.at(At, Event::Reversal);
    Front.Time.postpone(1, Event::Reversal);
  }
}

/// The step in which Exception empties the younger stages.
void Pipeline::redirect() {
  auto [Type, At, NPC] = *std::exchange(Pending, std::nullopt);
  if (Trace.isOn())
    Trace.beginStep();
  Cpu.PC = At;
  Cpu.NPC = NPC;
  if (Front.Options.Reversal || Type == Trap::None)
    revertPermis(At);
  Front.Table.clearHistory();
  if (Type != Trap::None)
    takeTrap(Type);
  Front.restart(1, At, Event::TrapStall);
  CodeVersion = Code.version();
  Front.step();
  ++*Front.in(MemoryStage).Counter;
  if (Trace.isOn())
    Trace.afterRedirection(Type != Trap::None && !End);
  Front.Time.tick();
  if (Trace.isOn())
    Trace.endStep();
}

void Pipeline::sleepOn() {
  uint64_t Cycles = sleep(cycles());
  if (Cycles && Trace.isOn())
    Trace.pass(Cycles, Event::PowerDown);
  Front.Time.postpone(Cycles, Event::PowerDown);
  if (!SleepsAt)
    Front.restart(0, Cpu.PC, Event::TrapStall);
}

/// A limit of instructions or a breakpoint stops the pipeline only when the
/// next instruction is about to take effect, so that its address is certain.
std::optional<Stop> Pipeline::findStop() {
  if (End || cycles() >= CycleLimit)
    return End.value_or(Stop::Limit);
  const Slot &Next = Front.in(MemoryStage);
  if (Pending || (Next.isBubble() && !SleepsAt))
    return std::nullopt;
  bool IsAtLimit = Instructions >= InstructionLimit;
  if (!IsAtLimit && (SleepsAt || !Breakpoints.count(Next.PC)))
    return std::nullopt;
  if (!SleepsAt) {
    Cpu.PC = Next.PC;
    Cpu.NPC = Next.NPC;
  }
  Stopped = premises();
  return IsAtLimit ? Stop::Limit : Stop::Breakpoint;
}

/// Does all that is rare, before a step. Calling it more often than Alarm asks
/// changes nothing, which is why a stop does not change the timing.
std::optional<Stop> Pipeline::attend() {
  for (;;) {
    if (std::optional<Stop> Why = findStop())
      return Why;
    if (Pending)
      redirect();
    else if (SleepsAt)
      sleepOn();
    else
      break;
  }

  uint64_t Now = cycles();
  if (Now >= Io.nextEvent())
    Io.advance(Now);
  unsigned Level = Io.interruptLevel();
  bool Interrupted = Cpu.accepts(Level);
  bool CodeChanged = CodeVersion != Code.version();
  if (Interrupted || CodeChanged || !Breakpoints.empty() ||
      Instructions >= InstructionLimit)
    Alarm = 0;
  else
    Alarm = Now + std::min({MaxBurst, InstructionLimit - Instructions,
                            Io.nextEvent() - Now, CycleLimit - Now});

  Slot &Next = Front.in(MemoryStage);
  if (Next.isBubble())
    return std::nullopt;
  if (Interrupted && Instructions != InstructionsAtReturn)
    cancel(Next, interruptTrap(Level));
  else if (CodeChanged)
    cancel(Next, Trap::None);
  return std::nullopt;
}
