//===- Diagram.cpp - A pipeline diagram for the terminal ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Trace/Diagram.h"
#include "Arch/Hex.h"
#include "Report/Profile.h"
#include "Trace/TableText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace perm::model;

static constexpr unsigned CycleWidth = 8, StageWidth = 8;

Diagram::Diagram(raw_ostream &OS, CycleRange Range, const State &Cpu)
    : OS(OS), Range(Range), Cpu(Cpu), Table(logicalRegCount(Cpu.Windows)) {
  std::iota(Table.begin(), Table.end(), 0);
}

static StringRef changeName(TableCycle::Kind Action) {
  switch (Action) {
  case TableCycle::Commit:
    return "commit";
  case TableCycle::Revert:
  case TableCycle::Squash:
    return "revert";
  default:
    return "";
  }
}

void Diagram::tableCycle(const TableCycle &C, const PermutationUnit &Unit) {
  StringRef Name = changeName(C.Action);
  if (Name.empty())
    return;
  // The row of the range's last cycle may reach a little further.
  bool IsShown = Range.overlaps(C.Cycle - std::min<uint64_t>(C.Cycle, 8), 16);
  SmallVector<std::string, 5> Changes;
  for (unsigned Logical = 0; Logical < Table.size(); ++Logical) {
    PhysReg New = Unit.entry(Logical), Old = std::exchange(Table[Logical], New);
    if (Old != New && IsShown)
      Changes.push_back(logicalName(Logical, Cpu, C.Window) + " p" +
                        utostr(Old) + "->p" + utostr(New));
  }
  if (!Changes.empty())
    Notes.push_back(Name.str() + ": " + join(Changes, ", "));
}

void Diagram::trapped(Trap T, uint32_t PC) {
  Notes.push_back(describe(T) + " at " + hexDigits(PC));
}

void Diagram::stages(const StageView &View) {
  if (!Range.overlaps(View.Cycle, View.Length))
    return Notes.clear();
  if (!std::exchange(HasBegun, true)) {
    OS << right_justify("cycle", CycleWidth) << "  ";
    for (StringRef Name :
         {"Fetch", "Decode", "Reg", "Exec", "Mem", "Except", "Write"})
      OS << left_justify(Name, StageWidth);
    OS << "leaves Decode\n";
  }

  OS << format_decimal(int64_t(View.Cycle), CycleWidth) << "  ";
  for (const StageView::Occupant &O : View.Stages) {
    std::string Text = O.Id ? Dis.text(O.Word, O.PC) : ".";
    OS << left_justify(getToken(Text).first.take_front(StageWidth - 1),
                       StageWidth);
  }
  const StageView::Occupant &Issued = View.Stages[DecodeStage];
  if (View.Stall)
    OS << '(' << stallName(*View.Stall) << ")\n";
  else
    OS << format_hex_no_prefix(Issued.PC, 8) << ' '
       << Dis.text(Issued.Word, Issued.PC) << '\n';

  if (View.Length > 1)
    Notes.push_back("held " + utostr(View.Length - 1) +
                    " more: " + stallName(View.HoldCause).str());
  for (const std::string &Note : Notes)
    OS.indent(CycleWidth + 2) << "| " << Note << '\n';
  Notes.clear();
}
