//===- FastEngine.cpp - The architectural engine --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each instruction's semantics are compiled twice. The threaded form keeps pc
// and npc in host registers and jumps straight to the next handler, but gives
// up at anything rare: a trap, a device, a write to code, an undecoded word.
// The careful form, step(), then runs that one instruction.
//
//===----------------------------------------------------------------------===//

#include "Core/Fast/FastEngine.h"
#include "Arch/Semantics.h"
#include "Core/TailCall.h"
#include <cstring>

using namespace perm;
using namespace perm::model;

/// The engine as Semantics.h sees it, for one instruction. The careful form
/// leaves all to the port, and so need not know whether it is in a tile.
template <bool Careful, bool InTile> class FastEngine::Core {
public:
  /// Only the careful form needs \p Access, in which it notes what it does.
  Core(FastEngine &E, const Instruction &I, uint32_t PC, uint32_t NPC,
       MemoryAccess *Access = nullptr)
      : NextPC(NPC), NextNPC(NPC + 4), E(E), I(I), PC(PC), Access(Access) {}

  State &state() { return E.Cpu; }
  uint32_t pc() const { return PC; }
  uint32_t left() const { return E.Visible[I.Rs1]; }
  uint32_t right() const { return E.Visible[I.Rs2] + I.Imm; }
  uint32_t rightRegister() const { return E.Visible[I.Rs2]; }
  uint32_t data() const { return E.Visible[I.Rd % DiscardReg]; }
  uint32_t dataOdd() const { return E.Visible[I.Rd % DiscardReg + 1]; }
  void setResult(uint32_t Value) { E.Visible[I.Rd] = Value; }
  void setResultOdd(uint32_t Value) {
    E.Visible[I.Rd % DiscardReg + 1] = Value;
  }
  void setWindow(unsigned Window) { E.setWindow(Window); }

  template <Op O> void permute() {
    auto &R = E.Visible;
    auto F = I.permiRegs();
    model::permute(O == Op::Permi23, R[F[0]], R[F[1]], R[F[2]], R[F[3]],
                   R[F[4]]);
  }

  void jump(uint32_t Target) { NextNPC = Target; }
  void branch(bool Taken, bool Annul, uint32_t Target) {
    if (Taken)
      NextNPC = Target;
    if (LLVM_UNLIKELY(Annul)) {
      NextPC = NextNPC;
      NextNPC += 4;
    }
  }

  template <class T> bool load(uint32_t Address, T &Value) {
    if (!Careful)
      return prepare(Address, false) && E.Port.loadPlain(Address, Value);
    if (!E.Port.load(Address, E.cycles(), Value))
      return false;
    Access->noteRead(Address, Value);
    return true;
  }
  template <class T> bool store(uint32_t Address, T Value) {
    if (!Careful)
      return prepare(Address, true) && E.Port.storePlain(Address, Value);
    Access->noteWrite(Address, Value);
    return E.Port.store(Address, E.cycles(), Value);
  }
  template <class T, class Fn>
  bool exchange(uint32_t Address, T &Old, Fn Update) {
    if (!Careful || !E.Port.exchange(Address, E.cycles(), Old, Update))
      return false;
    Access->noteExchange<T>(Address, Old, Update(Old));
    return true;
  }

  uint32_t loadControl(unsigned Asi, uint32_t Address) {
    uint64_t Now = E.cycles();
    return E.Port.loadControl(Asi, Address, Now);
  }
  void storeControl(unsigned Asi, uint32_t Address, uint32_t Value) {
    uint64_t Now = E.cycles();
    E.Port.storeControl(Asi, Address, Value, PC, Now);
  }
  void flush() { E.Port.flushCaches(E.cycles()); }
  void powerDown() { E.powerDown(PC); }

  uint32_t NextPC, NextNPC;

private:
  bool prepare(uint32_t Address, bool ToWrite) {
    if (!InTile)
      return true;
    if (!E.Port.isRam(Address))
      return false;
    E.Port.link()->prepare(Address, ToWrite);
    return true;
  }

  FastEngine &E;
  const Instruction &I;
  uint32_t PC;
  MemoryAccess *Access;
};

