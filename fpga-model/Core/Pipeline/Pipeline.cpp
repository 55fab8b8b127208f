//===- Pipeline.cpp - One step of the pipeline ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/Pipeline.h"
#include "Arch/Semantics.h"
#include "Arch/Spaces.h"
#include "Core/Pipeline/Issue.h"

using namespace perm::model;

/// The pipeline as Semantics.h sees it, for the instruction in Memory.
template <Op O, bool Observed> class Pipeline::Core {
public:
  Core(Pipeline &P, const Slot &S) : P(P), S(S) {}

  State &state() { return P.Cpu; }
  uint32_t pc() const { return S.PC; }
  uint32_t left() const { return P.Registers[S.Rs1]; }
  uint32_t right() const { return rightRegister() + S.Inst.Imm; }
  uint32_t rightRegister() const { return P.Registers[S.Rs2]; }
  uint32_t data() const {
    return S.Inst.Rd == DiscardReg ? 0 : P.Registers[S.Rd];
  }
  uint32_t dataOdd() const { return P.Registers[S.RdOdd]; }
  void setResult(uint32_t Value) { P.Registers[S.Rd] = Value; }
  void setResultOdd(uint32_t Value) { P.Registers[S.RdOdd] = Value; }
  void setWindow(unsigned Window) { P.Cpu.CWP = Window; }

  // Decode has done these two.
  template <Op> void permute() {}
  void branch(bool, bool, uint32_t) {}
  void jump(uint32_t Target) { P.Front.jumpTo(Target); }

  template <class T> PERM_INLINE bool load(uint32_t Address, T &Value) {
    bool Hits = !has(O, traits::Alternate) &&
                P.Port.DCache.Tags.hitsLatestLine(Address);
    if (!(LLVM_LIKELY(Hits) ? P.Port.loadPlain(Address, Value)
                            : P.Port.load(Address, read<T>(Address), Value)))
      return false;
    if (Observed)
      P.Record.Access.noteRead(Address, Value);
    return true;
  }

  template <class T> PERM_INLINE bool store(uint32_t Address, T Value) {
    uint64_t Cycle = P.Accesses.write(Address, wordsOf<T>());
    if (LLVM_UNLIKELY(!P.Port.storePlain(Address, Value))) {
      if (!P.Port.store(Address, Cycle, Value))
        return false;
      P.afterSlowStore(S);
    }
    if (Observed)
      P.Record.Access.noteWrite(Address, Value);
    return true;
  }

  template <class T, class Fn>
  bool exchange(uint32_t Address, T &Old, Fn Update) {
    if (!P.Port.exchange(Address, read<T>(Address), Old, Update))
      return false;
    std::optional<T> New = Update(Old);
    if (New)
      P.Accesses.writeAfterRead(Address);
    if (Observed)
      P.Record.Access.noteExchange(Address, Old, New);
    P.afterSlowStore(S);
    return true;
  }

  uint32_t loadControl(unsigned Asi, uint32_t Address) {
    return P.Port.loadControl(Asi, Address, P.cycles());
  }
  void storeControl(unsigned Asi, uint32_t Address, uint32_t Value) {
    P.Port.storeControl(Asi, Address, Value, P.Front.Time.next());
  }
  void flush() { P.Port.flushCaches(P.cycles()); }
  void powerDown() { P.powerDown(S.PC); }

private:
  template <class T> static constexpr unsigned wordsOf() {
    return sizeof(T) == 8 ? 2 : 1;
  }

  /// Waits for a read that is not the common hit.
  template <class T> uint64_t read(uint32_t Address) {
    constexpr bool IsAlternate = has(O, traits::Alternate);
    auto Kind = DataCache::Read::Cached;
    if (classOf(O) == OpClass::Atomic ||
        (IsAlternate && asi::forcesMiss(S.Inst.asi())))
      Kind = DataCache::Read::ForcedMiss;
    if (!P.Port.isRam(Address) ||
        (IsAlternate && S.Inst.asi() == asi::Bypass)) {
      Kind = DataCache::Read::Uncached;
      P.Alarm = 0;
    }
    return P.Accesses.read(Address, wordsOf<T>(), Kind);
  }

  Pipeline &P;
  const Slot &S;
};

template <Op O, bool Observed> PERM_INLINE void Pipeline::perform(Slot &S) {
  Core<O, Observed> C(*this, S);
  unsigned OldWindow = Cpu.CWP;
  if (Trap T = execute<O>(C, S.Inst); LLVM_UNLIKELY(T != Trap::None))
    return cancel(S, T);
  ++Instructions;
  if (has(O, traits::System))
    afterSystemInstruction(S, OldWindow);
}

template <bool Observed, bool AccessesMemory>
PERM_INLINE void Pipeline::perform(Slot &S) {
  switch (S.Inst.Opcode) {
#define PERM_OP(Name, ...)                                                     \
  case Op::Name:                                                               \
    if constexpr (accessesMemory(Op::Name) != AccessesMemory)                  \
      __builtin_unreachable();                                                 \
    else if constexpr (Op::Name != Op::Undecoded)                              \
      perform<Op::Name, Observed>(S);                                          \
    return;
#include "Arch/Opcodes.def"
  }
  __builtin_unreachable();
}

template <bool Observed> PERM_INLINE bool Pipeline::stepFront() {
  if (!Observed || !Trace.isOn())
    return Front.step();
  Trace.beforeDecode();
  bool HasFetched = Front.step();
  Trace.afterDecode(HasFetched);
  return HasFetched;
}

/// Decode needs the condition codes and the jump target of the instruction in
/// Memory, so that takes effect first. An access to memory comes last instead,
/// because a fetch that misses in the same step gets the bus before it.
template <bool Observed> PERM_INLINE void Pipeline::step() {
  Slot &S = Front.in(MemoryStage);
  bool AccessesMemory = accessesMemory(S.Inst.Opcode);
  if (Observed && Trace.isOn())
    Trace.beginStep();
  if (Observed && !S.isBubble())
    beginRecord(S);
  if (!AccessesMemory)
    perform<Observed, false>(S);
  stepFront<Observed>();
  if (AccessesMemory)
    perform<Observed, true>(S);
  ++*S.Counter;
  Front.Time.tick();
  if (Observed && !S.isBubble())
    finishRecord();
  if (Observed && Trace.isOn())
    Trace.endStep();
}

PERM_INLINE void Pipeline::beginRecord(const Slot &S) {
  uint32_t Word = 0;
  Port.loadPlain(S.PC, Word);
  Record.begin(S.Inst, Word, S.PC, S.NPC, Registers[S.Rs1], Registers[S.Rs2]);
}

PERM_INLINE void Pipeline::finishRecord() {
  Record.finish(Cpu, [&](unsigned R) { return windowReg(Cpu.CWP, R); });
  for (Observer *O : Observers)
    O->retired(Record);
}

template <bool Observed> Stop Pipeline::runSteps() {
  for (;;) {
    if (LLVM_UNLIKELY(Front.Time.now() >= Alarm))
      if (std::optional<Stop> Why = attend())
        return *Why;
    step<Observed>();
  }
}

Stop Pipeline::resume() {
  if (!std::exchange(HasStarted, true))
    Front.restart(0, Cpu.PC, Event::Drain);
  if (Stopped && *Stopped != premises() && !SleepsAt) {
    cancel(Front.in(MemoryStage), Trap::None);
    Pending = {Trap::None, Cpu.PC, Cpu.NPC};
    step<true>();
  }
  Stopped.reset();
  Alarm = 0;
  return Observers.empty() ? runSteps<false>() : runSteps<true>();
}
