//===- AssignPass.cpp - Assigns the integer registers afresh --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Assign/AssignPass.h"
#include "Coalesce/Registry.h"
#include "CodeGen/Assign/Check.h"
#include "CodeGen/Assign/Rewrite.h"
#include "CodeGen/Options.h"
#include "CodeGen/Stats/Statistics.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;
using namespace perm::codegen::assign;

#define DEBUG_TYPE "perm-assign"

using RemarkValue = DiagnosticInfoOptimizationBase::Argument;
constexpr const char *RemarkPass = "perm-regalloc";

static cl::opt<bool> KeepCheaper(
    "perm-keep-cheaper", cl::init(true),
    cl::desc("Keep LLVM's assignment unless the new one is estimated to cost "
             "less"));

/// In instructions for each call of the function.
static float perCall(Weight Cost) {
  return float(Cost) / float(EntryFrequency * OneInstruction);
}

/// Prints the cost of \p Colors, and each parallel copy that it needs.
static void printCopies(StringRef Name, const Extraction &X,
                        const Coloring &Colors, Method How,
                        const RegisterFile &File) {
  const Problem &P = X.Prob;
  dbgs() << formatv("  {0} costs {1:f2}\n", Name, perCall(P.cost(Colors, How)));
  for (auto [S, Where] : zip(P.Shuffles, X.Sites))
    if (Transfer T = P.transfer(S, Colors); T.Moves != 0)
      dbgs() << formatv("    {0:f2} in ", perCall(P.cost(S, Colors, How)))
             << printMBBReference(*Where.MBB) << ": " << File.describe(T.G)
             << '\n';
}

char AssignPass::ID = 0;

void AssignPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<LazyMachineBlockFrequencyInfoPass>();
  AU.addRequired<MachineOptimizationRemarkEmitterPass>();
  // Unlike other PermPasses, this one splits edges.
  // NOLINTNEXTLINE(bugprone-parent-virtual-call)
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool AssignPass::appliesTo(const MachineFunction &MF) const {
  return Target.isEnabled(MF) && coalescer(MF, Target) &&
         !skipFunction(MF.getFunction());
}

std::unique_ptr<verify::Checker>
AssignPass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<Snapshot>(MF, Target);
}

bool AssignPass::run(MachineFunction &MF) {
  const Coalescer &Chosen = *coalescer(MF, Target);
  OpenRecord Unreported;
  OpenRecord *Stats = Statistics::of(*this, MF);
  OpenRecord &Record = Stats ? *Stats : Unreported;
  Record.Regalloc = Chosen.Name;
  if (KeepCheaper && countMoves(MF, Target) == 0)
    return false;

  auto &Remarks = getAnalysis<MachineOptimizationRemarkEmitterPass>().getORE();
  DiagnosticLocation Where = MF.getFunction().getSubprogram();
  RegisterFile File(MF, Target);
  Steps Code(File, MF);
  if (StringRef Why = findObstacle(Target, Code, MF); !Why.empty()) {
    PERM_DEBUG(dbgs() << DEBUG_TYPE ": " << MF.getName() << ": cannot handle "
                      << Why << '\n');
    Record.RegallocOutcome = ("unsupported:" + Why).str();
    Remarks.emit([&] {
      return MachineOptimizationRemarkMissed(RemarkPass, "Unsupported", Where,
                                             &MF.front())
             << "kept LLVM's registers: cannot handle "
             << RemarkValue("Reason", Why);
    });
    return false;
  }

  Extraction X =
      extract(File, Code, MF,
              getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI());
  Method How = method(MF, Target);
  Solution New = Chosen.Solve(X.Prob, How);
  if (!X.Prob.isValid(New.Colors)) {
    MF.getFunction().getContext().emitError("the coalescer '" + Chosen.Name +
                                            "' gave " + MF.getName() +
                                            " a colouring that is not valid");
    return false;
  }
  Weight OldCost = X.Prob.cost(X.Prob.Original, How);
  Weight NewCost = X.Prob.cost(New.Colors, How);
  bool Keeps = KeepCheaper && NewCost >= OldCost;
  PERM_DEBUG({
    dbgs() << formatv(DEBUG_TYPE ": {0}: {1} nodes in {2} segments\n",
                      MF.getName(), X.Prob.Nodes.size(),
                      X.Prob.Segments.size());
    printCopies(NoCoalescer, X, X.Prob.Original, How, File);
    printCopies(Chosen.Name, X, New.Colors, How, File);
    dbgs() << "  takes " << (Keeps ? StringRef(NoCoalescer) : Chosen.Name)
           << '\n';
  });
  if (Keeps)
    return false;

  rewrite(File, Code, X, New.Colors, How, MF, *this);
  Record.Reassigned = true;
  Record.RegallocOutcome = New.IsOptimal ? "optimal" : "assigned";
  Remarks.emit([&] {
    return MachineOptimizationRemark(RemarkPass, "Assigned", Where, &MF.front())
           << "assigned the registers afresh; estimated shuffle cost per call: "
           << RemarkValue("Before", perCall(OldCost)) << " before, "
           << RemarkValue("After", perCall(NewCost)) << " after";
  });
  return true;
}
