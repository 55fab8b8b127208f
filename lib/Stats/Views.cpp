//===- Views.cpp - Tables made from records -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Views.h"
#include "Notation/Text.h"
#include "Stats/Shape.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;
using namespace perm;
using namespace perm::stats;

static Cell cellFor(std::optional<int64_t> Value) {
  return Value ? Cell(*Value) : Cell();
}

static const std::vector<std::string> FunctionColumns = {
    "graphs", "moves_before", "moves_after", "permi5",  "permi23",
    "xors",   "saved",        "size",        "executed"};

static Row functionFigures(const FunctionRecord &F) {
  return {static_cast<int64_t>(F.Graphs.size()),
          F.MovesBefore,
          F.MovesAfter,
          F.Permi5,
          F.Permi23,
          F.Xors,
          F.MovesBefore - F.shuffleInstructions(),
          F.Size,
          cellFor(F.Executed)};
}

static const std::vector<std::string> GraphColumns = {
    "before", "control", "heuristic", "optimal", "emitted", "executed"};

static Row graphFigures(const GraphRecord &G) {
  const Lengths &L = G.Length;
  return {L.Before,  L.Control, L.Heuristic,
          L.Optimal, L.Emitted, cellFor(G.Executed)};
}

template <typename T>
static std::vector<T> concatenate(std::vector<T> Front,
                                  const std::vector<T> &Back) {
  append_range(Front, Back);
  return Front;
}

/// Adds the known values of \p Figures to \p Sum, which may still be empty.
static void accumulate(Row &Sum, const Row &Figures) {
  Sum.resize(Figures.size());
  for (auto [Total, Figure] : zip_equal(Sum, Figures)) {
    if (const auto *Value = std::get_if<int64_t>(&Figure)) {
      const auto *SoFar = std::get_if<int64_t>(&Total);
      Total = (SoFar ? *SoFar : 0) + *Value;
    }
  }
}

static void addRows(Table &T, const std::map<Cell, Row> &Sums) {
  for (const auto &[Key, Sum] : Sums)
    T.Rows.push_back(concatenate({Key}, Sum));
}

static Table functionTable(const Records &All) {
  Table T{concatenate({"file", "function"}, FunctionColumns), {}, ""};
  for (const FunctionRecord &F : All)
    T.Rows.push_back(concatenate<Cell>({F.File, F.Name}, functionFigures(F)));
  // A parallel build appends its records in no fixed order.
  T.sortBy(1);
  T.sortBy(0);
  return T;
}

static Table fileTable(const Records &All) {
  std::map<Cell, Row> Sums;
  for (const FunctionRecord &F : All)
    accumulate(Sums[F.File],
               concatenate<Cell>({int64_t{1}}, functionFigures(F)));
  Table T{concatenate({"file", "functions"}, FunctionColumns), {}, ""};
  addRows(T, Sums);
  return T;
}

static std::string describeLocation(const FunctionRecord &F,
                                    const GraphRecord &G) {
  if (!G.Location)
    return F.File;
  return G.Location->File + ":" + std::to_string(G.Location->Line) + ":" +
         std::to_string(G.Location->Column);
}

static Table graphTable(const Records &All) {
  Table T{
      concatenate({"graph", "location", "origin", "frequency"}, GraphColumns),
      {},
      ""};
  T.Columns.insert(T.Columns.end(), {"runs", "shape", "edges"});
  for (const FunctionRecord &F : All) {
    for (auto [Index, G] : enumerate(F.Graphs)) {
      Row R = concatenate<Cell>({F.Name + ":" + std::to_string(Index + 1),
                                 describeLocation(F, G), G.Origin, G.Frequency},
                                graphFigures(G));
      R.insert(R.end(),
               {cellFor(G.Runs), describeShape(graphOf(G)),
                notation::formatGraph(graphOf(G), notation::Naming::Sparc)});
      T.Rows.push_back(std::move(R));
    }
  }
  T.sortBy(1);
  T.sortBy(0);
  return T;
}

static Table histogram(const Records &All, const std::string &KeyColumn,
                       function_ref<Cell(const GraphRecord &)> KeyOf) {
  std::map<Cell, Row> Sums;
  for (const FunctionRecord &F : All)
    for (const GraphRecord &G : F.Graphs)
      accumulate(Sums[KeyOf(G)],
                 concatenate<Cell>({int64_t{1}}, graphFigures(G)));
  Table T{concatenate({KeyColumn, "graphs"}, GraphColumns), {}, "graphs"};
  addRows(T, Sums);
  return T;
}

static Table totalTable(const Records &All, bool Profiled) {
  Row OfFunctions(FunctionColumns.size(), int64_t{0});
  Row OfGraphs(GraphColumns.size(), int64_t{0});
  int64_t Misses = 0;
  for (const FunctionRecord &F : All) {
    accumulate(OfFunctions, functionFigures(F));
    for (const GraphRecord &G : F.Graphs) {
      accumulate(OfGraphs, graphFigures(G));
      Misses += G.Length.Heuristic > G.Length.Optimal;
    }
  }

  Table T{{"total", "value"}, {}, ""};
  T.Rows.push_back({"functions", static_cast<int64_t>(All.size())});
  for (auto [Name, Sum] : zip_equal(FunctionColumns, OfFunctions))
    if (Profiled || Name != "executed")
      T.Rows.push_back({Name, Sum});
  for (auto [Name, Sum] : zip_equal(GraphColumns, OfGraphs))
    if (Name != "executed")
      T.Rows.push_back({"length_" + Name, Sum});
  T.Rows.push_back({"heuristic_misses", Misses});
  return T;
}

