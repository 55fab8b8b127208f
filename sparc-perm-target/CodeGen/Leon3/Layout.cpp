//===- Layout.cpp - The order of blocks -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Layout.h"
#include "CodeGen/Leon3/Branches.h"
#include "CodeGen/Leon3/Parts.h"
#include "CodeGen/Leon3/Timing.h"
#include "SparcSubtarget.h"
#include "Support/Assert.h"
#include "Verify/Machine/FlowChecker.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

namespace {

/// The cycles that a branch loses if it is not taken, once the scheduler has
/// lifted the compares that it can.
constexpr double UsualPenalty = 1.5;
/// What the instruction cache is taken to gain when control stays on its line.
constexpr double Nearness = 0.3;

struct Link {
  double Gain;
  MachineBasicBlock *From;
  MachineBasicBlock *To;
};

} // namespace

char LayoutPass::ID = 0;

/// Whether the jumps at the end of \p MBB can be written anew.
static bool isAnalyzable(MachineBasicBlock &MBB) {
  MachineBasicBlock *IfTrue = nullptr;
  MachineBasicBlock *IfFalse = nullptr;
  SmallVector<MachineOperand, 2> Condition;
  return !MBB.getParent()->getSubtarget().getInstrInfo()->analyzeBranch(
      MBB, IfTrue, IfFalse, Condition);
}

/// The cycles that it saves, in each run of a block, to fall into a successor
/// that follows it with the given chance.
static double gainOfFallingThrough(double Chance, bool IsBackEdge) {
  // With no fall-through, the rarer of two ways needs a jump.
  double Rarer = std::min(Chance, 1 - Chance);
  double Saved =
      (Rarer * (UsualPenalty + timing::Jump)) - (Chance * UsualPenalty);
  // Invert.h can still put that jump in.
  return std::max(Saved, 0.0) + (IsBackEdge ? 0 : Nearness * Chance);
}

static std::vector<Link> findLinks(MachineFunction &MF,
                                   const MachineBlockFrequencyInfo &Frequencies,
                                   const MachineLoopInfo &Loops) {
  std::vector<Link> Links;
  for (MachineBasicBlock &MBB : MF) {
    if (!isAnalyzable(MBB)) {
      if (MBB.canFallThrough())
        Links.push_back(
            {std::numeric_limits<double>::infinity(), &MBB, MBB.getNextNode()});
      continue;
    }
    double Runs = Frequencies.getBlockFreqRelativeToEntryBlock(&MBB);
    for (MachineBasicBlock *Next : MBB.successors()) {
      bool IsBackEdge =
          Loops.isLoopHeader(Next) && Loops.getLoopFor(Next)->contains(&MBB);
      double Gain = MBB.succ_size() == 1
                        ? timing::Jump + (IsBackEdge ? 0.0 : Nearness)
                        : gainOfFallingThrough(chance(MBB, *Next), IsBackEdge);
      if (!Next->isEntryBlock())
        Links.push_back({Runs * Gain, &MBB, Next});
    }
  }
  sort(Links, [](const Link &A, const Link &B) {
    return std::tuple(B.Gain, A.From->getNumber(), A.To->getNumber()) <
           std::tuple(A.Gain, B.From->getNumber(), B.To->getNumber());
  });
  return Links;
}

/// The blocks in their new order. Their numbers must give the old one.
static SmallVector<MachineBasicBlock *> order(MachineFunction &MF,
                                              ArrayRef<Link> Links) {
  SmallVector<MachineBasicBlock *> Below(MF.size());
  SmallVector<MachineBasicBlock *> Above(MF.size());
  IntEqClasses Chains(MF.size());
  for (auto [Gain, From, To] : Links)
    if (!Below[From->getNumber()] && !Above[To->getNumber()] &&
        Chains.findLeader(From->getNumber()) !=
            Chains.findLeader(To->getNumber())) {
      Chains.join(From->getNumber(), To->getNumber());
      Below[From->getNumber()] = To;
      Above[To->getNumber()] = From;
    }

  // A chain stands where its earliest block stood, which is its leader.
  SmallVector<MachineBasicBlock *> Order;
  for (MachineBasicBlock &Leader : MF) {
    if (Chains.findLeader(Leader.getNumber()) != unsigned(Leader.getNumber()))
      continue;
    MachineBasicBlock *MBB = &Leader;
    while (Above[MBB->getNumber()])
      MBB = Above[MBB->getNumber()];
    for (; MBB; MBB = Below[MBB->getNumber()])
      Order.push_back(MBB);
  }
  PERM_ASSERT(Order.size() == MF.size() && Order.front()->isEntryBlock(),
              "each block is placed once, and the entry first");
  return Order;
}

/// Leaves the likelier of two jumps at the end of \p MBB to the branch.
static void branchToLikelier(MachineBasicBlock &MBB) {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  MachineBasicBlock *IfTrue = nullptr;
  MachineBasicBlock *IfFalse = nullptr;
  SmallVector<MachineOperand, 2> Condition;
  if (TII.analyzeBranch(MBB, IfTrue, IfFalse, Condition) || !IfFalse ||
      chance(MBB, *IfTrue) >= 0.5 || TII.reverseBranchCondition(Condition))
    return;
  DebugLoc DL = MBB.findBranchDebugLoc();
  TII.removeBranch(MBB);
  TII.insertBranch(MBB, IfFalse, IfTrue, Condition, DL);
}

void LayoutPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<LazyMachineBlockFrequencyInfoPass>();
  AU.addRequired<MachineLoopInfoWrapperPass>();
  // NOLINTNEXTLINE(bugprone-parent-virtual-call)
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool LayoutPass::appliesTo(const MachineFunction &MF) const {
  // The edges of exceptions and of asm goto are no branches that could be
  // turned.
  return isWanted(Part::Layout, MF) && !MF.getFunction().hasOptSize() &&
         none_of(MF, [](const MachineBasicBlock &MBB) {
           return MBB.isEHPad() || MBB.isInlineAsmBrIndirectTarget();
         });
}

std::unique_ptr<verify::Checker>
LayoutPass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<verify::FlowChecker>(MF, Target.semantics(),
                                               "branches");
}

bool LayoutPass::run(MachineFunction &MF) {
  if (MF.size() < 3)
    return false;
  std::vector<Link> Links =
      findLinks(MF, getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI(),
                getAnalysis<MachineLoopInfoWrapperPass>().getLI());
  MF.RenumberBlocks();
  SmallVector<MachineBasicBlock *> WasBelow;
  for (MachineBasicBlock &MBB : MF)
    WasBelow.push_back(MBB.getNextNode());

  for (MachineBasicBlock *MBB : order(MF, Links))
    MF.splice(MF.end(), MBB);
  for (MachineBasicBlock &MBB : MF)
    if (isAnalyzable(MBB)) {
      MBB.updateTerminator(WasBelow[MBB.getNumber()]);
      branchToLikelier(MBB);
    }
  MF.RenumberBlocks();
  return true;
}
