//===- Kanata.cpp - A trace for the Konata pipeline viewer ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Trace/Kanata.h"
#include "Report/Profile.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace perm::model;

static constexpr StringLiteral StageNames[StageCount] = {"F", "D",  "Ra", "X",
                                                         "M", "Xc", "W"};

KanataWriter::KanataWriter(raw_ostream &OS, CycleRange Range)
    : OS(OS), Range(Range) {
  OS << "Kanata\t0004\n";
}

void KanataWriter::tableCycle(const TableCycle &C, const PermutationUnit &) {
  Reverted += C.Action == TableCycle::Revert;
}

/// Retires or flushes what \p Next no longer holds.
void KanataWriter::leave(const StageView &Next) {
  erase_if(Flights, [&](const Flight &F) {
    if (any_of(Next.Stages, [&](const auto &O) { return O.Id == F.Id; }))
      return false;
    bool Completed = F.HasRetired;
    OS << "R\t" << F.FileId << '\t' << Retired << '\t' << (Completed ? 0 : 1)
       << '\n';
    Retired += Completed;
    return true;
  });
}

void KanataWriter::annotate(unsigned In, const Twine &Text) {
  for (const Flight &F : Flights)
    if (F.In == In)
      OS << "L\t" << F.FileId << "\t1\t" << Text << "; \n";
}

void KanataWriter::stages(const StageView &View) {
  Trap T = std::exchange(Raised, Trap::None);
  unsigned Undone = std::exchange(Reverted, 0);
  bool MemoryRetires = std::exchange(Retires, false);
  // Past the range, only follow to their end the instructions already shown.
  bool InRange = Range.overlaps(View.Cycle, View.Length);
  if (!InRange && Flights.empty())
    return;
  if (!std::exchange(HasBegun, true))
    OS << "C=\t" << View.Cycle << '\n';
  leave(View);

  for (unsigned In = StageCount; In-- > 0;) {
    const StageView::Occupant &O = View.Stages[In];
    auto F = find_if(Flights, [&](const Flight &F) { return F.Id == O.Id; });
    if (F == Flights.end()) {
      if (!O.Id || !InRange)
        continue;
      F = Flights.insert(F, {O.Id, Started++, StageCount});
      OS << "I\t" << F->FileId << '\t' << O.Id << "\t0\nL\t" << F->FileId
         << "\t0\t" << format_hex_no_prefix(O.PC, 8) << ": "
         << Dis.text(O.Word, O.PC) << '\n';
    }
    F->HasRetired |= In == MemoryStage && MemoryRetires;
    if (std::exchange(F->In, In) != In)
      OS << "S\t" << F->FileId << "\t0\t" << StageNames[In] << '\n';
  }

  if (View.Stall)
    annotate(DecodeStage, "stall: " + stallName(*View.Stall));
  if (T != Trap::None)
    annotate(ExceptionStage,
             describe(T) + ", permis reverted: " + Twine(Undone));
  OS << "C\t" << View.Length << '\n';
}
