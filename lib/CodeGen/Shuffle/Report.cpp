//===- Report.cpp - Remarks and records for each graph --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Shuffle/Report.h"
#include "CodeGen/Analysis/Transfers.h"
#include "CodeGen/Options.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;
using Named = DiagnosticInfoOptimizationBase::Argument;

constexpr const char *PassName = "perm-shuffle";

namespace {

/// Why a mov stays.
struct Reason {
  const char *Name;
  std::string Text;
};

} // namespace

void Reporter::requireAnalyses(AnalysisUsage &AU) {
  AU.addRequired<MachineOptimizationRemarkEmitterPass>();
  AU.addRequired<LazyMachineBlockFrequencyInfoPass>();
}

Reporter::Reporter(const Pass &Owner, const MachineFunction &MF,
                   const RegisterFile &File, bool MayChange)
    : File(File), How(method(MF, File.target())), MayChange(MayChange),
      Record(Statistics::of(Owner, MF)) {
  MachineOptimizationRemarkEmitter &Emitter =
      Owner.getAnalysis<MachineOptimizationRemarkEmitterPass>().getORE();
  if (Emitter.allowExtraAnalysis(PassName))
    Remarks = &Emitter;
  if (!Record)
    return;
  Frequencies =
      &Owner.getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI();
  if (!Record->Reassigned)
    Record->MovesBefore = countMoves(MF, File.target());
}

/// Follows the registers that \p G writes to the first call or return that
/// reads one, or to the end of the block.
static StringRef originOf(const RecoveredBlock &Block, const Group &G) {
  RegSet Results = 0;
  for (Edge E : G.Edges)
    if (E.From != E.To)
      Results |= regBit(E.To);
  for (unsigned N = G.Before; Results != 0; ++N) {
    const Step &S = Block.Steps[N];
    if (S.What == Step::Hoisted)
      continue;
    if (S.What == Step::Barrier) {
      const MachineInstr *MI = Block.Instrs[N];
      if (!MI)
        return Results & S.LiveAfter ? "edge" : "other";
      // A tail call is a return with a register mask.
      if (any_of(MI->operands(), std::mem_fn(&MachineOperand::isRegMask)))
        return Results & S.Uses ? "call" : "other";
      if (MI->isReturn() && (Results & S.Uses))
        return "return";
    }
    Results &= ~S.Defs;
  }
  return "other";
}

static std::vector<stats::NamedEdge> named(const Graph &G,
                                           const RegisterFile &File) {
  const PermTarget &Target = File.target();
  std::vector<stats::NamedEdge> Edges;
  for (Edge E : G)
    Edges.push_back(
        {Target.name(File.reg(E.From)), Target.name(File.reg(E.To))});
  return Edges;
}

static Decomposition decomposeAsEmitted(const Graph &G, Method How) {
  return (How.usesPermi() ? How : Method(Lowering::Optimal, How.Set))
      .decompose(G);
}

/// The register allocator's copies often have no line. They take that of an
/// instruction soon after them, or else the function's.
static std::optional<stats::SourceLocation> locate(const Function &F,
                                                   DebugLoc Where,
                                                   const RecoveredBlock &Block,
                                                   unsigned Next) {
  constexpr unsigned Reach = 32;
  auto HasLine = [&] { return Where && Where.getLine() != 0; };
  for (unsigned N = Next; !HasLine() && Block.Instrs[N] && N != Next + Reach;
       ++N)
    if (!Block.Steps[N].isCopy())
      Where = Block.Instrs[N]->getDebugLoc();
  if (HasLine())
    return {{Where->getFilename().str(), Where.getLine(), Where.getCol()}};
  if (const DISubprogram *Subprogram = F.getSubprogram())
    return {{Subprogram->getFilename().str(), Subprogram->getLine(), 0}};
  return std::nullopt;
}

void Reporter::record(const MachineBasicBlock &MBB, const DebugLoc &DL,
                      const RecoveredBlock &Block, const Group &G,
                      ArrayRef<MachineInstr *> Instrs) {
  if (!Record)
    return;
  stats::GraphRecord &R = Record->addGraph(Instrs);
  R.Location = locate(MBB.getParent()->getFunction(), DL, Block, G.Before);
  Decomposition D = decomposeAsEmitted(G.Edges, How);
  R.Block = MBB.getNumber();
  R.Origin = originOf(Block, G);
  R.Edges = named(G.Edges, File);
  R.CopySet = named(D.CopySet, File);
  R.Sig = {D.Sig.X, D.Sig.A2, D.Sig.A3};
  R.Frequency = Frequencies->getBlockFreqRelativeToEntryBlock(&MBB);
  R.Length.Before = G.Length;
  R.Length.Control = length(G.Edges, Lowering::Moves, G.Scratch.has_value());
  R.Length.Heuristic = Method(Lowering::Heuristic, How.Set).length(G.Edges);
  R.Length.Optimal = Method(Lowering::Optimal, How.Set).length(G.Edges);
}

