//===- perm-stats.cpp - Report on a build's shuffle code ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/Text.h"
#include "Notation/Tool.h"
#include "Stats/Profile.h"
#include "Stats/Sources.h"
#include "Stats/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace perm::notation;
using namespace perm::stats;

static constexpr const char *Overview = R"(where a build's shuffle code is

  Merges the records that clang -mperm -mperm-stats=FILE has written.

    perm-stats stats.jsonl --top=20
    perm-stats stats.jsonl --view=graphs --profile=profile.json --top=20
    perm-stats stats.jsonl --graph=main:1 | perm-shuffle --explain
)";

static cl::OptionCategory Options("perm-stats options");
static cl::list<std::string> InputFiles(cl::Positional, cl::OneOrMore,
                                        cl::desc("FILE..."), cl::cat(Options));
static cl::opt<View> Kind(
    "view", cl::desc("What to show"), cl::init(View::Functions),
    cl::values(clEnumValN(View::Functions, "functions",
                          "A row a function (default)"),
               clEnumValN(View::Files, "files", "A row a source file"),
               clEnumValN(View::Graphs, "graphs", "A row a graph"),
               clEnumValN(View::Totals, "totals", "Sums over the build"),
               clEnumValN(View::Sizes, "sizes", "Graphs by number of edges"),
               clEnumValN(View::Shapes, "shapes", "Graphs by shape"),
               clEnumValN(View::Origins, "origins", "Graphs by origin")),
    cl::cat(Options));
static cl::opt<std::string>
    SortColumn("sort", cl::value_desc("column"),
               cl::desc("Sort by a column: numbers down, text up"),
               cl::cat(Options));
static cl::opt<bool> Reverse("reverse", cl::desc("Reverse the order of --sort"),
                             cl::cat(Options));
static cl::opt<unsigned> Top("top", cl::value_desc("n"),
                             cl::desc("Show only the first rows"),
                             cl::cat(Options));
static cl::opt<std::string>
    NamePattern("function", cl::value_desc("regex"),
                cl::desc("Count only the functions whose whole name matches"),
                cl::cat(Options));
static cl::opt<bool> CSV("csv", cl::desc("Print CSV"), cl::cat(Options));
static cl::list<std::string>
    OldFiles("diff", cl::value_desc("file"),
             cl::desc("Compare with these records of an older build"),
             cl::cat(Options));
static cl::opt<std::string>
    ProfileFile("profile", cl::value_desc("file"),
                cl::desc("Rank by the counts of perm-sim --profile-json"),
                cl::cat(Options));
static cl::opt<bool>
    AsGraphLines("rtg", cl::desc("Print the graphs as input for perm-shuffle"),
                 cl::cat(Options));
static cl::opt<std::string>
    GraphName("graph", cl::value_desc("function:n"),
              cl::desc("Print one graph as input for perm-shuffle"),
              cl::cat(Options));
static cl::opt<bool> KeepDuplicates(
    "keep-duplicates",
    cl::desc("Count every record of a file and function, not just the last"),
    cl::cat(Options));

static bool printsGraphLines() { return AsGraphLines || !GraphName.empty(); }

static void checkOptions() {
  if (printsGraphLines()) {
    require(!CSV && (Kind.getNumOccurrences() == 0 || Kind == View::Graphs),
            "--rtg and --graph go with neither --csv nor another view");
    Kind = View::Graphs;
  }
  require(OldFiles.empty() || Kind == View::Functions || Kind == View::Totals,
          "--diff shows functions or totals");
  require(OldFiles.empty() || ProfileFile.empty(),
          "a profile belongs to one build, so --diff takes none");
  require(!Reverse || !SortColumn.empty(), "--reverse needs --sort");
}

static Records readBuild(ArrayRef<std::string> Files) {
  Records All;
  for (const std::string &File : Files) {
    size_t Before = All.size();
    orFail(readRecords(orFail(InputFile::open(File)), All));
    if (All.size() == Before)
      diagnostic("warning") << File << " holds no records\n";
  }
  if (size_t Dropped = KeepDuplicates ? 0 : dropSuperseded(All))
    diagnostic("note") << "left out " << formatCount(Dropped, "record")
                       << " with a later one for the same file and function; "
                          "see --keep-duplicates\n";
  return All;
}

static void addProfile(Records &All) {
  JoinResult Join = joinProfile(
      All,
      orFail(parseProfile(orFail(readInputFile(ProfileFile)), ProfileFile)));
  require(Join.Matched != 0,
          ProfileFile + ": no function has the name and size of a record; "
                        "the profile must be of the same build");
  constexpr size_t Shown = 5;
  if (!Join.Unmatched.empty())
    diagnostic("warning")
        << "no execution counts for "
        << formatCount(Join.Unmatched.size(), "function")
        << " that the profile has with another size, or that name and size "
           "do not identify: "
        << printable(join(ArrayRef(Join.Unmatched).take_front(Shown), ", "))
        << (Join.Unmatched.size() > Shown ? ", ...\n" : "\n");
}

static Records selectFunctions(Records All) {
  if (NamePattern.empty())
    return All;
  Regex Pattern("^(" + NamePattern + ")$");
  std::string Problem;
  if (!Pattern.isValid(Problem))
    fail("--function: " + Problem);
  erase_if(All,
           [&](const FunctionRecord &F) { return !Pattern.match(F.Name); });
  return All;
}

static Table buildTable() {
  Records All = readBuild(InputFiles);
  if (!ProfileFile.empty())
    addProfile(All);
  Records Old = readBuild(OldFiles);
  disambiguateFiles({&All, &Old});
  All = selectFunctions(std::move(All));
  if (OldFiles.empty())
    return makeTable(Kind, All, !ProfileFile.empty());
  Old = selectFunctions(std::move(Old));
  return Kind == View::Totals ? diffTotals(Old, All) : diffFunctions(Old, All);
}

static void selectRows(Table &T) {
  if (!GraphName.empty()) {
    size_t Column = cantFail(T.findColumn("graph"));
    Cell Wanted = GraphName.getValue();
    erase_if(T.Rows, [&](const Row &R) { return R[Column] != Wanted; });
    require(!T.Rows.empty(),
            "no graph '" + GraphName + "'; --view=graphs lists them");
  }
  if (!SortColumn.empty())
    T.sortBy(orFail(T.findColumn(SortColumn)), Reverse);
  if (Top.getNumOccurrences() != 0 && Top < T.Rows.size())
    T.Rows.resize(Top);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  startTool("perm-stats", Argc, Argv, Options, Overview);
  checkOptions();

  Table T = buildTable();
  selectRows(T);
  if (printsGraphLines())
    printGraphLines(outs(), T);
  else if (CSV)
    T.printCSV(outs());
  else
    T.printText(outs());
  return 0;
}
