//===- Region.cpp - Straight code that may be reordered -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Region.h"
#include "CodeGen/Leon3/Timing.h"
#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "Support/Assert.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace perm::sparc;

static const TargetRegisterInfo &registersOf(const MachineInstr &MI) {
  return *MI.getMF()->getSubtarget().getRegisterInfo();
}

static bool memoryKeepsOrder(const MachineInstr &A, const MachineInstr &B) {
  return A.mayLoadOrStore() && B.mayLoadOrStore() &&
         (A.hasOrderedMemoryRef() || B.hasOrderedMemoryRef() ||
          A.mayAlias(nullptr, B, /*UseTBAA=*/false));
}

Region::Node Region::describe(const MachineInstr &MI) {
  const TargetRegisterInfo &TRI = registersOf(MI);
  // A call or a return reads its arguments only after its delay slot.
  bool ReadsLate = MI.isCall() || MI.getOpcode() == SP::RETL;
  Node N;
  N.MI = &MI;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.getReg() && MO.getReg() != SP::G0 &&
        !(ReadsLate && MO.isImplicit()))
      for (MCRegUnit Unit : TRI.regunits(MO.getReg()))
        (MO.isDef() ? N.Writes : N.Reads)[Unit] = true;
  if (MI.isCall())
    N.Writes[*TRI.regunits(SP::O7).begin()] = true;
  return N;
}

/// Finds the writers of what \p User reads, among the nodes before \p End.
void Region::findInputs(Node &User, unsigned End) const {
  Units Wanted = User.Reads;
  for (unsigned I = End; I-- != 0 && Wanted.any();) {
    const Node &Maker = Nodes[I];
    if ((Maker.Writes & Wanted).none())
      continue;
    Wanted &= ~Maker.Writes;
    Register Result = Maker.MI->all_defs().begin()->getReg();
    User.Inputs.emplace_back(I, timing::latency(*Maker.MI, *User.MI, Result));
  }
}

Region::Region(ArrayRef<MachineInstr *> Instrs, const MachineInstr *ExitInstr) {
  PERM_ASSERT(!Instrs.empty() && Instrs.size() <= MaxSize,
              "a region must fit the bits of a word");
  PERM_ASSERT(registersOf(*Instrs.front()).getNumRegUnits() <= Units().size(),
              "each register unit needs a bit");
  for (const MachineInstr *MI : Instrs) {
    Node New = describe(*MI);
    Units Touched = New.Reads | New.Writes;
    for (auto [I, Old] : enumerate(Nodes))
      if ((Old.Writes & Touched).any() || (Old.Reads & New.Writes).any() ||
          memoryKeepsOrder(*Old.MI, *MI)) {
        New.After |= uint64_t(1) << I;
        Old.IsLast = false;
      }
    findInputs(New, Nodes.size());
    Nodes.push_back(std::move(New));
  }
  if (ExitInstr) {
    Exit = describe(*ExitInstr);
    findInputs(*Exit, Nodes.size());
    if (ExitInstr->getOpcode() == SP::BCOND && !Exit->Inputs.empty()) {
      Compare = Exit->Inputs.front().first;
      Exit->Inputs.clear();
    }
  }
  computeHeights();
}

/// A node's height is the least number of cycles from its start to the exit's.
void Region::computeHeights() {
  auto Raise = [&](unsigned I, unsigned Height) {
    Nodes[I].Height = std::max(Nodes[I].Height, Height);
  };
  if (Exit)
    for (auto [Maker, Latency] : Exit->Inputs)
      Raise(Maker, Latency);
  if (Compare)
    Raise(*Compare, 1 + timing::WrongPrediction);
  unsigned LaterStores = 0;
  for (unsigned I = Nodes.size(); I-- != 0;) {
    const Node &N = Nodes[I];
    Raise(I, timing::latency(*N.MI));
    if (N.MI->mayStore()) {
      Raise(I, LaterStores + timing::issue(*N.MI));
      LaterStores += timing::writeBuffer(*N.MI);
    }
    for (uint64_t Rest = N.After; Rest; Rest &= Rest - 1)
      Raise(countr_zero(Rest), N.Height + 1);
    for (auto [Maker, Latency] : N.Inputs)
      Raise(Maker, N.Height + Latency);
  }
}

bool Region::fitsSlot(unsigned I) const {
  const Node &N = Nodes[I];
  return Exit && Exit->MI->hasDelaySlot() && N.IsLast &&
         !N.MI->isMetaInstruction() &&
         !N.MI->definesRegister(SP::FCC0, nullptr) &&
         (N.Writes & Exit->Reads).none() &&
         ((N.Reads | N.Writes) & Exit->Writes).none();
}

unsigned Region::earliest(const Node &N, const Clock &C) {
  unsigned Cycle = N.MI->mayStore() ? std::max(C.Now, C.BufferFree) : C.Now;
  for (auto [Maker, Latency] : N.Inputs)
    Cycle = std::max(Cycle, C.Started[Maker] + Latency);
  return Cycle;
}

void Region::start(unsigned I, Clock &C) const {
  const MachineInstr &MI = *Nodes[I].MI;
  C.Started[I] = earliest(Nodes[I], C);
  C.Now = C.Started[I] + timing::issue(MI);
  if (MI.mayStore())
    C.BufferFree = C.Started[I] + timing::writeBuffer(MI);
}

Region::Order Region::original(std::optional<unsigned> Slot) const {
  Order Body;
  for (unsigned I = 0; I != Nodes.size(); ++I)
    if (I != Slot)
      Body.push_back(I);
  return Body;
}

/// Takes each time the node that can start soonest, and of those the highest.
Region::Order Region::schedule(std::optional<unsigned> Slot) const {
  Order Waiting = original(Slot);
  Order Body;
  uint64_t Done = 0;
  Clock C;
  while (!Waiting.empty()) {
    unsigned *Best = nullptr;
    std::pair<unsigned, int> BestRank;
    for (unsigned &I : Waiting) {
      if (Nodes[I].After & ~Done)
        continue;
      std::pair Rank(earliest(Nodes[I], C), -static_cast<int>(Nodes[I].Height));
      if (!Best || Rank < BestRank) {
        Best = &I;
        BestRank = Rank;
      }
    }
    PERM_ASSERT(Best, "dependences point backwards, so one node is ready");
    start(*Best, C);
    Done |= uint64_t(1) << *Best;
    Body.push_back(*Best);
    Waiting.erase(Best);
  }
  return Body;
}

Region::Run Region::simulate(const Order &Body,
                             std::optional<unsigned> Slot) const {
  Clock C;
  for (unsigned I : Body)
    start(I, C);
  unsigned ExitStart = Exit ? earliest(*Exit, C) : C.Now;
  // The slot's first cycle passes whether it is filled or not.
  unsigned SlotExtra = 0;
  if (Slot) {
    C.Now = ExitStart + 1;
    start(*Slot, C);
    SlotExtra = C.Now - (ExitStart + 2);
  }
  Run Result{ExitStart + SlotExtra, 0};
  if (Compare)
    Result.IfNotTaken =
        timing::lostIfNotTaken(ExitStart - C.Started[*Compare] - 1 + SlotExtra);
  return Result;
}
