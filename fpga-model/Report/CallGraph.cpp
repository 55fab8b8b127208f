//===- CallGraph.cpp - Who calls whom, and at what cost -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Report/CallGraph.h"
#include <numeric>

using namespace llvm;
using namespace perm;
using namespace perm::model;

static constexpr unsigned LinkReg = 15, CallersLinkReg = 31;

uint64_t Cost::cycles() const {
  return std::accumulate(Stalls.begin(), Stalls.end(), Instructions);
}

Cost &Cost::operator+=(const Cost &More) {
  Instructions += More.Instructions;
  Moves += More.Moves;
  Permis += More.Permis;
  for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
    Stalls[Cause] += More.Stalls[Cause];
  return *this;
}

Cost &Cost::operator-=(const Cost &Less) {
  Instructions -= Less.Instructions;
  Moves -= Less.Moves;
  Permis -= Less.Permis;
  for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
    Stalls[Cause] -= Less.Stalls[Cause];
  return *this;
}

const model::Function &CallGraph::functionAt(uint32_t PC) const {
  const Function *F = Loaded.functionAt(PC);
  return F ? *F : Unknown;
}

CallGraph::Site &CallGraph::siteAt(uint32_t PC) {
  if (auto Known = Sites.find(PC); LLVM_LIKELY(Known != Sites.end()))
    return Known->second;
  // The ledger has one row for all addresses outside RAM.
  const uint64_t *Stalls = &Cpu.events().at(PC, Event(0));
  if (Stalls == &Cpu.events().at(0, Event(0)))
    PC = 0;
  return Sites.try_emplace(PC, Site{&functionAt(PC), Stalls, {}}).first->second;
}

void CallGraph::collectStalls(Site &S) {
  for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause) {
    Total.Stalls[Cause] += S.Stalls[Cause] - S.Own.Stalls[Cause];
    S.Own.Stalls[Cause] = S.Stalls[Cause];
  }
}

void CallGraph::push(Frame::Kind How, uint32_t From, const Function &F) {
  auto [At, IsNew] = Callees.try_emplace(&F);
  Callee &C = At->second;
  Arc *A = nullptr;
  if (How != Frame::Root) {
    A = &AllArcs[{From, F.Address}];
    ++A->Calls;
    if (IsNew)
      C = {0, &functionAt(From), A};
  }
  Stack.push_back({How, &F, How == Frame::Tail ? Stack.back().SP : SP,
                   C.Frames++ == 0 ? A : nullptr, Total});
}

void CallGraph::popTo(size_t Depth) {
  for (; Stack.size() > Depth; Stack.pop_back()) {
    const Frame &Top = Stack.back();
    --Callees[Top.Callee].Frames;
    if (Top.Charged)
      (Top.Charged->Inclusive += Total) -= Top.AtEntry;
  }
}

/// The topmost frame that is not a tail call's.
size_t CallGraph::baseOfTop() const {
  size_t Base = Stack.size() - 1;
  while (Stack[Base].How == Frame::Tail)
    --Base;
  return Base;
}

/// A loop of tail calls goes back to its earlier frame, and so needs no memory.
void CallGraph::tailCall(uint32_t From, const Function &F) {
  for (size_t K = baseOfTop(); K != Stack.size(); ++K) {
    if (Stack[K].Callee == &F) {
      ++AllArcs[{From, F.Address}].Calls;
      return popTo(K + 1);
    }
  }
  push(Frame::Tail, From, F);
}

/// Ends the frames that the jmpl \p T has left.
void CallGraph::unwind(const Transfer &T, uint32_t PC, const Function &In) {
  bool IsEntry = PC == In.Address;
  for (;;) {
    size_t Base = baseOfTop();
    const Frame &F = Stack[Base];
    bool HasLeftFunction = !IsEntry && Stack.back().Callee != &In;
    // A handler that enables traps and jumps away will never reach its rett.
    if ((F.How == Frame::Call && F.SP < SP) ||
        (F.How == Frame::Trap && F.SP <= SP && HasLeftFunction &&
         Cpu.state().ET)) {
      popTo(Base);
      continue;
    }
    // A jump through a table, before the save of a function that has called
    // itself, also lands in the caller with the caller's stack.
    if (IsEntry || !(HasLeftFunction || T.JumpsToLink))
      return;
    for (size_t K = Stack.size() - 1;
         Stack[K].SP == SP && isAny(Stack[K].How, Frame::Call, Frame::Tail);
         --K)
      if (Stack[K].How == Frame::Call && Stack[K - 1].Callee == &In)
        return popTo(K);
    return;
  }
}

