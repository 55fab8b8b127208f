//===- perm-shuffle.cpp - Solve register transfer graphs ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Draw.h"
#include "Notation/Dot.h"
#include "Notation/Explain.h"
#include "Notation/InputFile.h"
#include "Notation/Tool.h"
#include "Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::notation;
using namespace perm::tool;
using namespace perm::verify;

static constexpr const char *Overview = R"(shuffle code for parallel copies

  Reads one register transfer graph a line, and prints its shortest code.
  An edge a->b says that b must end with the old value of a; a->a keeps one.

    perm-shuffle -e '%o0->%o1 %o1->%o0 %o1->%o2' --explain
    perm-shuffle --json --prove graphs.txt
    perm-shuffle --width 8 graphs.txt
)";

static cl::OptionCategory Options("perm-shuffle options");
static cl::opt<std::string> InputName(cl::Positional, cl::desc("[FILE]"),
                                      cl::init("-"), cl::cat(Options));
static cl::list<std::string> Inline("e", cl::value_desc("graph"),
                                    cl::desc("Solve this in place of a file"),
                                    cl::cat(Options));
static cl::opt<Lowering> How(
    "lowering", cl::desc("The code to emit"), cl::init(Lowering::Optimal),
    cl::values(clEnumValN(Lowering::Optimal, "optimal", "Shortest (default)"),
               clEnumValN(Lowering::Heuristic, "heuristic",
                          "Keep cycles whole, and the longest path at a fork"),
               clEnumValN(Lowering::Moves, "moves", "Stock instructions only")),
    cl::cat(Options));
static cl::opt<int> Width(
    "width", cl::value_desc("registers"),
    cl::desc("The most that one instruction permutes: 2 to 32 (default 5)"),
    cl::init(InstructionSet::PermiWidth), cl::cat(Options));
static cl::opt<std::string>
    ScratchName("scratch", cl::value_desc("register"),
                cl::desc("A free register for --lowering=moves"),
                cl::cat(Options));
static cl::opt<bool> JSON("json", cl::desc("Print JSON Lines"),
                          cl::cat(Options));
static cl::opt<bool> Explain("explain",
                             cl::desc("Explain each solution step by step"),
                             cl::cat(Options));
static cl::opt<bool> Dot("dot", cl::desc("Print the graphs for Graphviz"),
                         cl::cat(Options));
static cl::opt<std::string>
    Picture("draw", cl::value_desc("file"),
            cl::desc("Also draw the graphs into a .png, .svg or .pdf file"),
            cl::cat(Options));
static cl::opt<bool>
    Prove("prove", cl::desc("Have Z3 prove the code correct and shortest"),
          cl::cat(Options));
static cl::opt<bool>
    ProveLemma("prove-lemma",
               cl::desc("Only prove the lemma behind the greedy decomposition"),
               cl::cat(Options));
static cl::opt<double> Timeout("timeout", cl::value_desc("seconds"),
                               cl::desc("Time for each proof (default 60)"),
                               cl::init(60), cl::cat(Options));

static constexpr double MaxTimeout = 1e6;

static std::string pictureFormat() {
  return sys::path::extension(Picture).substr(1).lower();
}

static void checkOptions() {
  require(JSON + Explain + Dot <= 1,
          "give only one of --json, --explain and --dot");
  require(!(Dot && Prove), "--dot has no place for the verdicts of --prove");
  require(Inline.empty() || InputName.getNumOccurrences() == 0,
          "give either a file or -e");
  require(!ProveLemma || (Inline.empty() && InputName.getNumOccurrences() == 0),
          "--prove-lemma takes no graphs");
  require(!ProveLemma || Width == InstructionSet::PermiWidth,
          "--prove-lemma is about the formula for width 5");
  require(Picture.empty() ||
              is_contained({"png", "svg", "pdf"}, StringRef(pictureFormat())),
          "--draw needs a name that ends in .png, .svg or .pdf");
  require(How != Lowering::Moves || (!Dot && Picture.empty()),
          "--lowering=moves has no copy set to draw");
  require(How == Lowering::Moves || ScratchName.empty(),
          "only --lowering=moves uses --scratch");
  require(Timeout > 0 && Timeout <= MaxTimeout,
          "--timeout must be above 0 and at most 1000000 seconds");
}

static SolverOptions solverOptions() {
  SolverOptions Solver{orFail(InstructionSet::ofWidth(Width), "--width: "),
                       How};
  if (!ScratchName.empty())
    Solver.Scratch = orFail(parseRegister(ScratchName), "--scratch: ");
  return Solver;
}

