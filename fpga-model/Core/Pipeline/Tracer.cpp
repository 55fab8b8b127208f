//===- Tracer.cpp - What the pipeline shows of each cycle -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/Tracer.h"

using namespace perm::model;

void Tracer::beginStep() {
  View = {};
  View.Cycle = NextEdge = Front.Time.now();
  if (Front.isOccupied())
    View.Stages[DecodeStage] = Fetched;
  for (unsigned S = RegisterStage; S < StageCount; ++S)
    View.Stages[S] = Occupants.in(Stage(S), Front.Time.step());
}

void Tracer::afterDecode(bool HasFetched) {
  const Slot &S = Front.in(DecodeStage);
  uint64_t Step = Front.Time.step();
  Occupants.in(DecodeStage, Step) =
      S.isBubble() ? StageView::Occupant() : Fetched;
  if (S.isBubble())
    View.Stall = S.cause();
  else
    Edge.Issued = &S;
  if (!S.isBubble() && classOf(S.Inst.Opcode) == OpClass::Permi)
    Edge.Action = TableCycle::Commit;
  if (Front.hasSquashed()) {
    Edge.Action = TableCycle::Squash;
    Occupants.in(RegisterStage, Step) = {};
  }
  report();

  if (HasFetched) {
    Fetched = {Fetched.Id + 1, Front.Fetch.PC, Front.Fetch.word()};
    View.Stages[FetchStage] = Fetched;
  }
}

void Tracer::afterRedirection(bool EnteredTrap) {
  Occupants = {};
  View.Stall = Event::TrapStall;
  sample(TableCycle::Clear);
  if (EnteredTrap) {
    Edge.Physical[TableCycle::Rs1] = Written[RegL1];
    Edge.Physical[TableCycle::Rs2] = Written[RegL2];
  }
  report();
}

void Tracer::reportHold(uint64_t End) {
  View.Length = End - View.Cycle;
  if (NextEdge < End) {
    sample(TableCycle::Hold);
    Edge.Count = End - NextEdge;
    report();
  }
  for (PipelineObserver *O : Observers)
    O->stages(View);
}

void Tracer::endStep() {
  View.HoldCause = Front.Time.lastHold();
  reportHold(Front.Time.now());
}

void Tracer::pass(uint64_t Cycles, Event Cause) {
  View = {};
  View.Cycle = NextEdge = Front.Time.now();
  View.Stall = View.HoldCause = Cause;
  reportHold(View.Cycle + Cycles);
}

void Tracer::sample(TableCycle::Kind Action) {
  if (!isOn())
    return;
  bool IsEmpty = !Front.isOccupied();
  Instruction Latch = IsEmpty ? Instruction() : Front.Fetch.Latch;
  uint32_t Word = IsEmpty ? 0 : Fetched.Word;
  auto Field = [Word](unsigned Shift) { return uint8_t(Word >> Shift & 31); };
  unsigned Window = Front.window();
  Edge = {Action, NextEdge, 1, Word, Window, Window};
  Edge.Regs = {Field(14), Field(0), Field(25), uint8_t(Field(25) | 1)};
  if (Latch.Opcode == Op::Call)
    Edge.Regs[TableCycle::Rd] = Edge.Regs[TableCycle::RdOdd] = Latch.Rd;
  if (Action == TableCycle::Clear)
    Edge.Regs = {RegL1, RegL2, 0, 1};
  if (Latch.Opcode == Op::Save)
    Edge.RdWindow = Cpu.calleeOf(Window);
  if (Latch.Opcode == Op::Restore)
    Edge.RdWindow = Cpu.callerOf(Window);
  for (unsigned Port = 0; Port < TableCycle::PortCount; ++Port)
    Edge.Physical[Port] = Front.Table.lookUp(
        Port < TableCycle::Rd ? Edge.Window : Edge.RdWindow, Edge.Regs[Port]);
}

void Tracer::report() {
  NextEdge += Edge.Count;
  for (PipelineObserver *O : Observers)
    O->tableCycle(Edge, Front.Table);
}
