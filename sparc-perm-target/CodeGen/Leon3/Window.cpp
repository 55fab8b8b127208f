//===- Window.cpp - No window on the ways that need none ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The *front* of a function is the blocks that can run before any block needs
// the window, and that can still return without it. Each edge that leaves the
// front gets either a save, or a copy of a short way to the return.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Leon3/Window.h"
#include "CodeGen/Leon3/Branches.h"
#include "CodeGen/Leon3/Parts.h"
#include "CodeGen/Leon3/Timing.h"
#include "SparcSubtarget.h"
#include "Verify/Machine/FlowChecker.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

namespace {

/// The cycles that a return without a window is taken to save, traps included.
constexpr double Saving = 2;
/// The cycles in each call that pay for the longer code.
constexpr double Price = 0.4;
/// The instructions that may be copied on the way to one return.
constexpr unsigned MaxCopied = 6;
/// The registers that keep their values across a save, under other names.
constexpr unsigned NumArguments = 6;

using Blocks = SmallSetVector<MachineBasicBlock *, 8>;
/// For each block that the front leads to, the front's blocks that do.
using Borders = MapVector<MachineBasicBlock *, Blocks>;

} // namespace

char WindowPass::ID = 0;

/// What \p Reg is called before the save, or nothing if it has no name there.
static MCRegister outerName(MCRegister Reg) {
  if (Reg >= SP::I0 && Reg <= SP::I5)
    return Reg - SP::I0 + SP::O0;
  if (Reg >= SP::I0_I1 && Reg <= SP::I4_I5)
    return Reg - SP::I0_I1 + SP::O0_O1;
  bool IsGlobal = (Reg >= SP::G0 && Reg <= SP::G7) ||
                  (Reg >= SP::G0_G1 && Reg <= SP::G6_G7);
  bool IsInteger =
      SP::IntRegsRegClass.contains(Reg) || SP::IntPairRegClass.contains(Reg);
  return IsGlobal || !IsInteger ? Reg : MCRegister();
}

static bool isPrologue(const MachineInstr &MI) {
  return MI.getOpcode() == SP::SAVEri || MI.isCFIInstruction();
}

static bool needsWindow(const MachineBasicBlock &MBB) {
  return any_of(MBB, [&](const MachineInstr &MI) {
    if (MI.isDebugInstr() || (MBB.isEntryBlock() && isPrologue(MI)))
      return false;
    bool IsKnown =
        is_contained({SP::BA, SP::BCOND, SP::FBCOND, SP::RESTORErr, SP::RETL},
                     MI.getOpcode());
    if (!IsKnown && (MI.isCall() || MI.isTerminator() || MI.isInlineAsm() ||
                     MI.isPosition() || MI.hasUnmodeledSideEffects()))
      return true;
    return any_of(MI.operands(), [](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg() && !outerName(MO.getReg());
    });
  });
}

/// The blocks from \p First straight to a return, if they are short and need no
/// window. Otherwise empty.
static Blocks wayOut(MachineBasicBlock &First) {
  Blocks Way;
  unsigned Size = 0;
  for (MachineBasicBlock *MBB = &First; Way.insert(MBB);
       MBB = *MBB->succ_begin()) {
    Size += count_if(*MBB, [](const MachineInstr &MI) {
      return !MI.isMetaInstruction() && !MI.isBranch();
    });
    if (Size > MaxCopied || needsWindow(*MBB))
      break;
    if (MBB->isReturnBlock())
      return Way;
    if (MBB->succ_size() != 1)
      break;
  }
  return {};
}

static Blocks findFront(MachineFunction &MF) {
  Blocks Inside;
  for (MachineBasicBlock &MBB : MF)
    if (needsWindow(MBB))
      Inside.insert(&MBB);
  for (unsigned I = 0; I != Inside.size(); ++I)
    Inside.insert(Inside[I]->succ_begin(), Inside[I]->succ_end());

  Blocks Front;
  for (MachineBasicBlock &MBB : MF)
    if (!Inside.contains(&MBB) &&
        (MBB.isReturnBlock() ||
         any_of(MBB.successors(), [](MachineBasicBlock *Next) {
           return !wayOut(*Next).empty();
         })))
      Front.insert(&MBB);
  for (unsigned I = 0; I != Front.size(); ++I)
    Front.insert(Front[I]->pred_begin(), Front[I]->pred_end());
  return Front;
}

static bool isOnlyWayIn(const Blocks &From, const MachineBasicBlock &To) {
  return From.size() == To.pred_size() && !To.hasAddressTaken();
}

/// The cycles that each call is expected to gain.
static double gainOf(const Borders &Leaving,
                     const MachineBlockFrequencyInfo &Frequencies) {
  double Gain = Saving;
  for (const auto &[To, From] : Leaving) {
    if (!wayOut(*To).empty())
      continue;
    double Loss = Saving + (isOnlyWayIn(From, *To) ? 0 : timing::Jump);
    for (const MachineBasicBlock *MBB : From)
      Gain -= Frequencies.getBlockFreqRelativeToEntryBlock(MBB) *
              chance(*MBB, *To) * Loss;
  }
  return Gain;
}