static TimeLimit timeLimit() {
  return std::chrono::ceil<TimeLimit>(
      std::chrono::duration<double>(Timeout.getValue()));
}

static std::string inputName() {
  if (!Inline.empty())
    return "-e";
  return InputName == "-" ? "<stdin>" : InputName.getValue();
}

static void forEachGraph(const InputFile &Input,
                         function_ref<void(const TextGraph &)> Visit) {
  std::string Name = inputName();
  orFail(Input.forEachLine([&](StringRef Line, unsigned Number) {
    Expected<TextGraph> G = parseGraph(Line, Name, Number);
    if (G && !G->Edges.empty())
      Visit(*G);
    checkStandardOutput();
    return G.takeError();
  }));
}

static void checkGraph(const TextGraph &G, std::optional<Reg> Scratch) {
  if (!Scratch && !Prove)
    return;
  SmallVector<Reg> Regs = registersOf(G.Edges);
  std::string Place = inputName() + ":" + utostr(G.Line) + ": ";
  require(!Scratch || !is_contained(Regs, *Scratch),
          Place + "the graph uses the scratch register " + ScratchName);
  require(!Prove || Regs.size() <= MaxProofRegisters,
          Place + "--prove takes at most " + Twine(MaxProofRegisters) +
              " registers, and the graph has " + Twine(Regs.size()));
}

/// Reads all the input once, so that a bad line stops the run before any
/// output.
static void checkInput(const InputFile &Input, const SolverOptions &Solver) {
  size_t NumEdges = 0;
  forEachGraph(Input, [&](const TextGraph &G) {
    checkGraph(G, Solver.Scratch);
    NumEdges += G.Edges.size();
  });
  if (NumEdges == 0)
    diagnostic("warning") << inputName() << " holds no graphs\n";
  require(Picture.empty() || NumEdges <= MaxDrawnEdges,
          "--draw takes at most " + Twine(MaxDrawnEdges) +
              " edges in all, and the input has " + Twine(NumEdges));
}

static void printDot(raw_ostream &OS, const InputFile &Input,
                     const SolverOptions &Solver) {
  DotPrinter Printer(OS, Solver);
  forEachGraph(Input, [&](const TextGraph &G) { Printer.add(G); });
  Printer.finish();
}

/// The exit status: a refutation outranks a time-out.
static int exitStatus(const std::set<Verdict> &Verdicts) {
  if (Verdicts.count(Verdict::Refuted))
    return 2;
  return Verdicts.count(Verdict::TimedOut) ? 3 : 0;
}

static int proveLemma() {
  LemmaProof Proof = proveGreedyLemma(timeLimit());
  outs() << "no permi lowers the cost of any permutation by more than one: "
         << verdictName(Proof.Result) << " ("
         << formatCount(Proof.Cases, "case") << ")\n";
  if (Proof.Result == Verdict::Refuted)
    outs() << Proof.Counterexample << '\n';
  return exitStatus({Proof.Result});
}

static int solveAll(const InputFile &Input, const SolverOptions &Solver) {
  std::set<Verdict> Verdicts;
  ListSeparator BlankLine("\n");
  forEachGraph(Input, [&](const TextGraph &G) {
    Report R{G, Solver, solveAtWidth(G.Edges, Solver), std::nullopt};
    if (Prove) {
      const Code &C = R.Solved.Instructions;
      R.Proven = {proveCorrect(G.Edges, C, timeLimit()),
                  proveShortest(G.Edges, C.size(), timeLimit(), Solver.Set)};
      Verdicts.insert({R.Proven->Correct.Result, R.Proven->Shortest.Result});
    }

    if (JSON) {
      R.printJSON(outs());
    } else {
      outs() << BlankLine;
      if (Explain)
        explain(outs(), G, Solver, R.Solved);
      else
        R.printCode(outs());
      R.printVerdicts(outs());
    }
    // The next proof may take long, or be interrupted.
    if (Prove)
      outs().flush();
  });
  return exitStatus(Verdicts);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  startTool("perm-shuffle", Argc, Argv, Options, Overview);
  SolverOptions Solver = solverOptions();
  checkOptions();
  if (ProveLemma)
    return proveLemma();

  InputFile Input = Inline.empty() ? orFail(InputFile::open(InputName))
                                   : InputFile("-e", join(Inline, "\n"));
  checkInput(Input, Solver);

  if (!Picture.empty()) {
    std::string Source;
    raw_string_ostream OS(Source);
    printDot(OS, Input, Solver);
    orFail(draw(Source, pictureFormat(), Picture));
  }
  if (!Dot)
    return solveAll(Input, Solver);
  printDot(outs(), Input, Solver);
  return 0;
}
