//===- Report.cpp - Prints counts as tables and as JSON -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Report/Report.h"
#include "Support/Names.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include <cinttypes>

using namespace llvm;
using namespace perm;
using namespace perm::model;

static constexpr int FormatVersion = 1;

static double ratio(uint64_t Part, uint64_t Whole) {
  return Whole ? double(Part) / double(Whole) : 0;
}

static void printTotals(raw_ostream &OS, const RunSummary &Run) {
  const Counts &C = Run.Total;
  auto Line = [&](const Twine &Name, uint64_t Value) -> raw_ostream & {
    return OS << left_justify(Name.str(), 18) << format("%14" PRIu64, Value);
  };
  auto OfInstructions = [&](StringRef Name, uint64_t Value) {
    Line("  " + Name, Value) << format("%10.4f%% of instructions\n",
                                       100 * ratio(Value, C.Instructions));
  };
  auto OfCycles = [&](const Twine &Name, uint64_t Value) {
    Line(Name, Value) << format("%10.4f%% of cycles\n",
                                100 * ratio(Value, C.cycles()));
  };

  Line("instructions", C.Instructions) << '\n';
  OfInstructions("moves", C.Moves);
  OfInstructions("permi5", C.Permi5);
  OfInstructions("permi23", C.Permi23);
  OfInstructions("nops", C.Nops);
  OfInstructions("loads", C.Loads);
  OfInstructions("stores", C.Stores);
  Line("traps", C[Event::Traps]) << '\n';
  Line("  interrupts", C[Event::Interrupts]) << '\n';
  if (!Run.Pipelined)
    return;
  Line("permis reverted", C[Event::Reverted]) << '\n';
  Line("icache misses", C[Event::ICacheMisses]) << '\n';
  Line("dcache misses", C[Event::DCacheMisses]) << '\n';
  Line("cycles", C.cycles()) << '\n';
  OS << left_justify("CPI", 18)
     << format("%14.3f\n", ratio(C.cycles(), C.Instructions));
  OfCycles("stalls", C.cycles() - C.Instructions);
  for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
    OfCycles("  " + stallName(Event(Cause)), C.Events[Cause]);
}

/// Escapes only a name that a terminal would not show as it is.
static void printName(raw_ostream &OS, StringRef Name) {
  if (sys::unicode::columnWidthUTF8(Name) < 0)
    OS.write_escaped(Name);
  else
    OS << Name;
}

namespace {
/// A table whose columns are as wide as their contents. The last is text.
class Table {
public:
  void startRow() { Rows.emplace_back(); }
  void add(StringRef Cell) {
    size_t Column = Rows.back().size();
    Widths.resize(std::max(Widths.size(), Column + 1));
    Widths[Column] = std::max(Widths[Column], Cell.size());
    Rows.back().push_back(Cell.str());
  }
  void add(uint64_t Number) { add(std::to_string(Number)); }
  void addFixed(double Number) {
    std::string Text;
    raw_string_ostream(Text) << format("%.2f", Number);
    add(Text);
  }

  void print(raw_ostream &OS) const {
    for (const std::vector<std::string> &Row : Rows) {
      for (size_t Column = 0; Column + 1 < Row.size(); ++Column)
        OS << right_justify(Row[Column], Widths[Column]) << "  ";
      printName(OS, Row.back());
      OS << '\n';
    }
  }

private:
  std::vector<std::vector<std::string>> Rows;
  std::vector<size_t> Widths;
};
} // namespace

static void printTiles(raw_ostream &OS, const TiledCounts &All) {
  size_t PerTile = All.Cores.size() / All.Tiles.size();
  Table Cores, Tiles;
  Cores.startRow();
  for (StringRef Name : {"instructions", "busy cycles", "d-misses", "core"})
    Cores.add(Name);
  for (auto [Number, C] : enumerate(All.Cores)) {
    Cores.startRow();
    for (uint64_t N : {C.Instructions, C.cycles() - C[Event::PowerDown],
                       C[Event::DCacheMisses]})
      Cores.add(N);
    Cores.add("tile " + std::to_string(Number / PerTile) + " core " +
              std::to_string(Number % PerTile));
  }
  Tiles.startRow();
  for (size_t Index = 0; Index < All.Tiles.size(); ++Index)
    Tiles.add("tile " + std::to_string(Index));
  Tiles.add("count");
  for (const auto &[Name, Field] : TrafficFields) {
    Tiles.startRow();
    for (const Traffic &T : All.Tiles)
      Tiles.add(T.*Field);
    Tiles.add(Name);
  }
  OS << left_justify("elapsed cycles", 18)
     << format("%14" PRIu64 "\n", All.Elapsed);
  Cores.print(OS << '\n');
  Tiles.print(OS << '\n');
}

void model::printStats(raw_ostream &OS, const RunSummary &Run) {
  printTotals(OS, Run);
  if (Run.Tiled)
    printTiles(OS, *Run.Tiled);
}

static void printInstructionTable(raw_ostream &OS, const RunSummary &Run,
                                  ArrayRef<Profile::Row> Rows) {
  Table T;
  T.startRow();
  for (StringRef Name :
       {"%", "instructions", "moves", "permis", "nops", "traps"})
    T.add(Name);
  if (Run.Pipelined)
    for (StringRef Name : {"cycles", "CPI", "i-misses", "d-misses", "reverted"})
      T.add(Name);
  T.add("function");
  for (const auto &[Where, C] : Rows) {
    T.startRow();
    T.addFixed(100 * ratio(C.cycles(), Run.Total.cycles()));
    for (uint64_t N : {C.Instructions, C.Moves, C.Permi5 + C.Permi23, C.Nops,
                       C[Event::Traps]})
      T.add(N);
    if (Run.Pipelined) {
      T.add(C.cycles());
      T.addFixed(ratio(C.cycles(), C.Instructions));
      for (Event E :
           {Event::ICacheMisses, Event::DCacheMisses, Event::Reverted})
        T.add(C[E]);
    }
    T.add(demangled(Where.Name));
  }
  T.print(OS);
}

