//===- BoundReport.cpp - The bound as tables and as JSON ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Bound.h"
#include "Support/Names.h"

using namespace llvm;
using namespace perm;
using namespace perm::annotate;
using stats::Table;

namespace {

struct Saving {
  StringLiteral Name;
  int64_t Instructions;
  StringLiteral Supposing;
};

} // namespace

static std::vector<Saving> savingsOf(const Bound &R) {
  return {
      {"every_copy", R.Moves + R.Permis, "no mov or permi costs anything"},
      {"free_permutations", R.FreePermutations, "permutations cost nothing"},
      {"any_permutation", R.AnyPermutation,
       "one instruction permutes any number of registers"},
      {"two_movs", R.TwoMovs, "one instruction does two independent movs"}};
}

static double percent(double Part, int64_t Whole) {
  return Whole ? 100 * Part / Whole : 0;
}

Table annotate::classTable(const Bound &R) {
  Table T{{"class", "movs", "%_of_movs", "cycles", "in_delay_slots", "most_in"},
          {},
          ""};
  Bound::Share All;
  auto Add = [&](StringRef Name, const Bound::Share &S) {
    T.Rows.push_back({Name.str(), S.Moves, percent(S.Moves, R.Moves), S.Cycles,
                      S.InSlots, S.Hottest ? demangled(S.Hottest->Name) : ""});
  };
  for (auto [Class, Share] : enumerate(R.Classes)) {
    Add(nameOf(MovClass(Class)), Share);
    All.Moves += Share.Moves;
    All.Cycles += Share.Cycles;
    All.InSlots += Share.InSlots;
  }
  Add("all", All);
  if (!R.HasCycles)
    T.removeColumn("cycles");
  return T;
}

Table annotate::savingTable(const Bound &R) {
  Table T{{"saving", "instructions",
           R.HasCycles ? "%_of_cycles" : "%_of_instructions", "if"},
          {},
          ""};
  for (const Saving &S : savingsOf(R))
    T.Rows.push_back({S.Name.str(), S.Instructions,
                      percent(S.Instructions, R.Cycles), S.Supposing.str()});
  for (auto [Width, Saved] : zip_equal(EstimatedWidths, R.ByWidth))
    T.Rows.push_back({"width_" + std::to_string(Width),
                      int64_t(std::llround(Saved)), percent(Saved, R.Cycles),
                      "a permi names " + std::to_string(Width) +
                          " registers (an estimate)"});
  return T;
}

void annotate::printBound(raw_ostream &OS, const Bound &R) {
  OS << R.Instructions << " instructions, ";
  if (R.HasCycles)
    OS << R.Cycles << " cycles, ";
  OS << R.Moves << " movs, " << R.Permis << " permis\n\n";
  classTable(R).printText(OS);
  OS << "\nNot counted as movs: " << R.Constants << " constants, and "
     << R.OtherCopies << " copies that are spelled otherwise.\n\n";
  savingTable(R).printText(OS);
}

void annotate::writeBoundJson(raw_ostream &OS, const Bound &R) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("version", stats::FormatVersion);
    J.attribute("engine", R.HasCycles ? "pipeline" : "fast");
    J.attribute("instructions", R.Instructions);
    J.attribute("cycles", R.Cycles);
    J.attribute("moves", R.Moves);
    J.attribute("permis", R.Permis);
    J.attributeArray("classes", [&] {
      for (unsigned Class = 0; Class != MovClassCount; ++Class)
        J.object([&] {
          J.attribute("name", nameOf(MovClass(Class)));
          J.attribute("description", descriptionOf(MovClass(Class)));
          J.attribute("moves", R.Classes[Class].Moves);
          J.attribute("cycles", R.Classes[Class].Cycles);
          J.attribute("in_delay_slots", R.Classes[Class].InSlots);
        });
    });
    J.attribute("moves_without_records", R.MovesWithoutRecords);
    J.attributeObject("not_counted", [&] {
      J.attribute("constants", R.Constants);
      J.attribute("other_copies", R.OtherCopies);
    });
    J.attributeObject("bounds", [&] {
      for (const Saving &S : savingsOf(R))
        J.attribute(S.Name, S.Instructions);
    });
    J.attributeArray("width_estimates", [&] {
      for (size_t K = 0; K != EstimatedWidths.size(); ++K)
        J.object([&] {
          J.attribute("width", EstimatedWidths[K]);
          J.attribute("saved", int64_t(std::llround(R.ByWidth[K])));
        });
    });
  });
  OS << '\n';
}
