//===- Recover.cpp - From machine instructions to steps -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Shuffle/Recover.h"
#include "CodeGen/Analysis/Transfers.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

constexpr unsigned XorsPerSwap = 3;

/// The swap that \p First begins, if it begins a ^= b; b ^= a; a ^= b.
static std::optional<perm::Instruction>
decodeXorSwap(const MachineInstr &First, const PermTarget &Target) {
  std::optional<perm::Instruction> Xor = Target.decodeXor(First);
  if (!Xor)
    return std::nullopt;
  auto At = First.getIterator();
  auto End = First.getParent()->instr_end();
  for (unsigned N = 1; N != XorsPerSwap; ++N) {
    std::swap(Xor->Regs[0], Xor->Regs[1]);
    At = next_nodbg(At, End);
    if (At == End)
      return std::nullopt;
    std::optional<perm::Instruction> Next = Target.decodeXor(*At);
    if (!Next || Next->Regs != Xor->Regs)
      return std::nullopt;
  }
  return perm::Instruction{Opcode::Permi5, Xor->Regs};
}

Glance codegen::glance(MachineBasicBlock &MBB, const PermTarget &Target) {
  const BitVector &Opcodes = Target.shuffleOpcodes();
  MachineInstr *First = nullptr;
  MachineInstr *SinceCall = nullptr;
  for (MachineInstr &MI : MBB.instrs()) {
    if (SinceCall && MI.getDesc().isCall())
      SinceCall = nullptr;
    if (!Opcodes[MI.getOpcode()])
      continue;
    std::optional<perm::Instruction> I = Target.decode(MI);
    if (!I)
      I = decodeXorSwap(MI, Target);
    if (!I)
      continue;
    if (SinceCall)
      return {First, SinceCall};
    SinceCall = &MI;
    if (!First)
      First = &MI;
    if (I->Op != Opcode::Mov || I->Regs[0] == I->Regs[1] ||
        any_of(MI.explicit_operands(), [](const MachineOperand &MO) {
          return MO.isUndef() || MO.isDead();
        }))
      return {First, &MI};
  }
  return {First, nullptr};
}

static bool isBarrier(const MachineInstr &MI, const PermTarget &Target) {
  return MI.isCall() || MI.isTerminator() || MI.isInlineAsm() ||
         MI.isPosition() || MI.isBundled() || MI.hasUnmodeledSideEffects() ||
         Target.changesWindow(MI);
}

/// \p Uses tells which of the sources have a value.
static ParallelCopy transfersOf(const perm::Instruction &I, RegSet Uses,
                                const RegisterFile &File) {
  ParallelCopy Copy;
  forEachTransfer(I, [&](Reg From, Reg To) {
    Copy.assign(File.set(From) & Uses ? File.number(From)
                                      : ParallelCopy::Undefined,
                File.number(To));
  });
  return Copy;
}

/// Appends the step that begins with \p MI, and returns its last instruction.
static MachineInstr &addStep(MachineInstr &MI, const RegisterFile &File,
                             RecoveredBlock &Block) {
  const PermTarget &Target = File.target();
  Block.Instrs.push_back(&MI);
  Step &S = Block.Steps.emplace_back();
  Effects E = File.effects(MI);
  S.Uses = E.Uses;
  S.Defs = S.Writes = E.Defs;
  if (isBarrier(MI, Target)) {
    S.What = Step::Barrier;
    return MI;
  }

  if (!Target.shuffleOpcodes()[MI.getOpcode()])
    return MI;
  std::optional<perm::Instruction> I = Target.decode(MI);
  bool IsXorSwap = !I;
  if (IsXorSwap)
    I = decodeXorSwap(MI, Target);
  if (!I)
    return MI;
  if (File.set(*I) & ~File.writable()) {
    if (!IsXorSwap)
      Block.Fixed.push_back(Block.Steps.size() - 1);
    return MI;
  }

  S.What = Target.foldsIntoRestore(MI) ? Step::FreeCopy : Step::Copy;
  S.Uses &= File.writable(); // A mov may also name a register that is zero.
  S.CopyIndex = Block.Copies.size();
  Block.Copies.push_back(transfersOf(*I, S.Uses, File));
  S.Defs = Block.Copies.back().written();
  S.Writes = S.Defs | E.Declares;
  S.Length = IsXorSwap ? XorsPerSwap : 1;
  return IsXorSwap ? *Block.instructions(Block.Steps.size() - 1).back() : MI;
}

/// The registers whose liveness at the end of the block can matter to a copy.
static RegSet registersInDoubt(ArrayRef<Step> Steps) {
  RegSet InDoubt = 0;
  RegSet Recent = 0; // Named by a copy since the last barrier.
  for (const Step &S : Steps) {
    if (S.What == Step::Barrier)
      Recent = 0;
    if (S.isCopy())
      Recent |= S.Uses | S.Writes;
    // A copy may sink below a reader, but not below a barrier.
    InDoubt = ((InDoubt & ~S.Uses) | Recent) & ~(S.isCopy() ? 0 : S.Defs);
    Recent &= InDoubt;
  }
  return InDoubt;
}

void codegen::recover(MachineInstr &First, const RegisterFile &File,
                      Liveness &Live, bool AllRegisters,
                      RecoveredBlock &Block) {
  MachineBasicBlock &MBB = *First.getParent();
  Block.Steps.clear();
  Block.Copies.clear();
  Block.Instrs.clear();
  Block.Fixed.clear();
  for (auto At = First.getIterator(); At != MBB.instr_end(); ++At)
    if (!At->isDebugInstr())
      At = addStep(*At, File, Block).getIterator();
  Block.Instrs.push_back(nullptr);
  Block.Steps.emplace_back().What = Step::Barrier;

  RegSet LiveAfter = Live.liveOutAmong(
      MBB, AllRegisters ? File.writable() : registersInDoubt(Block.Steps));
  for (size_t N = Block.Steps.size(); N-- != 0;) {
    Step &S = Block.Steps[N];
    if (S.What == Step::Barrier && Block.Instrs[N])
      LiveAfter |= Live.liveAtSideExit(*Block.Instrs[N]);
    S.LiveAfter = LiveAfter | ~File.writable();
    LiveAfter = S.liveBefore();
  }
}

SmallVector<MachineInstr *, 4>
RecoveredBlock::instructions(ArrayRef<unsigned> Members) const {
  SmallVector<MachineInstr *, 4> All;
  for (unsigned Member : Members) {
    PERM_ASSERT(Instrs[Member], "the block's end is no instruction");
    auto At = Instrs[Member]->getIterator();
    All.push_back(&*At);
    for (unsigned N = 1; N != Steps[Member].Length; ++N) {
      At = next_nodbg(At, At->getParent()->instr_end());
      All.push_back(&*At);
    }
  }
  return All;
}