/// Leaves out the causes that never occurred.
static void printStallTable(raw_ostream &OS, const RunSummary &Run,
                            ArrayRef<Profile::Row> Rows) {
  Table T;
  SmallVector<Event, StallCauseCount> Causes;
  T.startRow();
  for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
    if (Run.Total.Events[Cause]) {
      Causes.push_back(Event(Cause));
      T.add(stallName(Event(Cause)));
    }
  T.add("function");
  for (const auto &[Where, C] : Rows) {
    T.startRow();
    for (Event Cause : Causes)
      T.add(C[Cause]);
    T.add(demangled(Where.Name));
  }
  T.print(OS);
}

void model::printProfile(raw_ostream &OS, const RunSummary &Run,
                         const Profile &P) {
  std::vector<Profile::Row> Rows = P.Functions;
  sort(Rows, [](const Profile::Row &A, const Profile::Row &B) {
    return std::pair(B.Total.cycles(), A.Where.Address) <
           std::pair(A.Total.cycles(), B.Where.Address);
  });
  printInstructionTable(OS, Run, Rows);
  if (Run.Pipelined)
    printStallTable(OS << "\nstall cycles:\n", Run, Rows);
}

static void writeCounts(json::OStream &J, const Counts &C) {
  J.attribute("instructions", C.Instructions);
  J.attribute("cycles", C.cycles());
  J.attribute("moves", C.Moves);
  J.attribute("permi5", C.Permi5);
  J.attribute("permi23", C.Permi23);
  J.attribute("nops", C.Nops);
  J.attribute("loads", C.Loads);
  J.attribute("stores", C.Stores);
  J.attribute("traps", C[Event::Traps]);
  J.attribute("interrupts", C[Event::Interrupts]);
  J.attribute("reverted", C[Event::Reverted]);
  J.attribute("reversal_cycles", C[Event::Reversal]);
  J.attribute("icache_misses", C[Event::ICacheMisses]);
  J.attribute("dcache_misses", C[Event::DCacheMisses]);
  J.attributeObject("stalls", [&] {
    for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
      J.attribute(stallName(Event(Cause)), C.Events[Cause]);
  });
}

static void writeHeader(json::OStream &J, const RunSummary &Run) {
  J.attribute("version", FormatVersion);
  J.attribute("engine", Run.Pipelined ? "pipeline" : "fast");
}

static StringRef outcomeName(Stop Outcome) {
  switch (Outcome) {
  case Stop::Exit:
    return "exit";
  case Stop::Fault:
    return "fault";
  case Stop::Mismatch:
    return "mismatch";
  default:
    return "limit";
  }
}

static void writeTiles(json::OStream &J, const TiledCounts &All) {
  size_t PerTile = All.Cores.size() / All.Tiles.size();
  J.attribute("elapsed_cycles", All.Elapsed);
  J.attributeArray("tiles", [&] {
    for (size_t Index = 0; Index < All.Tiles.size(); ++Index)
      J.object([&] {
        for (const auto &[Name, Field] : TrafficFields)
          J.attribute(Name, All.Tiles[Index].*Field);
        J.attributeArray("cores", [&] {
          for (const Counts &C :
               ArrayRef(All.Cores).slice(Index * PerTile, PerTile))
            J.object([&] { writeCounts(J, C); });
        });
      });
  });
}

void model::writeStatsJson(raw_ostream &OS, const RunSummary &Run) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    writeHeader(J, Run);
    J.attribute("outcome", outcomeName(Run.Outcome));
    J.attribute("exit_status", Run.ExitStatus);
    writeCounts(J, Run.Total);
    if (Run.Tiled)
      writeTiles(J, *Run.Tiled);
  });
  OS << '\n';
}

static void writeStallsOf(json::OStream &J, const Profile::Site &S) {
  J.array([&] {
    J.value(S.PC);
    J.object([&] {
      for (unsigned Cause = 0; Cause < StallCauseCount; ++Cause)
        if (S.Events[Cause])
          J.attribute(stallName(Event(Cause)), S.Events[Cause]);
    });
  });
}

void model::writeProfileJson(raw_ostream &OS, const RunSummary &Run,
                             const Profile &P) {
  json::OStream J(OS);
  J.object([&] {
    writeHeader(J, Run);
    J.attribute("digest", P.Digest);
    J.attributeArray("functions", [&] {
      for (const Profile::Row &Row : P.Functions)
        J.object([&] {
          J.attribute("name", Row.Where.Name);
          if (!Row.Where.Aliases.empty())
            J.attribute("aliases", Row.Where.Aliases);
          J.attribute("address", Row.Where.Address);
          J.attribute("size", Row.Where.Size);
          writeCounts(J, Row.Total);
        });
    });
    J.attributeArray("counts", [&] {
      for (const Profile::Site &S : P.Sites)
        J.array([&] {
          J.value(S.PC);
          J.value(S.Executions);
          J.value(S.Cycles);
        });
    });
    J.attributeArray("stalls", [&] {
      for (const Profile::Site &S : P.Sites)
        if (S.Cycles != S.Executions)
          writeStallsOf(J, S);
    });
  });
  OS << '\n';
}
