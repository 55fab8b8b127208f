//===- Html.cpp - Listings as one page ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Html.h"
#include "Annotate/Bound.h"
#include "Annotate/Comparison.h"
#include "Annotate/Drawing.h"
#include "Annotate/Text.h"
#include "Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace perm;
using namespace perm::annotate;

static constexpr char Head[] = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --faint: #777; --rule: #8884; --copy: #27c }
body { font: 14px/1.4 system-ui, sans-serif; margin: 1.5em 2em }
h2 { margin: 1.6em 0 .3em; overflow-wrap: anywhere }
h2 a { font: 12px system-ui, sans-serif; margin-left: 1em }
p { margin: .4em 0; max-width: 60em }
table { border-collapse: collapse; margin: .6em 0 }
th { text-align: left; background: Canvas; border-bottom: 1px solid var(--rule) }
th, td { padding: 1px .6em; vertical-align: top }
.n { text-align: right; font-variant-numeric: tabular-nums }
.ranks { max-height: 30em; overflow: auto; width: fit-content }
.ranks th, .code th { position: sticky; top: 0 }
.bar { width: 9em } .bar div { height: 1em; margin-top: 3px; background: #e63 }
.code { font: 12px/1.5 ui-monospace, monospace; width: 100% }
.op { white-space: nowrap; max-width: 28em; overflow: hidden;
      text-overflow: ellipsis }
.source td { border-top: 1px solid var(--rule); font-weight: 600 }
.source span, .cold, .address { color: var(--faint); font-weight: 400 }
.why { font-family: system-ui, sans-serif; width: 42% } .why b { color: var(--copy) }
.new { border-left: 2px solid var(--rule) }
.gain { color: #193 } .loss { color: #d33 }
[style^="--heat"] { background: rgb(255 110 40 / var(--heat)) }
.graph { display: block; margin: 2px 0; font: 11px ui-monospace, monospace }
.graph rect { fill: Canvas; stroke: var(--faint) }
.graph text { fill: CanvasText; text-anchor: middle } #head { fill: CanvasText }
.graph path { fill: none; stroke: CanvasText; stroke-width: 1.3;
              marker-end: url(#head) }
.graph .copy { stroke: var(--copy); stroke-dasharray: 4 2 }
</style>
)";

static std::string escaped(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  std::string Plain = stats::printable(Text);
  printHTMLEscaped(json::isUTF8(Plain) ? Plain : json::fixUTF8(Plain), OS);
  return Result;
}

static std::string number(int64_t Value) {
  return formatv(R"(<td class="n">{0:N}</td>)", Value);
}

static std::string change(int64_t Old, int64_t New) {
  if (Old == New)
    return "<td></td>";
  return formatv(R"(<td class="n {0}">{1}{2:N}</td>)",
                 New < Old ? "gain" : "loss", New < Old ? "" : "+", New - Old);
}

static std::string percent(int64_t Part, int64_t Whole) {
  return formatv(R"(<td class="n">{0:f2}</td>)",
                 Whole ? 100.0 * Part / Whole : 0);
}

/// The attribute that shades an element by its share of \p Hottest.
static std::string heat(int64_t Cycles, int64_t Hottest) {
  if (Cycles == 0)
    return "";
  return formatv(R"( style="--heat:{0:f2}")", 0.5 * Cycles / Hottest);
}

static int64_t hottestOf(const Listing &L) {
  int64_t Hottest = 1;
  for (const ListingRow &R : L.Rows)
    Hottest = std::max(Hottest, R.Counts->Cycles);
  return Hottest;
}

static void writeTable(raw_ostream &OS, const stats::Table &T) {
  OS << "<table><tr>";
  for (auto [Name, First] : zip_equal(T.Columns, T.Rows.front()))
    OS << (std::holds_alternative<std::string>(First) ? "<th>"
                                                      : R"(<th class="n">)")
       << escaped(Name) << "</th>";
  for (const stats::Row &R : T.Rows) {
    OS << "</tr>\n<tr>";
    for (const stats::Cell &C : R) {
      if (const auto *Integer = std::get_if<int64_t>(&C))
        OS << number(*Integer);
      else if (const auto *Real = std::get_if<double>(&C))
        OS << formatv(R"(<td class="n">{0:f2}</td>)", *Real);
      else
        OS << "<td>" << escaped(std::get<std::string>(C)) << "</td>";
    }
  }
  OS << "</tr></table>\n";
}

namespace {

/// The functions of one name, in each build. Index 0 is the old build.
struct Entry {
  std::string Name;
  std::array<std::vector<const binary::Function *>, 2> Parts;
  std::array<Totals, 2> Sums;
  bool IsListed = false;

  int64_t weight() const { return std::max(Sums[0].Cycles, Sums[1].Cycles); }
};

class Page {
public:
  Page(raw_ostream &OS, Lister &New, Lister *Old)
      : OS(OS), New(New), Old(Old), HasCycles(New.build().Counts.hasCycles()) {}

  void write(const PageOptions &Options);

private:
  void rank(const PageOptions &Options);
  void writeRanks();
  void writeSource(const SourcePlace &Place, unsigned Columns);
  void writeCounts(const ListingRow &R, const std::string &Attributes,
                   StringRef FirstClass);
  void writeNotes(const ListingRow &R);
  void writeListing(const Listing &L);
  void writeComparison(const Listing &Before, const Listing &After);
  std::string countHeadings(StringRef FirstClass = "") const {
    return (R"(<th class="n )" + FirstClass + R"(">executions</th>)" +
            (HasCycles ? R"(<th class="n">cycles</th>)" : ""))
        .str();
  }

  raw_ostream &OS;
  Lister &New, *Old;
  bool HasCycles;
  std::vector<Entry> Entries;
};

} // namespace

void Page::rank(const PageOptions &Options) {
  // Two builds are matched by name. In one, namesakes are kept apart.
  std::map<std::pair<StringRef, uint32_t>, Entry> ByName;
  for (auto [Side, Source] : enumerate(std::array{Old, &New})) {
    if (!Source)
      continue;
    const Build &B = Source->build();
    auto EntryOf = [&](const binary::Function &F) -> Entry & {
      StringRef Name = Old ? stemOf(F.Name) : F.Name;
      Entry &E = ByName[{Name, Old ? 0 : F.Address}];
      E.Name = Name;
      return E;
    };
    for (const binary::Function &F : B.Program.functions())
      EntryOf(F).Parts[Side].push_back(&F);
    if (!Options.Function.empty())
      for (const binary::Function *F : B.functionsNamed(Options.Function))
        EntryOf(*F).IsListed = true;
    for (const stats::Profile::Function &Ran : B.Counts.Functions) {
      Entry &E = Ran.Size == 0 ? ByName[{Ran.Name, 0}]
                               : EntryOf(*B.Program.functionAt(Ran.Address));
      E.Name = E.Name.empty() ? Ran.Name : E.Name;
      Totals &Sum = E.Sums[Side];
      Sum.Cycles += Ran.Cycles;
      Sum.Instructions += Ran.Instructions;
      Sum.Moves += Ran.Moves;
      Sum.Permis += Ran.Permi5 + Ran.Permi23;
    }
  }
  std::multimap<int64_t, Entry *> InOrder;
  for (auto &[Key, E] : ByName)
    if (E.IsListed || E.weight() != 0)
      InOrder.emplace(-E.weight(), &E);
  for (auto [Weight, E] : InOrder) {
    E->IsListed |= Options.Function.empty() &&
                   Entries.size() < Options.Listed &&
                   !(E->Parts[0].empty() && E->Parts[1].empty());
    E->Name = demangled(E->Name);
    Entries.push_back(std::move(*E));
  }
}

void Page::writeRanks() {
  std::array<int64_t, 2> All = {};
  for (const Entry &E : Entries)
    for (unsigned Side : {0, 1})
      All[Side] += E.Sums[Side].Cycles;
  StringRef Unit = HasCycles ? "cycles" : "instructions";
  if (Old)
    OS << "<p>Old: " << escaped(Old->build().Path)
       << ". New: " << escaped(New.build().Path) << ". All " << Unit << ": "
       << escaped(describeChange(All[0], All[1])) << ".</p>\n";
  OS << R"(<h2 id="functions">Functions</h2><div class="ranks"><table><tr><th></th>)";
  SmallVector<std::string> Headings = {"%", Unit.str()};
  if (Old)
    Headings.append({"old " + Unit.str(), "change"});
  if (HasCycles)
    Headings.push_back("instructions");
  Headings.append({"movs", "permis"});
  for (const std::string &Heading : Headings)
    OS << R"(<th class="n">)" << Heading << "</th>";
  OS << "<th>function</th></tr>\n";
  for (auto [Index, E] : enumerate(Entries)) {
    const auto &[Before, Sum] = E.Sums;
    OS << formatv(
              R"(<tr><td class="bar"><div style="width:{0:f1}%"></div></td>)",
              100.0 * Sum.Cycles / std::max<int64_t>(Entries[0].weight(), 1))
       << percent(Sum.Cycles, All[1]) << number(Sum.Cycles);
    if (Old)
      OS << number(Before.Cycles) << change(Before.Cycles, Sum.Cycles);
    if (HasCycles)
      OS << number(Sum.Instructions);
    OS << number(Sum.Moves) << number(Sum.Permis) << "<td>";
    if (E.IsListed)
      OS << "<a href=\"#f" << Index << "\">" << escaped(E.Name) << "</a>";
    else
      OS << escaped(E.Name);
    OS << "</td></tr>\n";
  }
  OS << "</table></div>\n";
}

void Page::writeSource(const SourcePlace &Place, unsigned Columns) {
  OS << "<td colspan=\"" << Columns << "\"><span>" << escaped(Place.label())
     << "</span> " << escaped(Place.Text) << "</td></tr>\n";
}

void Page::writeCounts(const ListingRow &R, const std::string &Attributes,
                       StringRef FirstClass) {
  auto Cell = [&](StringRef Class, int64_t Value) {
    OS << "<td class=\"n " << Class << '"' << Attributes << '>';
    if (R.Counts->Cycles != 0)
      OS << formatv("{0:N}", Value);
    OS << "</td>";
  };
  Cell(FirstClass, R.Counts->Executions);
  if (HasCycles)
    Cell("", R.Counts->Cycles);
}

void Page::writeNotes(const ListingRow &R) {
  if (R.Class)
    OS << "<b>" << nameOf(*R.Class) << "</b> " << escaped(R.Why);
  if (R.Graph)
    drawGraph(OS, *R.Graph);
}

void Page::writeListing(const Listing &L) {
  OS << "<p>" << summarize(L) << '.';
  if (!L.Sum.Stalls.empty())
    OS << " Stalls: " << escaped(describeStalls(L.Sum.Stalls)) << '.';
  OS << R"(</p><table class="code"><tr><th class="n">%</th>)" << countHeadings()
     << "<th>address</th><th>instruction</th><th>stalls</th>"
        "<th>shuffle code</th></tr>\n";
  int64_t Hottest = hottestOf(L);
  const SourcePlace *Place = nullptr;
  for (const ListingRow &R : L.Rows) {
    if (std::exchange(Place, R.Place) != R.Place && Place) {
      OS << R"(<tr class="source">)";
      writeSource(*Place, 6 + HasCycles);
    }
    int64_t Cycles = R.Counts->Cycles;
    OS << "<tr" << (Cycles ? heat(Cycles, Hottest) : R"( class="cold")") << '>'
       << (Cycles ? percent(Cycles, L.Sum.Cycles) : "<td></td>");
    writeCounts(R, "", "");
    OS << formatv(R"(<td class="address">{0:x-8}</td>)", R.Address)
       << R"(<td class="op">)" << escaped(R.Instruction) << "</td><td>"
       << escaped(describeStalls(R.Counts->Stalls))
       << R"(</td><td class="why">)";
    writeNotes(R);
    OS << "</td></tr>\n";
  }
  OS << "</table>\n";
}

void Page::writeComparison(const Listing &Before, const Listing &After) {
  writeTable(OS, compareTotals(Before, After));
  OS << R"(<table class="code"><tr>)" << countHeadings() << "<th>old</th>"
     << countHeadings("new") << "<th>new</th></tr>\n";
  int64_t Hottest = std::max(hottestOf(Before), hottestOf(After));
  auto Side = [&](const ListingRow *R, StringRef Class) {
    if (!R) {
      OS << "<td class=\"" << Class << "\" colspan=\"" << 2 + HasCycles
         << "\"></td>";
      return;
    }
    std::string Heat = heat(R->Counts->Cycles, Hottest);
    writeCounts(*R, Heat, Class);
    OS << "<td class=\"why\"" << Heat << "><code>" << escaped(R->Instruction)
       << R"(</code> <span class="cold">)"
       << escaped(describeStalls(R->Counts->Stalls)) << "</span><div>";
    writeNotes(*R);
    OS << "</div></td>";
  };
  for (const ComparedLine &Line : compare(Before, After)) {
    if (Line.Place) {
      OS << R"(<tr class="source">)" << change(Line.OldCycles, Line.NewCycles);
      writeSource(*Line.Place, 3 + 2 * HasCycles);
    }
    for (auto [Left, Right] : Line.Pairs) {
      OS << "<tr>";
      Side(Left, "");
      Side(Right, "new");
      OS << "</tr>\n";
    }
  }
  OS << "</table>\n";
}

void Page::write(const PageOptions &Options) {
  rank(Options);
  std::string Title =
      "Profile of " + escaped(sys::path::filename(New.build().Path));
  OS << Head << "<title>" << Title << "</title></head>\n<body>"
     << DrawingDefinitions << "<h1>" << Title << "</h1>\n"
     << "<p>A function's counts leave out its callees. The hotter an "
        "instruction is within its function, the darker its row. A drawing is "
        "the graph of a parallel copy, and a dashed edge in it carries a value "
        "that is needed twice.</p>\n";
  writeRanks();
  Bound Result = computeBound(New.build());
  OS << "<h2>The movs that ran</h2>\n";
  writeTable(OS, classTable(Result));
  writeTable(OS, savingTable(Result));
  for (auto [Index, E] : enumerate(Entries)) {
    if (!E.IsListed)
      continue;
    OS << "<h2 id=\"f" << Index << "\">" << escaped(E.Name)
       << "<a href=\"#functions\">all functions</a></h2>\n";
    if (Old)
      writeComparison(Old->list(E.Parts[0]), New.list(E.Parts[1]));
    else
      writeListing(New.list(E.Parts[1]));
  }
  OS << "</body></html>\n";
}

void annotate::writePage(raw_ostream &OS, Lister &New, Lister *Old,
                         const PageOptions &Options) {
  Page(OS, New, Old).write(Options);
}
