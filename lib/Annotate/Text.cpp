//===- Text.cpp - Listings for a terminal ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Text.h"
#include "Annotate/Comparison.h"
#include "Notation/Text.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace perm;
using namespace perm::annotate;
using notation::formatCount;
using stats::printable;

static constexpr unsigned InstructionWidth = 30, ComparedWidth = 38;

static double percent(int64_t Part, int64_t Whole) {
  return Whole ? 100.0 * Part / Whole : 0;
}

std::string annotate::summarize(const Listing &L) {
  std::string Share =
      formatv(" ({0:f2}% of the run)", percent(L.Sum.Cycles, L.RunCycles));
  std::string Instructions = formatCount(L.Sum.Instructions, "instruction");
  return (L.HasCycles
              ? formatCount(L.Sum.Cycles, "cycle") + Share + ", " + Instructions
              : Instructions + Share) +
         ", " + formatCount(L.Sum.Moves, "mov") + ", " +
         formatCount(L.Sum.Permis, "permi");
}

namespace {

/// The columns of executions and cycles.
struct Numbers {
  explicit Numbers(const Listing &L)
      : Width(std::max<size_t>(10, std::to_string(L.Sum.Cycles).size())),
        HasCycles(L.HasCycles) {}

  std::string cells(StringRef Executions, StringRef Cycles) const {
    std::string Text;
    raw_string_ostream OS(Text);
    OS << right_justify(Executions, Width) << "  ";
    if (HasCycles)
      OS << right_justify(Cycles, Width) << "  ";
    return Text;
  }
  std::string heading() const { return cells("executions", "cycles"); }
  std::string of(const ListingRow &R) const {
    if (R.Counts->Cycles == 0)
      return cells("", "");
    return cells(std::to_string(R.Counts->Executions),
                 std::to_string(R.Counts->Cycles));
  }

  unsigned Width;
  bool HasCycles;
};

} // namespace

static std::string padded(std::string Text, size_t Width) {
  Text.resize(std::max(Text.size(), Width), ' ');
  return Text;
}

static void printLine(raw_ostream &OS, const Twine &Text) {
  OS << printable(StringRef(Text.str()).rtrim(' ')) << '\n';
}

void annotate::printListing(raw_ostream &OS, const Listing &L) {
  printLine(OS, L.Name + ": " + summarize(L));
  if (!L.Sum.Stalls.empty())
    printLine(OS, "stalls: " + describeStalls(L.Sum.Stalls));
  Numbers Columns(L);
  std::string Left = "     %  " + Columns.heading() + "address   ";
  std::string Indent(Left.size() + 2, ' ');
  printLine(OS << '\n', Left + padded("instruction", InstructionWidth) +
                            (L.HasCycles ? "  stalls" : ""));

  const SourcePlace *Place = nullptr;
  for (const ListingRow &R : L.Rows) {
    if (std::exchange(Place, R.Place) != R.Place && Place)
      printLine(OS, Place->label() + "  " + Place->Text);
    std::string Share =
        formatv("{0,6:f2}", percent(R.Counts->Cycles, L.Sum.Cycles));
    printLine(OS, padded(R.Counts->Cycles ? Share : "", 8) + Columns.of(R) +
                      formatv("{0:x-8}  ", R.Address).str() +
                      padded(R.Instruction, InstructionWidth) + "  " +
                      describeStalls(R.Counts->Stalls));
    if (R.Graph && (R.Graph->Offsets.size() > 1 || !R.Class))
      printLine(OS, Indent + "! graph " + R.GraphName + ": " +
                        notation::formatGraph(stats::graphOf(*R.Graph),
                                              notation::Naming::Sparc));
    if (R.Class)
      printLine(OS, Indent + "! " + nameOf(*R.Class) + ": " + R.Why);
  }
}

void annotate::printComparison(raw_ostream &OS, const Listing &Old,
                               const Listing &New) {
  printLine(OS, New.Rows.empty() ? Old.Name : New.Name);
  compareTotals(Old, New).printText(OS << '\n');

  Numbers OldColumns(Old), NewColumns(New);
  auto Side = [](const Numbers &Columns, const ListingRow *R) {
    if (!R)
      return std::string();
    return Columns.of(*R) + R->Instruction +
           (R->Class ? " ! " + nameOf(*R->Class).str() : "");
  };
  size_t Width = OldColumns.heading().size() + ComparedWidth;
  printLine(OS << '\n', padded(OldColumns.heading() + "old", Width) + " | " +
                            NewColumns.heading() + "new");
  for (const ComparedLine &Line : compare(Old, New)) {
    if (Line.Place)
      printLine(OS, Line.Place->label() + "  [" +
                        describeChange(Line.OldCycles, Line.NewCycles) + "]  " +
                        Line.Place->Text);
    for (auto [Before, After] : Line.Pairs)
      printLine(OS, padded(Side(OldColumns, Before), Width) + " | " +
                        Side(NewColumns, After));
  }
}
