//===- Liveness.cpp - Which registers will be read again ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Analysis/Liveness.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

static bool mayLeaveEarly(const MachineInstr &MI) {
  return MI.getDesc().isCall() || MI.isInlineAsm();
}

static bool isSideExit(const MachineBasicBlock &Successor) {
  return Successor.isEHPad() || Successor.isInlineAsmBrIndirectTarget();
}

Liveness::Liveness(const MachineFunction &MF, const RegisterFile &File,
                   OnDemand)
    : File(File), Blocks(MF.getNumBlockIDs()) {}

Liveness::Liveness(const MachineFunction &MF, const RegisterFile &File)
    : Liveness(MF, File, OnDemand()) {
  complete(MF);
}

Liveness::Liveness(const MachineFunction &MF, const RegisterFile &File,
                   AsAllocated)
    : Liveness(MF, File, OnDemand()) {
  Unwound = File.exceptionRegisters() & File.writable();
  OnlyLastCallThrows = true;
  complete(MF);
}

Liveness::Block &Liveness::summarize(const MachineBasicBlock &MBB,
                                     std::optional<RegSet> Wanted) {
  PERM_ASSERT(size_t(MBB.getNumber()) < Blocks.size(),
              "a block must be older than the analysis");
  Block &B = Blocks[MBB.getNumber()];
  if (B.IsSummarized)
    return B;
  auto At = B.Seen ? std::next(B.Seen->getIterator()) : MBB.instr_begin();
  for (; At != MBB.instr_end(); ++At) {
    if (Wanted && !(*Wanted & ~B.LiveIn & ~B.Defs))
      return B;
    B.Seen = &*At;
    Effects E = File.effects(*At);
    B.LiveIn |= E.Uses & ~B.Defs;
    B.Defs |= E.Defs;
    if (!B.MayHaveLeft || (OnlyLastCallThrows && At->getDesc().isCall())) {
      B.DefsBeforeSideExit = B.Defs;
      B.MayHaveLeft = mayLeaveEarly(*At);
    }
  }
  B.IsSummarized = true;
  return B;
}

void Liveness::complete(const MachineFunction &MF) {
  if (std::exchange(IsComplete, true))
    return;
  for (const MachineBasicBlock &MBB : MF)
    summarize(MBB);

  // A set only grows, so a block returns to the list at most NumRegs times.
  SmallVector<const MachineBasicBlock *, 64> Changed(make_pointer_range(MF));
  while (!Changed.empty()) {
    const MachineBasicBlock &MBB = *Changed.pop_back_val();
    RegSet Live = liveOnEdgeTo(MBB) & File.writable();
    for (const MachineBasicBlock *Pred : MBB.predecessors()) {
      Block &P = Blocks[Pred->getNumber()];
      RegSet Through =
          Live & ~(isSideExit(MBB) ? P.DefsBeforeSideExit : P.Defs);
      if (Through & ~P.LiveIn) {
        P.LiveIn |= Through;
        Changed.push_back(Pred);
      }
    }
  }
}

/// The registers of \p Wanted that some path from the end of \p From reads
/// before it writes them. Breadth first, since a reader is usually near.
RegSet Liveness::search(const MachineBasicBlock &From, RegSet Wanted) {
  SmallVector<std::pair<const MachineBasicBlock *, RegSet>, 128> Queue;
  for (const MachineBasicBlock *Successor : From.successors())
    Queue.emplace_back(Successor, Wanted);

  RegSet Live = 0;
  for (size_t Next = 0; Next != Queue.size() && Live != Wanted; ++Next) {
    auto [MBB, Open] = Queue[Next];
    Open &= ~Live & ~Blocks[MBB->getNumber()].Searched;
    if (Open == 0)
      continue;
    Block &B = summarize(*MBB, Open);
    B.Searched |= Open;
    Live |= Open & B.LiveIn;
    for (const MachineBasicBlock *Successor : MBB->successors())
      if (RegSet Through =
              Open & ~Live &
              ~(isSideExit(*Successor) ? B.DefsBeforeSideExit : B.Defs))
        Queue.emplace_back(Successor, Through);
  }

  for (const auto &Entry : Queue)
    Blocks[Entry.first->getNumber()].Searched = 0;
  SearchSteps += Queue.size();
  return Live;
}

RegSet Liveness::liveOutAmong(const MachineBasicBlock &MBB, RegSet Wanted) {
  // Searches may cover the same ground, so a budget keeps the total linear.
  constexpr size_t StepsPerBlock = 2;
  if (SearchSteps > StepsPerBlock * Blocks.size() ||
      any_of(make_pointee_range(MBB.successors()), isSideExit))
    complete(*MBB.getParent());
  Wanted &= File.writable();
  return ~Wanted | (IsComplete ? liveOut(MBB) : search(MBB, Wanted));
}

RegSet Liveness::liveOut(const MachineBasicBlock &MBB) const {
  RegSet Live = ~File.writable();
  for (const MachineBasicBlock *Successor : MBB.successors())
    Live |= liveOnEdgeTo(*Successor);
  return Live;
}

RegSet Liveness::liveAtSideExit(const MachineInstr &MI) const {
  RegSet Live = 0;
  if (mayLeaveEarly(MI))
    for (const MachineBasicBlock *Successor : MI.getParent()->successors())
      if (isSideExit(*Successor))
        Live |= liveOnEdgeTo(*Successor);
  return Live;
}

void Liveness::updateLiveInLists(MachineFunction &MF) const {
  for (MachineBasicBlock &MBB : MF) {
    std::vector<MachineBasicBlock::RegisterMaskPair> Old;
    MBB.clearLiveIns(Old);
    RegSet Listed = liveIn(MBB) & File.writable();
    for (const MachineBasicBlock::RegisterMaskPair &LiveIn : Old) {
      RegSet Covered = File.set(LiveIn.PhysReg);
      if (Covered == 0)
        MBB.addLiveIn(LiveIn);
      Listed |= Covered & ~File.writable();
    }
    forEachReg(Listed,
               [&](unsigned Number) { MBB.addLiveIn(File.reg(Number)); });
    MBB.sortUniqueLiveIns();
  }
}
