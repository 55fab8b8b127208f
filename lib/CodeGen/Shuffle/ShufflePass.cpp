//===- ShufflePass.cpp - Replace copies by the shortest shuffle code ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// For each block: recover() finds the copies and what is live, gather() makes
// parallel copies of them, the solver finds code for each, and this file puts
// that code in where it is shorter.

#include "CodeGen/Shuffle/ShufflePass.h"
#include "CodeGen/Debug/DebugValues.h"
#include "CodeGen/Options.h"
#include "CodeGen/Shuffle/Emit.h"
#include "CodeGen/Shuffle/Report.h"
#include "Verify/Machine/RewriteChecker.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

#define DEBUG_TYPE "perm-shuffle"

namespace {

class BlockRewriter {
public:
  BlockRewriter(MachineBasicBlock &MBB, const RegisterFile &File,
                const RecoveredBlock &Block)
      : MBB(MBB), File(File), Block(Block) {}

  /// Call these for the groups in order. replace() returns the new code.
  SmallVector<MachineInstr *, 4> replace(const Group &G, const Code &Shuffle);
  void keep(const Group &G) { Kept.push_back(&G); }

  /// Returns whether the block has changed.
  bool finish();

private:
  void prepare();
  void advanceTo(unsigned Step);
  void pass(const MachineInstr &MI) {
    Defined = File.effects(MI).definedAfter(Defined);
  }
  MachineBasicBlock::iterator earliestPlace(const Group &G, RegSet Regs) const;

  MachineBasicBlock &MBB;
  const RegisterFile &File;
  const RecoveredBlock &Block;
  std::optional<DebugValueKeeper> DebugValues;
  bool Changed = false;
  /// What the machine verifier takes as defined before step Next, not counting
  /// the groups in Kept.
  RegSet Defined = 0;
  unsigned Next = 0;
  SmallVector<const Group *, 8> Kept;
};

} // namespace

char ShufflePass::ID = 0;

/// Drops the claims that moving a copy could make false. All are optional.
void BlockRewriter::prepare() {
  Changed = true;
  Defined = File.definedOnEntry(MBB);
  if (MBB.getParent()->getFunction().getSubprogram())
    DebugValues.emplace(MBB, File);
  for (MachineInstr &MI : MBB.instrs()) {
    for (MachineOperand &MO : MI.operands()) {
      if (!MO.isReg() || !File.set(MO.getReg()) || MO.isDebug())
        continue;
      if (MO.isUse())
        MO.setIsKill(false);
      if (File.isBookkeeping(MO))
        MO.isUse() ? MO.setIsUndef() : MO.setIsDead(false);
    }
  }
  for (const MachineInstr &MI :
       make_range(MBB.instr_begin(), Block.Instrs.front()->getIterator()))
    pass(MI);
}

void BlockRewriter::advanceTo(unsigned Step) {
  auto PassUpTo = [&](unsigned End) {
    PERM_ASSERT(Next <= End, "groups must come in the order of execution");
    for (; Next != End; ++Next)
      if (!Block.Steps[Next].isCopy())
        pass(*Block.Instrs[Next]);
  };
  for (const Group *G : Kept) {
    PassUpTo(G->Before);
    for (const MachineInstr *MI : Block.instructions(G->Members))
      pass(*MI);
  }
  Kept.clear();
  PassUpTo(Step);
}

/// Code that names \p Regs need not sink further than to where it gains. Left
/// near its old place, it keeps the distance between a load and its use.
MachineBasicBlock::iterator BlockRewriter::earliestPlace(const Group &G,
                                                         RegSet Regs) const {
  MachineInstr *Blocker = Block.Instrs[G.Before];
  MachineBasicBlock::iterator At = Blocker ? Blocker : MBB.end();
  for (;; --At) {
    PERM_ASSERT(At != MBB.begin(),
                "the walk must end at a member, if not before");
    Effects E = File.effects(*std::prev(At));
    if ((E.Uses | E.Defs | E.Declares) & Regs)
      return At;
  }
}

SmallVector<MachineInstr *, 4> BlockRewriter::replace(const Group &G,
                                                      const Code &Shuffle) {
  if (!Changed)
    prepare();
  advanceTo(G.Before);

  RegSet Written = 0;
  RegSet Named = 0;
  for (unsigned Member : G.Members) {
    Written |= Block.Steps[Member].Writes;
    Named |= Block.Steps[Member].Uses;
  }
  for (const perm::Instruction &I : Shuffle)
    Named |= File.set(I);

  SmallVector<MachineInstr *, 4> Old = Block.instructions(G.Members);
  MachineBasicBlock::iterator At = earliestPlace(G, Written | Named);
  // The code takes the line of the copy that stood nearest above it.
  unsigned Nearest = *std::prev(lower_bound(G.Members, G.Before));
  DebugLoc DL = Block.Instrs[Nearest]->getDebugLoc();
  SmallVector<MachineInstr *, 4> New =
      emitCode(File, MBB, At, DL, Shuffle, G.LiveAfter, Defined);
  for (const MachineInstr *MI : New)
    pass(*MI);

  // A register that is read later, but that the old code left undefined.
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  forEachReg(Written & G.LiveAfter & ~Defined, [&](unsigned Number) {
    pass(*BuildMI(MBB, At, DL, TII.get(TargetOpcode::IMPLICIT_DEF),
                  File.reg(Number)));
  });

  for (MachineInstr *MI : Old)
    MI->eraseFromParent();
  return New;
}

