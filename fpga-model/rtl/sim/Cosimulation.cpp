//===- Cosimulation.cpp - The RTL beside the pipeline's table -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Cosimulation.h"
#include "Encoding/Permi.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace perm;
using namespace perm::encoding;
using namespace perm::model;
using namespace perm::model::rtl;

Expected<std::unique_ptr<Cosimulation>> Cosimulation::attach(Simulator &Sim,
                                                             unsigned Windows) {
  std::unique_ptr<Unit> Rtl;
  if (Error E = Unit::create(Windows).moveInto(Rtl))
    return E;
  if (Error E = Rtl->reset())
    return E;
  auto Result = std::make_unique<Cosimulation>(Sim, std::move(Rtl));
  Sim.observe(*Result);
  return Result;
}

void Cosimulation::recordWaveform(raw_ostream &OS, CycleRange Range) {
  Waveform = &OS;
  WaveformCycles = Range;
}

bool Cosimulation::finishWaveform() {
  Rtl->endWaveform();
  return !Waveform || Cycles > WaveformCycles.First;
}

void Cosimulation::printStats(raw_ostream &OS) const {
  OS << formatv("RTL: compared {0:N} look-ups in {1:N} cycles; {2:N} permis "
                "committed, {3:N} undone, up to {4} in a row\n",
                LookUps, Cycles, Committed, Undone, LongestUndo);
}

static Inputs inputsOf(const TableCycle &C, const StageView &View) {
  Inputs In;
  In.Insn = C.Word;
  In.Cwp = C.Window;
  In.RdCwp = C.RdWindow;
  In.Rs1 = C.Regs[TableCycle::Rs1];
  In.Rs2 = C.Regs[TableCycle::Rs2];
  In.Rd = C.Regs[TableCycle::Rd];
  In.Hold = C.Action == TableCycle::Hold;
  In.Trap = C.Action == TableCycle::Revert || C.Action == TableCycle::Clear;
  In.Squash = C.Action == TableCycle::Squash;
  if (C.Action == TableCycle::Advance && View.Stall) {
    In.Annul = View.Stall == Event::Annulled || C.Word == 0;
    In.Stall = !In.Annul;
  }
  return In;
}

void Cosimulation::tableCycle(const TableCycle &C,
                              const PermutationUnit & /*Table*/) {
  Edges.push_back(C);
}

void Cosimulation::stages(const StageView &View) {
  for (const TableCycle &C : Edges) {
    Inputs In = inputsOf(C, View);
    for (uint64_t I = 0; I < C.Count && !Failed; ++I)
      clock(C, In, View);
  }
  Edges.clear();
}

void Cosimulation::clock(const TableCycle &C, const Inputs &In,
                         const StageView &View) {
  if (Waveform && Cycles == WaveformCycles.First)
    Rtl->startWaveform(*Waveform, Cycles);
  Outputs Out = Rtl->cycle(In);
  if (Cycles == WaveformCycles.Last)
    Rtl->endWaveform();

  if (std::string Text = difference(C, Out); !Text.empty()) {
    Failed = true;
    const StageView::Occupant &Decoding = View.Stages[DecodeStage];
    if (Decoding.Id != 0 && !In.Trap)
      Text += "\n  Decode is at pc " + Sim.program().describe(Decoding.PC);
    Sim.engine().reportMismatch(formatv(
        "the RTL and the pipeline differ in cycle {0}: {1}\n"
        "  To see it: --rtl-waveform FILE --rtl-waveform-cycles {2}-{0}",
        Cycles, Text, Cycles - std::min<uint64_t>(Cycles, 1000)));
  }
  ++Cycles;
  Committed += C.Action == TableCycle::Commit ? 1 : 0;
  Undone += Out.Undoing ? 1 : 0;
  UndoneInARow = Out.Undoing ? UndoneInARow + 1 : 0;
  LongestUndo = std::max(LongestUndo, UndoneInARow);
}

/// The pipeline's answers: for each register that an issued instruction uses,
/// the number in its latches, and for the idle ports a look-up in the table.
static std::array<PhysReg, TableCycle::PortCount>
answersOf(const TableCycle &C) {
  std::array<PhysReg, TableCycle::PortCount> Answers = C.Physical;
  if (!C.Issued)
    return Answers;
  const Slot &S = *C.Issued;
  OpClass Class = classOf(S.Inst.Opcode);
  if (Class == OpClass::Fp || Class == OpClass::Permi)
    return Answers;
  // An instruction without an rs1 or an rs2 reads %g0 in its place.
  if (S.Inst.Rs1 == C.Regs[TableCycle::Rs1] || S.Rs1 != 0)
    Answers[TableCycle::Rs1] = S.Rs1;
  if (S.Inst.Rs2 == C.Regs[TableCycle::Rs2] || S.Rs2 != 0)
    Answers[TableCycle::Rs2] = S.Rs2;
  if (Class == OpClass::FpLoad || Class == OpClass::FpStore)
    return Answers;
  if (affectedRegs(S.Inst).size())
    Answers[TableCycle::Rd] = S.Rd == PermutationUnit::Nowhere ? 0 : S.Rd;
  if (Class == OpClass::LoadDouble || Class == OpClass::StoreDouble)
    Answers[TableCycle::RdOdd] = S.RdOdd;
  return Answers;
}

/// Describes the first wrong output, if there is one.
std::string Cosimulation::difference(const TableCycle &C, const Outputs &Out) {
  bool IsPermi = hasPermiShape(C.Word) && decodePermi(C.Word);
  if (Out.Permi != IsPermi ||
      Out.Illegal != (hasPermiShape(C.Word) && !IsPermi))
    return formatv("the RTL decodes {0:x8} as permi = {1}, illegal = {2}",
                   C.Word, Out.Permi, Out.Illegal);

  // Whether a Squash has a permi to undo shows only in later look-ups.
  if (C.Action != TableCycle::Squash &&
      Out.Undoing != (C.Action == TableCycle::Revert))
    return Out.Undoing ? "only the RTL undoes a permi"
                       : "only the pipeline undoes a permi";

  const std::array<PhysReg, TableCycle::PortCount> Answers = {
      Out.Rs1, Out.Rs2, Out.Rd, Out.RdOdd};
  const std::array<PhysReg, TableCycle::PortCount> Used = answersOf(C);
  constexpr std::array Names = {"rs1", "rs2", "rd", "rd_odd"};
  unsigned Ports = Out.Undoing ? TableCycle::Rd : TableCycle::PortCount;
  for (unsigned Port = 0; Port < Ports; ++Port, ++LookUps)
    if (Answers[Port] != Used[Port])
      return formatv("port {0} maps {1} of window {2} to physical register "
                     "{3}; the pipeline has {4}",
                     Names[Port], regName(C.Regs[Port]),
                     Port < TableCycle::Rd ? C.Window : C.RdWindow,
                     Answers[Port], Used[Port]);
  return "";
}