template <bool InTile> struct FastEngine::Threaded {
  /// A handler runs the instruction at \p At and up to Budget - 1 more. \p Next
  /// is the entry of npc. Returns what is left of the budget.
  using Handler = uint64_t(FastEngine &E, CodeEntry *At, CodeEntry *Next,
                           uint64_t Budget, CodeEntry *Code);
  static Handler *const Handlers[];

  static uint32_t addressOf(const CodeEntry *At, const CodeEntry *Code) {
    return RamBase + 4 * uint32_t(At - Code);
  }
  static CodeEntry *entryOf(uint32_t PC, CodeEntry *Code) {
    return Code + (PC - RamBase) / 4;
  }

  LLVM_ATTRIBUTE_NOINLINE static uint64_t leave(FastEngine &E, CodeEntry *At,
                                                CodeEntry *Next,
                                                uint64_t Budget,
                                                CodeEntry *Code) {
    E.Cpu.PC = addressOf(At, Code);
    E.Cpu.NPC = addressOf(Next, Code);
    return Budget;
  }

  /// Follows control transfers with entries in place of addresses. Only the
  /// target can lie outside RAM, and then the careful form takes over.
  class Flow : public Core<false, InTile> {
  public:
    Flow(FastEngine &E, CodeEntry *At, CodeEntry *Next, CodeEntry *Code)
        : Core<false, InTile>(E, At->Inst, addressOf(At, Code), 0), NewAt(Next),
          NewNext(Next + 1), Code(Code) {}

    void jump(uint32_t Target) { NewNext = entryOf(Target, Code); }
    void branch(bool Taken, bool Annul, uint32_t Target) {
      if (Taken)
        jump(Target);
      if (Annul)
        NewAt = NewNext++;
    }

    CodeEntry *NewAt, *NewNext;

  private:
    CodeEntry *Code;
  };

  template <Op O>
  static uint64_t handle(FastEngine &E, CodeEntry *At, CodeEntry *Next,
                         uint64_t Budget, CodeEntry *Code) {
    Flow C(E, At, Next, Code);
    bool GiveUp = has(O, traits::System);
    if (transfersControl(O))
      GiveUp |=
          !E.Port.isRam(O == Op::Jmpl ? C.left() + C.right() : At->Inst.Imm);
    if (LLVM_UNLIKELY(GiveUp || execute<O>(C, At->Inst) != Trap::None)) {
      PERM_TAIL_CALL return leave(E, At, Next, Budget, Code);
    }
    ++At->Executions;
    if (LLVM_UNLIKELY(--Budget == 0)) {
      PERM_TAIL_CALL return leave(E, C.NewAt, C.NewNext, Budget, Code);
    }
    PERM_TAIL_CALL return Handlers[unsigned(C.NewAt->Inst.Opcode)](
        E, C.NewAt, C.NewNext, Budget, Code);
  }

  /// Returns how many instructions have completed.
  static uint64_t burst(FastEngine &E, uint64_t Budget) {
    if (!E.Port.isRam(E.Cpu.PC) || !E.Port.isRam(E.Cpu.NPC))
      return 0;
    CodeEntry *Code = E.Code.entries(), *At = entryOf(E.Cpu.PC, Code);
    return Budget - Handlers[unsigned(At->Inst.Opcode)](
                        E, At, entryOf(E.Cpu.NPC, Code), Budget, Code);
  }
};

template <bool InTile>
typename FastEngine::Threaded<InTile>::Handler
    *const FastEngine::Threaded<InTile>::Handlers[] = {
#define PERM_OP(Name, ...) handle<Op::Name>,
#include "Arch/Opcodes.def"
};

PERM_INLINE Trap FastEngine::step(CodeEntry &Entry, MemoryAccess &Access) {
  const Instruction I = Entry.Inst;
  Core<true> C(*this, I, Cpu.PC, Cpu.NPC, &Access);
  Trap T = Trap::None;
  switch (I.Opcode) {
#define PERM_OP(Name, ...)                                                     \
  case Op::Name:                                                               \
    T = execute<Op::Name>(C, I);                                               \
    break;
#include "Arch/Opcodes.def"
  }
  if (T != Trap::None)
    return T;
  Cpu.PC = C.NextPC;
  Cpu.NPC = C.NextNPC;
  ++Entry.Executions;
  ++Instructions;
  if (I.Opcode == Op::Rett)
    InstructionsAtReturn = Instructions;
  return T;
}