void CallGraph::land(const Transfer &T, uint32_t PC, const Function &In) {
  // Position-independent code calls into itself to learn its address.
  bool IsEntry = PC == In.Address;
  bool IsElsewhere = &In != Stack.back().Callee;
  if (T.Links && Link == T.PC && Stack.size() < MaxDepth) {
    if (IsEntry || IsElsewhere)
      push(Frame::Call, T.PC, In);
    return;
  }
  if (T.IsJmpl)
    unwind(T, PC, In);
  if (IsEntry || &In != Stack.back().Callee)
    tailCall(T.PC, In);
}

void CallGraph::leaveTrap() {
  Pending.reset();
  for (size_t K = Stack.size() - 1; K != 0; --K) {
    if (Stack[K].How != Frame::Trap)
      continue;
    uint32_t From = Stack[K].TrapPC;
    Pending = Stack[K].Interrupted;
    popTo(K);
    collectStalls(siteAt(From));
    Recent = {From, From};
    RecentTransfers = {};
    return;
  }
}

/// Brings the stack up to date for the instruction at \p PC.
void CallGraph::arrive(uint32_t PC, const Function &In) {
  if (Stack.empty())
    return push(Frame::Root, PC, In);
  // The stalls of a transfer come after it, or after its slot.
  for (unsigned Age : {0, 1})
    if (RecentTransfers[Age])
      collectStalls(siteAt(Recent[Age]));
  if (std::exchange(IsLeavingTrap, false))
    leaveTrap();
  if (Pending && (Pending->HasPassedSlot || PC != Pending->PC + 4))
    land(*std::exchange(Pending, std::nullopt), PC, In);
  else if (&In != Stack.back().Callee)
    tailCall(Recent[RecentTransfers[1] && Recent[0] == Recent[1] + 4], In);
}

void CallGraph::retired(const Retirement &R) {
  arrive(R.PC, *siteAt(R.PC).In);
  Site &Here = siteAt(R.PC);
  collectStalls(Here);
  for (Cost *C : {&Here.Own, &Total}) {
    ++C->Instructions;
    C->Moves += R.Opcode == Op::Mov;
    C->Permis += classOf(R.Opcode) == OpClass::Permi;
  }

  Recent = {R.PC, Recent[0]};
  RecentTransfers = {transfersControl(R.Opcode), RecentTransfers[0]};
  SP = Cpu.reg(RegSP);
  if (Pending) {
    Pending->HasPassedSlot = true;
    Link = Cpu.reg(LinkReg);
  }
  IsLeavingTrap = R.Opcode == Op::Rett;
  if (isAny(R.Opcode, Op::Call, Op::Jmpl)) {
    Instruction I = decode(R.Word, R.PC);
    bool IsJmpl = R.Opcode == Op::Jmpl;
    Pending = Transfer{R.PC, IsJmpl, !IsJmpl || I.Rd == LinkReg,
                       IsJmpl && isAny(I.Rs1, LinkReg, CallersLinkReg)};
  }
}

void CallGraph::trapped(Trap T, uint32_t PC) {
  arrive(PC, functionAt(PC));
  collectStalls(siteAt(PC));
  // With traps off the core has halted, and enters no handler.
  if (Cpu.state().PC != Cpu.state().TBR || Cpu.state().PC == PC)
    return;
  const Function &Handler = functionAt(Cpu.state().PC);
  std::optional<Transfer> Interrupted = std::exchange(Pending, std::nullopt);
  if (Stack.size() >= MaxDepth)
    return tailCall(PC, Handler);
  push(Frame::Trap, PC, Handler);
  Stack.back().TrapPC = PC;
  Stack.back().Interrupted = Interrupted;
}

void CallGraph::finish() {
  popTo(0);
  // No frame has seen a stall that came after an address's last execution, such
  // as a fetch on a wrong path. It goes to the first call of its function.
  Cpu.events().forEach([&](uint32_t PC, const EventCounts &) {
    Site &S = siteAt(PC);
    Cost Before = S.Own;
    collectStalls(S);
    for (Callee C = Callees.lookup(S.In); C.FirstArc;
         C = Callees.lookup(C.FirstCaller))
      (C.FirstArc->Inclusive += S.Own) -= Before;
  });
}

std::map<uint32_t, Cost> CallGraph::costs() const {
  std::map<uint32_t, Cost> All;
  for (const auto &[PC, S] : Sites)
    if (S.Own.cycles() != 0)
      All[PC] = S.Own;
  return All;
}