static const char *describeBlocker(const RecoveredBlock &Block, unsigned At) {
  const MachineInstr *MI = Block.Instrs[At];
  if (Block.Steps[At].What != Step::Barrier)
    return "an instruction that needs its result or overwrites its source";
  if (!MI || MI->isTerminator())
    return "the end of the block";
  if (MI->isCall())
    return "a call";
  return MI->isInlineAsm() ? "inline assembly"
                           : "a label or an instruction with side effects";
}

static Reason whyMovStays(const MachineInstr &MI, const perm::Instruction &Mov,
                          const RecoveredBlock &Block, const Group &G,
                          const RegisterFile &File, Method How) {
  const PermTarget &Target = File.target();
  for (Reg R : Mov.Regs)
    if (File.set(R) & ~File.writable())
      return {"Reserved", "a permi must not touch " + Target.name(R)};
  if (!Target.hasPermi(*MI.getMF()))
    return {"NoPermi", "the function is compiled without permis"};
  if (!How.usesPermi())
    return {"Control", "-perm-lowering=moves allows no permi"};
  if (Target.foldsIntoRestore(MI))
    return {"Free", "the restore does it at no cost"};

  Decomposition D = decomposeAsEmitted(G.Edges, How);
  unsigned To = File.number(Mov.Regs[1]);
  if (any_of(D.CopySet, [&](Edge E) { return E.To == To; }))
    return {"Duplicate", "its value is needed in two registers, and a permi "
                         "cannot duplicate one"};
  if (D.Chains.size() == 1 && D.Chains.front().Regs.size() == 2)
    return {"Alone", std::string("no copy that a permi could do joins it "
                                 "before ") +
                         describeBlocker(Block, G.Before)};
  return {"NoShorter", "a permi in its place would save nothing"};
}

void Reporter::explainMovs(const RecoveredBlock &Block, const Group &G,
                           ArrayRef<MachineInstr *> Instrs) {
  if (!Remarks)
    return;
  const PermTarget &Target = File.target();
  for (const MachineInstr *MI : Instrs) {
    std::optional<perm::Instruction> I = Target.decode(*MI);
    if (!I || I->Op != Opcode::Mov)
      continue;
    Reason Why = MayChange
                     ? whyMovStays(*MI, *I, Block, G, File, How)
                     : Reason{"NotOptimized", "the function is not optimized"};
    MachineOptimizationRemarkMissed Remark(PassName, Why.Name,
                                           MI->getDebugLoc(), MI->getParent());
    Remark << "mov " << Named("From", Target.name(I->Regs[0])) << ", "
           << Named("To", Target.name(I->Regs[1]))
           << " stays: " << Named("Reason", Why.Text);
    Remarks->emit(Remark);
  }
}

void Reporter::fixedCopies(const RecoveredBlock &Block) {
  if (!isEnabled())
    return;
  for (unsigned At : Block.Fixed) {
    ParallelCopy Copy;
    if (std::optional<perm::Instruction> I =
            File.target().decode(*Block.Instrs[At]))
      forEachTransfer(*I, [&](Reg From, Reg To) {
        Copy.assign(File.number(From), File.number(To));
      });
    Group G;
    G.Members = {At};
    G.Before = At + 1;
    G.Length = 1;
    G.Edges = Copy.graph(Block.Steps[At].LiveAfter | Copy.written());
    kept(Block, G);
  }
}

void Reporter::kept(const RecoveredBlock &Block, const Group &G) {
  if (!isEnabled())
    return;
  SmallVector<MachineInstr *, 4> Instrs = Block.instructions(G.Members);
  const MachineInstr &First = *Instrs.front();
  record(*First.getParent(), First.getDebugLoc(), Block, G, Instrs);
  explainMovs(Block, G, Instrs);
}

void Reporter::replaced(const MachineBasicBlock &MBB, const DebugLoc &DL,
                        const RecoveredBlock &Block, const Group &G,
                        ArrayRef<MachineInstr *> New) {
  record(MBB, DL, Block, G, New);
  if (!Remarks)
    return;
  MachineOptimizationRemark Remark(PassName, "Shortened", DL, &MBB);
  Remark << "shortened a parallel copy from " << Named("Before", G.Length)
         << " to " << Named("After", New.size()) << " instructions";
  Remarks->emit(Remark);
  explainMovs(Block, G, New);
}
