//===- Pipeline.cpp - One step of the pipeline ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/Pipeline.h"
#include "Arch/Semantics.h"
#include "Arch/Spaces.h"
#include "Core/Pipeline/Issue.h"
#include "Core/TailCall.h"

using namespace perm::model;

/// The pipeline as Semantics.h sees it, for the instruction in Memory. Unless
/// it is careful, it comes before Fetch in the step. An access then fails and
/// changes nothing if it could tell, or if it is not a plain one to RAM.
template <Op O, bool Careful> class Pipeline::Core {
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
    if (!has(O, traits::Alternate) &&
        LLVM_LIKELY(P.Port.DCache.Tags.hitsLatestLine(Address))) {
      if (!P.Port.loadPlain(Address, Value))
        return false;
    } else if (!Careful) {
      if (has(O, traits::Alternate) || !P.Front.holdsNothing() ||
          P.Port.link() || !P.Port.loadPlain(Address, Value))
        return false;
      P.Accesses.read(Address, wordsOf<T>(), DataCache::Read::Cached);
    } else if (!P.Port.load(Address, read<T>(Address), Value)) {
      return false;
    }
    if (Careful)
      P.Record.Access.noteRead(Address, Value);
    return true;
  }

  template <class T> PERM_INLINE bool store(uint32_t Address, T Value) {
    if (!Careful) {
      bool IsCommon = P.Port.DCache.isCommonWrite(Address, P.cycles());
      if (!(IsCommon ? P.Front.leavesMemoryAlone()
                     : P.Front.holdsNothing() && !P.Port.link()) ||
          !P.Port.storePlain(Address, Value))
        return false;
      if (IsCommon)
        P.Port.DCache.writeCommon(wordsOf<T>(), P.cycles());
      else
        P.Accesses.write(Address, wordsOf<T>());
      return true;
    }
    uint64_t Cycle = P.Accesses.write(Address, wordsOf<T>());
    if (!P.Port.storePlain(Address, Value)) {
      if (!P.Port.store(Address, Cycle, Value))
        return false;
      P.afterSlowStore(S);
    }
    P.Record.Access.noteWrite(Address, Value);
    return true;
  }

  template <class T, class Fn>
  bool exchange(uint32_t Address, T &Old, Fn Update) {
    if (!Careful || !P.Port.exchange(Address, read<T>(Address), Old, Update))
      return false;
    std::optional<T> New = Update(Old);
    if (New)
      P.Accesses.writeAfterRead(Address);
    P.Record.Access.noteExchange(Address, Old, New);
    P.afterSlowStore(S);
    return true;
  }

  uint32_t loadControl(unsigned Asi, uint32_t Address) {
    uint64_t Now = P.cycles();
    uint32_t Value = P.Port.loadControl(Asi, Address, Now);
    P.Accesses.holdUntil(Now + 1);
    return Value;
  }
  void storeControl(unsigned Asi, uint32_t Address, uint32_t Value) {
    uint64_t Now = P.Front.Time.next();
    P.Port.storeControl(Asi, Address, Value, S.PC, Now);
    P.Accesses.holdUntil(Now);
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

template <Op O> PERM_INLINE void Pipeline::perform(Slot &S) {
  Core<O, true> C(*this, S);
  unsigned OldWindow = Cpu.CWP;
  if (Trap T = execute<O>(C, S.Inst); LLVM_UNLIKELY(T != Trap::None))
    return cancel(S, T);
  ++Instructions;
  if (has(O, traits::System))
    afterSystemInstruction(S, OldWindow);
}

void Pipeline::perform(Slot &S) {
  switch (S.Inst.Opcode) {
#define PERM_OP(Name, ...)                                                     \
  case Op::Name:                                                               \
    return perform<Op::Name>(S);
#include "Arch/Opcodes.def"
  }
}

/// Decode needs the condition codes and the jump target of the instruction in
/// Memory, so that takes effect first. An access to memory comes last instead,
/// because a fetch that misses in the same step gets the bus before it.
template <bool Observed> PERM_INLINE void Pipeline::step() {
  Slot &S = Front.in(MemoryStage);
  bool AccessesMemory = accessesMemory(S.Inst.Opcode);
  bool IsTraced = Observed && Trace.isOn();
  if (IsTraced)
    Trace.beginStep();
  if (Observed && !S.isBubble())
    beginRecord(S);
  if (!AccessesMemory && !S.isBubble())
    perform(S);
  if (IsTraced)
    Trace.beforeDecode();
  bool HasFetched = Front.step();
  if (IsTraced)
    Trace.afterDecode(HasFetched);
  if (AccessesMemory)
    perform(S);
  ++*S.Counter;
  Front.Time.tick();
  if (Observed && !S.isBubble())
    finishRecord();
  if (IsTraced)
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

/// The same steps without observers, and faster. Each step is two handlers, one
/// for the operation in Memory and one for that in Decode, and each jumps to
/// the next. They give anything rare to the careful form, and return when the
/// alarm is due.
struct Pipeline::Threaded {
  /// Only the first handler of a step uses the slot, which is the one in
  /// Memory.
  using Handler = PERM_HANDLER void(Pipeline &, Slot *);
  using Move = DecodeUnit::Move;
  using Shadow = DecodeUnit::Shadow;
  static Handler *const Executors[], *const Decoders[],
                                         *const DecodersBehindBranch[];

  /// The first operation that Decode treats as it does \p O.
  static constexpr Op modelOf(Op O) {
    if (O == Op::Undecoded)
      return O;
    constexpr unsigned Relevant = traits::SetsIcc | traits::SetsY;
    unsigned K = 1;
    while (classOf(Op(K)) != classOf(O) ||
           ((infoOf(Op(K)).Traits ^ infoOf(O).Traits) & Relevant))
      ++K;
    return Op(K);
  }

  /// Decode has done all the work of a branch or a permi.
  static constexpr Op effectOf(Op O) {
    return isAny(classOf(O), OpClass::Goto, OpClass::Branch, OpClass::Permi)
               ? Op::Nop
               : O;
  }

  PERM_INLINE static PERM_HANDLER void start(Pipeline &P, Slot *) {
    Slot *S = &P.Front.in(MemoryStage);
    if (S->isBubble()) {
      PERM_TAIL_CALL return execute<Op::Undecoded>(P, S);
    }
    PERM_TAIL_CALL return Executors[unsigned(S->Inst.Opcode)](P, S);
  }

  PERM_INLINE static PERM_HANDLER void goOn(Pipeline &P, Slot *S) {
    if (LLVM_UNLIKELY(P.cycles() >= P.Alarm))
      return;
    PERM_TAIL_CALL return start(P, S);
  }

  LLVM_ATTRIBUTE_NOINLINE static PERM_HANDLER void stepCarefully(Pipeline &P,
                                                                 Slot *S) {
    P.step<false>();
    PERM_TAIL_CALL return goOn(P, S);
  }

  template <Op O>
  LLVM_ATTRIBUTE_NOINLINE static PERM_HANDLER void execute(Pipeline &P,
                                                           Slot *S) {
    DecodeUnit &Front = P.Front;
    if constexpr (O != Op::Undecoded) {
      Core<O, false> C(P, *S);
      if (has(O, traits::System) ||
          LLVM_UNLIKELY(model::execute<O>(C, S->Inst) != Trap::None)) {
        PERM_TAIL_CALL return stepCarefully(P, S);
      }
      ++P.Instructions;
    }
    ++*S->Counter;
    auto Decoded = unsigned(Front.operation());
    if (!Front.isInShadow()) {
      // The host predicts a branch better than a jump through a table.
      if (Decoded == unsigned(Op::Undecoded)) {
        PERM_TAIL_CALL return decode<false, Op::Undecoded>(P, S);
      }
      PERM_TAIL_CALL return Decoders[Decoded](P, S);
    }
    if (Front.shadow() == Shadow::Branch) {
      PERM_TAIL_CALL return DecodersBehindBranch[Decoded](P, S);
    }
    PERM_TAIL_CALL return finishBy<&DecodeUnit::stepBehindJump>(P, S);
  }

  template <bool IsSpeculative, Op O>
  LLVM_ATTRIBUTE_NOINLINE static PERM_HANDLER void decode(Pipeline &P,
                                                          Slot *S) {
    if (IsSpeculative && P.Front.mispredicts()) {
      PERM_TAIL_CALL return finishBy<&DecodeUnit::recover>(P, S);
    }
    Move M = P.Front.decode<IsSpeculative>(O);
    if (LLVM_LIKELY(P.Front.followQuickly(M))) {
      P.Front.Time.tick();
      PERM_TAIL_CALL return goOn(P, S);
    }
    switch (M) {
#define PERM_MOVE(Name)                                                        \
  case Move::Name:                                                             \
    PERM_TAIL_CALL return follow<IsSpeculative, Move::Name>(P, S);
      PERM_MOVE(Stay)
      PERM_MOVE(Advance)
      PERM_MOVE(Turn)
      PERM_MOVE(Refetch)
      PERM_MOVE(Probe)
      PERM_MOVE(Stall)
#undef PERM_MOVE
    }
  }

  template <bool IsSpeculative, Move M>
  LLVM_ATTRIBUTE_NOINLINE static PERM_HANDLER void follow(Pipeline &P,
                                                          Slot *S) {
    P.Front.followSlowly(M, IsSpeculative);
    P.Front.Time.tick();
    PERM_TAIL_CALL return goOn(P, S);
  }

  template <bool (DecodeUnit::*Part)()>
  LLVM_ATTRIBUTE_NOINLINE static PERM_HANDLER void finishBy(Pipeline &P,
                                                            Slot *S) {
    (P.Front.*Part)();
    P.Front.Time.tick();
    PERM_TAIL_CALL return goOn(P, S);
  }
};

Pipeline::Threaded::Handler *const Pipeline::Threaded::Executors[] = {
#define PERM_OP(Name, ...) execute<effectOf(Op::Name)>,
#include "Arch/Opcodes.def"
};

Pipeline::Threaded::Handler *const Pipeline::Threaded::Decoders[] = {
#define PERM_OP(Name, ...) decode<false, modelOf(Op::Name)>,
#include "Arch/Opcodes.def"
};

Pipeline::Threaded::Handler *const Pipeline::Threaded::DecodersBehindBranch[] =
    {
#define PERM_OP(Name, ...) decode<true, modelOf(Op::Name)>,
#include "Arch/Opcodes.def"
};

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
  for (;;) {
    if (LLVM_UNLIKELY(cycles() >= Alarm))
      if (std::optional<Stop> Why = attend())
        return *Why;
    if (Observers.empty())
      Threaded::start(*this, nullptr);
    else
      step<true>();
  }
}
