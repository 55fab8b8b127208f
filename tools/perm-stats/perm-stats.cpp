//===- perm-stats.cpp - Report on a build's shuffle code ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate.h"
#include "Notation/Text.h"
#include "Notation/Tool.h"
#include "Stats/Sources.h"
#include "Stats/Views.h"
#include "Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace perm;
using namespace perm::notation;
using namespace perm::stats;

static constexpr const char *Overview =
    R"(where a build's shuffle code and cycles are

  Merges the records that clang -mperm -mperm-stats=FILE has written.

    perm-stats stats.jsonl --top=20
    perm-stats stats.jsonl --view=graphs --profile=profile.json --top=20
    perm-stats stats.jsonl --graph=main:1 | perm-shuffle --explain
    perm-stats --annotate=main --profile=profile.json --binary=a.out
    perm-stats --html=a.html --profile=profile.json --binary=a.out stats.jsonl
    perm-stats --bound --profile=profile.json --binary=a.out stats.jsonl
)";

static cl::OptionCategory &Options = toolOptions();
static cl::list<std::string> InputFiles(cl::Positional, cl::desc("FILE..."),
                                        cl::cat(Options));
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
static cl::opt<bool> NoDemangle("no-demangle",
                                cl::desc("Show symbols in place of C++ names"),
                                cl::cat(Options));

static bool printsGraphLines() { return AsGraphLines || !GraphName.empty(); }

static void checkOptions() {
  require(
      !InputFiles.empty(),
      "give a file of records, or --annotate, --html or --bound; see --help");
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

static std::vector<Gap> addProfile(Records &All) {
  Profile P = loadProfile(ProfileFile);
  require(joinProfile(All, P).Matched != 0,
          ProfileFile + ": no function has the name and size of a record; "
                        "the profile must be of the same build");
  append_range(All, loadLibraries(P, All));
  JoinResult Join = joinProfile(All, P);
  for (std::string &Name : Join.Unmatched)
    Name = demangled(Name);
  constexpr size_t Shown = 5;
  if (!Join.Unmatched.empty())
    diagnostic("warning")
        << "no execution counts for "
        << formatCount(Join.Unmatched.size(), "function")
        << " that the profile has with another size, or that name and size "
           "do not identify: "
        << printable(join(ArrayRef(Join.Unmatched).take_front(Shown), ", "))
        << (Join.Unmatched.size() > Shown ? ", ...\n" : "\n");
  // The table has a row for them in any case.
  reportGaps(P, Join.Gaps, /*Quiet=*/0.01);
  return Join.Gaps;
}

/// Applies --function to \p All, whose members \p Name hold their symbols.
template <typename T>
static void selectFunctions(std::vector<T> &All, std::string T::*Name) {
  if (NamePattern.empty())
    return;
  Regex Pattern("^(" + NamePattern + ")$");
  std::string Problem;
  if (!Pattern.isValid(Problem))
    fail("--function: " + Problem);
  erase_if(All, [&](const T &F) {
    return !Pattern.match(F.*Name) && !Pattern.match(demangled(F.*Name));
  });
}

static Table buildTable() {
  Records All = loadRecords(InputFiles);
  std::vector<Gap> Gaps;
  if (!ProfileFile.empty())
    Gaps = addProfile(All);
  Records Old = loadRecords(OldFiles);
  disambiguateFiles({&All, &Old});
  selectFunctions(All, &FunctionRecord::Name);
  selectFunctions(Gaps, &Gap::Symbol);
  if (OldFiles.empty())
    return makeTable(Kind, All, !ProfileFile.empty(), Gaps);
  selectFunctions(Old, &FunctionRecord::Name);
  return Kind == View::Totals ? diffTotals(Old, All) : diffFunctions(Old, All);
}

/// \p Name is a symbol, or a graph's name such as "main:1".
static std::string demangledCell(StringRef Name) {
  StringRef Symbol = Name.split(':').first;
  return demangled(Symbol) + Name.drop_front(Symbol.size()).str();
}

static void demangleNames(Table &T) {
  for (auto [Index, Column] : enumerate(T.Columns))
    if (Column == "function" || Column == "graph")
      for (Row &R : T.Rows)
        R[Index] = demangledCell(std::get<std::string>(R[Index]));
}

static void selectRows(Table &T) {
  if (!GraphName.empty()) {
    size_t Column = cantFail(T.findColumn("graph"));
    erase_if(T.Rows, [&](const Row &R) {
      const std::string &Name = std::get<std::string>(R[Column]);
      return Name != GraphName && demangledCell(Name) != GraphName;
    });
    require(!T.Rows.empty(),
            "no graph '" + GraphName + "'; --view=graphs lists them");
  }
  if (!NoDemangle)
    demangleNames(T);
  if (!SortColumn.empty())
    T.sortBy(orFail(T.findColumn(SortColumn)), Reverse);
  if (Top.getNumOccurrences() != 0 && Top < T.Rows.size())
    T.Rows.resize(Top);
}

static void checkProgramOptions() {
  for (const cl::Option *O : std::initializer_list<const cl::Option *>{
           &Kind, &SortColumn, &Reverse, &NamePattern, &CSV, &AsGraphLines,
           &GraphName, &NoDemangle})
    require(
        O->getNumOccurrences() == 0,
        "--" + O->ArgStr +
            " is for the tables, and not for --annotate, --html or --bound");
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  startTool("perm-stats", Argc, Argv, Options, Overview);
  if (wantsProgram()) {
    checkProgramOptions();
    reportOnProgram({InputFiles, ProfileFile}, OldFiles,
                    Top.getNumOccurrences() ? std::optional<unsigned>(Top)
                                            : std::nullopt);
    return 0;
  }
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