/// Adds an empty block at the end, which \p From go to in place of \p To.
static MachineBasicBlock &divert(const Blocks &From, MachineBasicBlock &To) {
  MachineFunction &MF = *To.getParent();
  MachineBasicBlock *New = MF.CreateMachineBasicBlock(To.getBasicBlock());
  MF.push_back(New);
  for (const auto &Live : To.liveins())
    New->addLiveIn(Live);
  for (MachineBasicBlock *MBB : From) {
    MBB->ReplaceUsesOfBlockWith(&To, New);
    MBB->updateTerminator(MBB->getNextNode() == &To ? New : MBB->getNextNode());
  }
  return *New;
}

static void renameLiveIns(MachineBasicBlock &MBB) {
  SmallVector<MachineBasicBlock::RegisterMaskPair> Live(MBB.liveins());
  MBB.clearLiveIns();
  for (auto [Reg, Lanes] : Live)
    if (MCRegister Outer = outerName(Reg))
      MBB.addLiveIn(Outer, Lanes);
  MBB.sortUniqueLiveIns();
}

static void leaveWindow(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (MI.getOpcode() == SP::RESTORErr) {
      MI.eraseFromParent();
      continue;
    }
    // A variable in the frame keeps its location for the time when there is
    // one.
    for (MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg() && MO.getReg() != SP::I6)
        MO.setReg(outerName(MO.getReg()));
  }
  renameLiveIns(MBB);
}

/// Starts \p MBB with \p Prologue. The save lists the registers that it
/// renames, for the passes that follow values.
static void enterWindow(MachineBasicBlock &MBB,
                        ArrayRef<MachineInstr *> Prologue) {
  MachineFunction &MF = *MBB.getParent();
  renameLiveIns(MBB);
  for (const MachineInstr *MI : reverse(Prologue))
    MBB.insert(MBB.begin(), MF.CloneMachineInstr(MI));
  MachineInstrBuilder Save(MF, MBB.front());
  for (unsigned I = 0; I != NumArguments; ++I)
    Save.addReg(SP::O0 + I, RegState::Implicit | RegState::Undef)
        .addReg(SP::O0 + I, RegState::ImplicitDefine | RegState::Dead)
        .addReg(SP::I0 + I, RegState::ImplicitDefine);
}

void WindowPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<LazyMachineBlockFrequencyInfoPass>();
  // NOLINTNEXTLINE(bugprone-parent-virtual-call)
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool WindowPass::appliesTo(const MachineFunction &MF) const {
  // Without calls, the early way out is mostly a loop that runs no round.
  if (!isWanted(Part::Window, MF) || MF.getFunction().hasOptSize() ||
      !MF.getFrameInfo().hasCalls() || MF.size() < 3 ||
      !MF.front().pred_empty())
    return false;
  auto First = MF.front().getFirstNonDebugInstr();
  return First != MF.front().end() && First->getOpcode() == SP::SAVEri &&
         !needsWindow(MF.front());
}

std::unique_ptr<verify::Checker>
WindowPass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<verify::FlowChecker>(MF, Target.semantics(),
                                               "windows");
}

bool WindowPass::run(MachineFunction &MF) {
  Blocks Front = findFront(MF);
  Borders Leaving;
  for (MachineBasicBlock *MBB : Front)
    for (MachineBasicBlock *Next : MBB->successors())
      if (!Front.contains(Next))
        Leaving[Next].insert(MBB);
  if (!Front.contains(&MF.front()) ||
      gainOf(Leaving,
             getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI()) < Price)
    return false;

  SmallVector<MachineInstr *> Prologue;
  for (MachineInstr &MI : make_early_inc_range(MF.front()))
    if (isPrologue(MI))
      Prologue.push_back(MI.removeFromParent());

  // All ways out are copied before any block of theirs can get a save.
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  Leaving.remove_if([&](const auto &Border) {
    Blocks Way = wayOut(*Border.first);
    if (Way.empty())
      return false;
    MachineBasicBlock &Copy = divert(Border.second, *Border.first);
    for (const MachineBasicBlock *MBB : Way)
      for (const MachineInstr &MI : *MBB)
        if (!MI.isBranch())
          Copy.push_back(MF.CloneMachineInstr(&MI));
    Front.insert(&Copy);
    return true;
  });
  for (const auto &[To, From] : Leaving) {
    MachineBasicBlock *Gate = To;
    if (!isOnlyWayIn(From, *To)) {
      Gate = &divert(From, *To);
      Gate->addSuccessor(To, BranchProbability::getOne());
      TII.insertUnconditionalBranch(*Gate, To, DebugLoc());
    }
    enterWindow(*Gate, Prologue);
  }
  for (MachineBasicBlock *MBB : Front)
    leaveWindow(*MBB);
  for (MachineInstr *MI : Prologue)
    MF.deleteMachineInstr(MI);
  MF.RenumberBlocks();
  return true;
}