Trap FastEngine::step() {
  MemoryAccess Ignored;
  return step(Code.at(Cpu.PC), Ignored);
}

Trap FastEngine::step(Retirement &R) {
  CodeEntry &Entry = Code.at(Cpu.PC);
  const Instruction I = Entry.Inst;
  bool IsFpOp = I.Opcode == Op::FpOp;
  uint32_t Word = 0;
  Port.loadPlain(Cpu.PC, Word);
  R.begin(I, Word, Cpu.PC, Cpu.NPC, Visible[IsFpOp ? 0 : I.Rs1],
          Visible[IsFpOp ? 0 : I.Rs2]);
  Trap T = step(Entry, R.Access);
  R.finish(Cpu, [&](unsigned Reg) { return Visible[Reg]; });
  return T;
}

Trap FastEngine::stepObserved() {
  Retirement R;
  Trap T = step(R);
  if (T == Trap::None)
    for (Observer *O : Observers)
      O->retired(R);
  return T;
}

void FastEngine::setBreakpoint(uint32_t PC, bool Enabled) {
  Engine::setBreakpoint(PC, Enabled);
  Code.forget(PC);
}

Stop FastEngine::resume() {
  while (!End && Instructions < InstructionLimit && cycles() < CycleLimit) {
    if (SleepsAt) {
      Slept += sleep(cycles());
      continue;
    }
    if (cycles() >= Io.nextEvent())
      Io.advance(cycles());
    bool Interrupted = Cpu.accepts(Io.interruptLevel());
    if (Interrupted && Instructions != InstructionsAtReturn) {
      takeTrap(interruptTrap(Io.interruptLevel()));
      continue;
    }
    uint64_t Budget = std::min({InstructionLimit - Instructions,
                                std::min(CycleLimit, Io.nextEvent()) - cycles(),
                                Interrupted ? 1 : MaxBurst});
    uint64_t Done = 0;
    if (Observers.empty())
      Done = Port.link() ? Threaded<true>::burst(*this, Budget)
                         : Threaded<false>::burst(*this, Budget);
    Instructions += Done;
    if (Done == Budget)
      continue;
    // A word with a breakpoint stays undecoded, so each burst ends before it.
    if (Breakpoints.count(Cpu.PC))
      return Stop::Breakpoint;
    if (Trap T = Observers.empty() ? step() : stepObserved(); T != Trap::None)
      takeTrap(T);
    pollExit();
  }
  return End.value_or(Stop::Limit);
}

void FastEngine::setWindow(unsigned Window) {
  constexpr size_t Eight = 8 * sizeof(uint32_t);
  auto OutsOf = [this](unsigned W) { return &Stored[8 + 16 * W]; };
  std::memcpy(OutsOf(Cpu.CWP), &Visible[8], 2 * Eight);
  std::memcpy(OutsOf(Cpu.callerOf(Cpu.CWP)), &Visible[24], Eight);
  Cpu.CWP = Window;
  std::memcpy(&Visible[8], OutsOf(Window), 2 * Eight);
  std::memcpy(&Visible[24], OutsOf(Cpu.callerOf(Window)), Eight);
}

llvm::ArrayRef<uint32_t> FastEngine::logicalRegs() {
  setWindow(Cpu.CWP);
  std::copy_n(Visible.begin(), 8, Stored.begin());
  return {Stored.data(), logicalRegCount(Cpu.Windows)};
}

uint32_t FastEngine::windowReg(unsigned Window, unsigned R) const {
  if (R < 8)
    return Visible[R];
  unsigned Logical = logicalReg(Cpu.Windows, Window, R);
  unsigned First = logicalReg(Cpu.Windows, Cpu.CWP, RegO0);
  unsigned Offset = Logical - First + (Logical < First ? 16 * Cpu.Windows : 0);
  return Offset < 24 ? Visible[8 + Offset] : Stored[Logical];
}

void FastEngine::setReg(unsigned R, uint32_t Value) {
  Visible[R ? R : DiscardReg] = Value;
}
