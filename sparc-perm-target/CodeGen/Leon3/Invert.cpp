//===- Invert.cpp - Branches that are usually taken -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Invert.h"
#include "CodeGen/Leon3/Branches.h"
#include "CodeGen/Leon3/Parts.h"
#include "CodeGen/Leon3/Timing.h"
#include "SparcSubtarget.h"
#include "Verify/Machine/FlowChecker.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

namespace {

/// The cycles in each call of its function that pay for a jump's two words.
constexpr double JumpPrice = 2;

/// The longest block that may come between a branch and its likely way.
constexpr unsigned MaxMovedSize = 12;

} // namespace

char InvertPass::ID = 0;

/// The cycles that \p Branch loses if it is not taken.
static unsigned penalty(const MachineInstr &Branch) {
  unsigned Between = timing::issue(*Branch.getNextNode()) - 1;
  for (const MachineInstr *MI = Branch.getPrevNode();
       MI && !MI->modifiesRegister(SP::ICC, nullptr); MI = MI->getPrevNode())
    Between += timing::issue(*MI);
  return timing::lostIfNotTaken(Between);
}

static unsigned sizeOf(const MachineBasicBlock &MBB) {
  return count_if(MBB.instrs(), [](const MachineInstr &MI) {
    return !MI.isMetaInstruction();
  });
}

/// Whether \p MBB is short, and runs the same wherever it stands.
static bool canMove(const MachineBasicBlock &MBB) {
  return MBB.pred_size() == 1 && !MBB.isEntryBlock() && !MBB.isEHPad() &&
         !MBB.isSuccessor(MBB.getNextNode()) && sizeOf(MBB) <= MaxMovedSize;
}

static MachineBasicBlock &makeJump(MachineBasicBlock &From,
                                   MachineBasicBlock &To, const DebugLoc &DL) {
  MachineFunction &MF = *From.getParent();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  MachineBasicBlock &Jump = *MF.CreateMachineBasicBlock(From.getBasicBlock());
  MF.insert(std::next(From.getIterator()), &Jump);
  BuildMI(&Jump, DL, TII.get(SP::BA)).addMBB(&To);
  BuildMI(&Jump, DL, TII.get(SP::NOP))->bundleWithPred();
  From.replaceSuccessor(&To, &Jump);
  Jump.addSuccessor(&To, BranchProbability::getOne());
  return Jump;
}

static bool invert(MachineInstr &Branch, double RunsPerCall) {
  MachineBasicBlock &MBB = *Branch.getParent();
  MachineBasicBlock &Rare = *Branch.getOperand(0).getMBB();
  MachineBasicBlock *Usual = MBB.getNextNode();
  // FillSlots.h does better with a branch over one instruction.
  if (MBB.succ_size() != 2 || Usual == &Rare || !MBB.isSuccessor(Usual) ||
      (Usual->getNextNode() == &Rare && sizeOf(*Usual) == 1))
    return false;

  // An empty slot is more easily filled for the way that is taken.
  double Stake = penalty(Branch);
  if (Branch.getNextNode()->getOpcode() == SP::NOP)
    Stake += 0.5;
  double Taken = chanceTaken(Branch);
  double Saved = Stake * (1 - (2 * Taken));
  if (Saved > 0.5 && canMove(Rare))
    Rare.moveAfter(&MBB);
  else if (RunsPerCall * (Saved - (timing::Jump * Taken)) > JumpPrice)
    makeJump(MBB, Rare, Branch.getDebugLoc());
  else
    return false;

  negate(Branch);
  Branch.getOperand(0).setMBB(Usual);
  return true;
}

void InvertPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<LazyMachineBlockFrequencyInfoPass>();
  // NOLINTNEXTLINE(bugprone-parent-virtual-call)
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool InvertPass::appliesTo(const MachineFunction &MF) const {
  return isWanted(Part::Invert, MF) && !MF.getFunction().hasOptSize();
}

std::unique_ptr<verify::Checker>
InvertPass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<verify::FlowChecker>(MF, Target.semantics(),
                                               "branches");
}

bool InvertPass::run(MachineFunction &MF) {
  const MachineBlockFrequencyInfo &Frequencies =
      getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI();
  SmallVector<std::pair<MachineInstr *, double>> Branches;
  for (MachineBasicBlock &MBB : MF)
    if (auto Last = MBB.getLastNonDebugInstr();
        Last != MBB.end() && Last->getOpcode() == SP::BCOND)
      Branches.emplace_back(&*Last,
                            Frequencies.getBlockFreqRelativeToEntryBlock(&MBB));
  bool Changed = false;
  for (auto [Branch, RunsPerCall] : Branches)
    Changed |= invert(*Branch, RunsPerCall);
  if (Changed)
    MF.RenumberBlocks();
  return Changed;
}