bool BlockRewriter::finish() {
  if (DebugValues)
    DebugValues->repair();
  return Changed;
}

/// Whether \p G has a permi that \p How does not allow.
static bool isTooWide(const Group &G, const RecoveredBlock &Block, Method How) {
  return any_of(G.Members, [&](unsigned Member) {
    const Step &S = Block.Steps[Member];
    return S.Length == 1 && unsigned(popcount(S.Defs)) > How.mostWritten();
  });
}

/// The code that should replace \p G, if any. Its registers are MCRegisters.
static std::optional<Code> betterCode(const Group &G,
                                      const RecoveredBlock &Block,
                                      const RegisterFile &File, Method How) {
  bool MustReplace = G.HasHoisted || isTooWide(G, Block, How);
  if (!MustReplace && How.length(G.Edges, G.Scratch.has_value()) >= G.Length)
    return std::nullopt;

  Code Shuffle = How.solve(G.Edges, G.Scratch);
  PERM_ASSERT(MustReplace || Shuffle.size() < G.Length,
              "the solver's code must be as short as it promised");
  // A restore does a last mov for nothing, and a permi not.
  bool LosesFreeCopy = Block.Steps[G.Members.back()].What == Step::FreeCopy &&
                       !Shuffle.empty() && Shuffle.back().Op != Opcode::Mov;
  if (!MustReplace && LosesFreeCopy && Shuffle.size() + 1 == G.Length)
    return std::nullopt;

  for (perm::Instruction &I : Shuffle)
    for (Reg &R : I.Regs)
      R = File.reg(R);
  return Shuffle;
}

static void printGroup(const MachineBasicBlock &MBB, const Group &G,
                       const RecoveredBlock &Block, const RegisterFile &File) {
  dbgs() << DEBUG_TYPE ": " << MBB.getParent()->getName() << ", "
         << printMBBReference(MBB) << ": graph " << File.describe(G.Edges)
         << '\n';
  for (const MachineInstr *MI : Block.instructions(G.Members))
    dbgs() << "  from " << *MI;
}

/// Changes nothing above \p From, or nothing at all if that is null.
static bool rewriteBlock(MachineBasicBlock &MBB, RecoveredBlock &Block,
                         const RegisterFile &File, Liveness &Live, Method How,
                         Reporter &Report, const MachineInstr *From) {
  // Null stands for the block's end there too.
  size_t FirstStep = find(Block.Instrs, From) - Block.Instrs.begin();
  Report.fixedCopies(Block);
  SmallVector<Group, 4> Groups = gather(Block, File.writable(), How);
  BlockRewriter Rewriter(MBB, File, Block);
  for (const Group &G : Groups) {
    PERM_DEBUG(printGroup(MBB, G, Block, File));
    std::optional<Code> Shuffle;
    if (G.Members.front() >= FirstStep)
      Shuffle = betterCode(G, Block, File, How);
    if (Shuffle) {
      Live.remember(MBB);
      DebugLoc DL = Block.Instrs[G.Members.front()]->getDebugLoc();
      SmallVector<MachineInstr *, 4> New = Rewriter.replace(G, *Shuffle);
      PERM_DEBUG(for (const MachineInstr *MI : New) dbgs() << "  to   " << *MI);
      Report.replaced(MBB, DL, Block, G, New);
    } else {
      PERM_DEBUG(dbgs() << "  kept\n");
      Rewriter.keep(G);
      Report.kept(Block, G);
    }
  }
  return Rewriter.finish();
}

void ShufflePass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.setPreservesCFG();
  Reporter::requireAnalyses(AU);
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): PermPass preserves all.
  MachineFunctionPass::getAnalysisUsage(AU);
}

std::unique_ptr<verify::Checker>
ShufflePass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<verify::RewriteChecker>(
      MF, Target.semantics(), Target.registers(), Target.writable(MF));
}

bool ShufflePass::run(MachineFunction &MF) {
  bool MayChange = !skipFunction(MF.getFunction());
  RegisterFile File(MF, Target);
  Reporter Report(*this, MF, File, MayChange);
  if (!MayChange && !Report.isEnabled())
    return false;

  Method How = method(MF, Target);
  // Rewriting a block makes no register live into it, so this stays safe.
  std::optional<Liveness> Live;
  // The control wants a scratch register, and the report its length.
  bool AllRegisters = !How.usesPermi() || Report.isEnabled();
  RecoveredBlock Block;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    auto [First, MayShrink] = glance(MBB, Target);
    MachineInstr *Start = Report.isEnabled() ? First : MayShrink;
    if (!Start)
      continue;
    if (!Live)
      Live.emplace(MF, File, Liveness::OnDemand());
    recover(*Start, File, *Live, AllRegisters, Block);
    Changed |= rewriteBlock(MBB, Block, File, *Live, How, Report,
                            MayChange ? MayShrink : nullptr);
  }
  return Changed;
}