static Table sorted(Table T, StringRef Column) {
  T.sortBy(cantFail(T.findColumn(Column)));
  return T;
}

static Table fullTable(View Kind, const Records &All, bool Profiled) {
  switch (Kind) {
  case View::Functions:
    return sorted(functionTable(All), Profiled ? "executed" : "saved");
  case View::Files:
    return sorted(fileTable(All), Profiled ? "executed" : "saved");
  case View::Graphs:
    return sorted(graphTable(All), Profiled ? "executed" : "before");
  case View::Totals:
    return totalTable(All, Profiled);
  case View::Sizes:
    return histogram(All, "edges", [](const GraphRecord &G) {
      return int64_t{countTransfers(graphOf(G))};
    });
  case View::Shapes:
    return sorted(histogram(All, "shape",
                            [](const GraphRecord &G) {
                              return describeShape(graphOf(G));
                            }),
                  Profiled ? "executed" : "graphs");
  case View::Origins:
    return sorted(
        histogram(All, "origin", [](const GraphRecord &G) { return G.Origin; }),
        Profiled ? "executed" : "graphs");
  }
  llvm_unreachable("unknown view");
}

static void addGaps(Table &T, View Kind, ArrayRef<Gap> Gaps) {
  int64_t Sum = 0;
  for (const Gap &G : Gaps)
    Sum += G.Executed;
  if (Kind == View::Totals)
    return T.Rows.push_back({"executed_without_record", Sum});
  size_t Executed = cantFail(T.findColumn("executed"));
  auto Add = [&](int64_t Count) -> Row & {
    Row &R = T.Rows.emplace_back(T.Columns.size());
    R[0] = "(no record)";
    R[Executed] = Count;
    return R;
  };
  if (Kind == View::Functions)
    for (const Gap &G : Gaps)
      Add(G.Executed)[1] = G.Symbol;
  else if (Sum != 0)
    Add(Sum);
  if (Kind != View::Sizes)
    T.sortBy(Executed);
}

Table stats::makeTable(View Kind, const Records &All, bool Profiled,
                       ArrayRef<Gap> Gaps) {
  Table T = fullTable(Kind, All, Profiled);
  if (Profiled)
    addGaps(T, Kind, Gaps);
  if (!Profiled) {
    T.removeColumn("executed");
    T.removeColumn("runs");
  } else if (!T.BarColumn.empty()) {
    T.BarColumn = "executed";
  }
  return T;
}

namespace {

/// One function in one build. All is zero if the build does not have it.
struct Side {
  bool Present = false;
  int64_t Instructions = 0;
  int64_t Permis = 0;
  int64_t Size = 0;

  void add(const FunctionRecord &F) {
    Present = true;
    Instructions += F.shuffleInstructions();
    Permis += F.Permi5 + F.Permi23;
    Size += F.Size;
  }

  auto asTuple() const { return std::tie(Present, Instructions, Permis, Size); }
};

} // namespace

Table stats::diffFunctions(const Records &Old, const Records &New) {
  std::map<std::pair<std::string, std::string>, std::pair<Side, Side>> Both;
  for (const FunctionRecord &F : Old)
    Both[{F.File, F.Name}].first.add(F);
  for (const FunctionRecord &F : New)
    Both[{F.File, F.Name}].second.add(F);

  Table T{{"file", "function", "status", "old", "new", "change", "permi_change",
           "size_change"},
          {},
          ""};
  for (const auto &[Key, Sides] : Both) {
    const auto &[A, B] = Sides;
    if (A.asTuple() == B.asTuple())
      continue;
    const char *Status = A.Present ? "changed" : "added";
    T.Rows.push_back({Key.first, Key.second, B.Present ? Status : "removed",
                      A.Instructions, B.Instructions,
                      B.Instructions - A.Instructions, B.Permis - A.Permis,
                      B.Size - A.Size});
  }
  size_t Change = cantFail(T.findColumn("change"));
  stable_sort(T.Rows, [&](const Row &A, const Row &B) {
    return std::abs(std::get<int64_t>(A[Change])) >
           std::abs(std::get<int64_t>(B[Change]));
  });
  return T;
}

Table stats::diffTotals(const Records &Old, const Records &New) {
  Table Before = totalTable(Old, /*Profiled=*/false);
  Table After = totalTable(New, /*Profiled=*/false);
  Table T{{"total", "old", "new", "change"}, {}, ""};
  for (auto [A, B] : zip_equal(Before.Rows, After.Rows))
    T.Rows.push_back(
        {A[0], A[1], B[1], std::get<int64_t>(B[1]) - std::get<int64_t>(A[1])});
  return T;
}

void stats::printGraphLines(raw_ostream &OS, const Table &Graphs) {
  for (const Row &R : Graphs.Rows) {
    auto Text = [&](StringRef Column) {
      return printable(
          std::get<std::string>(R[cantFail(Graphs.findColumn(Column))]));
    };
    if (!std::holds_alternative<std::string>(R.back())) {
      OS << "# "
         << std::get<int64_t>(R[cantFail(Graphs.findColumn("executed"))])
         << " movs and permis ran that no record covers\n";
      continue;
    }
    OS << Text("edges") << "  # " << Text("graph") << " at " << Text("location")
       << '\n';
  }
}
