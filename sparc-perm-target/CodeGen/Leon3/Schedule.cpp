//===- Schedule.cpp - The final order of instructions ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Schedule.h"
#include "CodeGen/Debug/DebugValues.h"
#include "CodeGen/FillerHooks.h"
#include "CodeGen/Leon3/Branches.h"
#include "CodeGen/Leon3/Parts.h"
#include "CodeGen/Leon3/Region.h"
#include "CodeGen/Leon3/Timing.h"
#include "CodeGen/Options.h"
#include "SparcSubtarget.h"
#include "Verify/Machine/OrderChecker.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;
using namespace perm::sparc;

#define DEBUG_TYPE "leon3-schedule"

namespace {

/// How many instructions are tried in a delay slot.
constexpr unsigned MaxCandidates = 4;

/// An order for a region, and the cycles that it is expected to take.
struct Plan {
  Region::Order Body;
  double Cycles;
};

} // namespace

char SchedulePass::ID = 0;

/// A trap may come between any two instructions and save registers below %sp,
/// so nothing passes a change of it.
static bool staysInPlace(const MachineInstr &MI) {
  return MI.isTerminator() || MI.isCall() || MI.isPosition() ||
         MI.isInlineAsm() || MI.hasUnmodeledSideEffects() ||
         MI.definesRegister(SP::O6, nullptr);
}

/// The cycles that an empty slot of \p Exit is expected to waste. FillSlots.h
/// can fill that of a branch from below, but only for one of its outcomes.
static double costOfEmptySlot(const MachineInstr &Exit) {
  if (!Exit.hasDelaySlot())
    return 0;
  if (Exit.getMF()->getFunction().hasOptSize())
    return 4;
  if (Exit.isConditionalBranch())
    return std::min(1.15 - chanceTaken(Exit), 0.7);
  return Exit.isUnconditionalBranch() ? timing::Jump - 1 : 1;
}

static Plan bestPlan(ArrayRef<MachineInstr *> Instrs,
                     const MachineInstr *Exit) {
  Region R(Instrs, Exit);
  double NotTaken =
      Exit && Exit->isConditionalBranch() ? 1 - chanceTaken(*Exit) : 0;
  Plan Best{{}, std::numeric_limits<double>::infinity()};
  auto Try = [&](std::optional<unsigned> Slot) {
    // An instruction in the slot takes no cycle of its own. But what follows
    // the slot may have to wait for a load there.
    double Extra =
        Slot ? (Instrs[*Slot]->mayLoad() ? 0.4 : 0)
             : (Exit ? costOfEmptySlot(*Exit) - Exit->hasDelaySlot() : 0);
    for (Region::Order Body : {R.original(Slot), R.schedule(Slot)}) {
      Region::Run Run = R.simulate(Body, Slot);
      double Cycles = Run.Cycles + (NotTaken * Run.IfNotTaken) + Extra;
      if (Cycles < Best.Cycles) {
        if (Slot)
          Body.push_back(*Slot);
        Best = {std::move(Body), Cycles};
      }
    }
  };
  unsigned Tried = 0;
  for (unsigned I = Instrs.size(); I-- != 0 && Tried != MaxCandidates;)
    if (R.fitsSlot(I)) {
      Try(I);
      ++Tried;
    }
  Try(std::nullopt);
  return Best;
}

/// Puts \p Instrs ahead of \p End in the given order. Debug instructions stay
/// behind the instruction that they followed.
static void reorder(ArrayRef<MachineInstr *> Instrs, const Region::Order &Order,
                    MachineBasicBlock::iterator End) {
  MachineBasicBlock &MBB = *Instrs.front()->getParent();
  SmallVector<MachineInstr *, 32> Moved;
  for (unsigned I : Order) {
    Instrs[I]->clearKillInfo();
    MachineBasicBlock::iterator It = Instrs[I];
    do
      Moved.push_back(&*It++);
    while (It != End && It->isDebugInstr());
  }
  for (MachineInstr *MI : Moved)
    MBB.splice(End, &MBB, MI);
}

/// Whether the instruction before \p Exit must go into its slot, or saves a
/// cycle by becoming part of a restore.
static bool belongsTo(const MachineInstr &Last, const MachineInstr &Exit,
                      const PermTarget &Target) {
  return Exit.getOpcode() == SP::TAIL_CALL || Target.foldsIntoRestore(Last);
}

static bool scheduleRegion(MutableArrayRef<MachineInstr *> Instrs,
                           MachineBasicBlock::iterator End,
                           const PermTarget &Target) {
  if (Instrs.size() < 2)
    return false;
  bool HasExit = End != Instrs.front()->getParent()->end();
  if (HasExit && belongsTo(*Instrs.back(), *End, Target)) {
    End = Instrs.back();
    Instrs = Instrs.drop_back();
  }
  Plan Best = bestPlan(Instrs, HasExit ? &*End : nullptr);
  PERM_DEBUG(dbgs() << DEBUG_TYPE ": " << Instrs.front()->getMF()->getName()
                    << ", " << printMBBReference(*Instrs.front()->getParent())
                    << ": " << Instrs.size() << " instructions in "
                    << format("%.2f", Best.Cycles) << " cycles\n");
  if (is_sorted(Best.Body))
    return false;
  reorder(Instrs, Best.Body, End);
  return true;
}

static bool scheduleBlock(MachineBasicBlock &MBB, const PermTarget &Target) {
  bool Changed = false;
  SmallVector<MachineInstr *, Region::MaxSize> Instrs;
  for (MachineInstr &MI : MBB) {
    if (MI.isDebugInstr())
      continue;
    bool Stays = staysInPlace(MI);
    if (Stays || Instrs.size() == Region::MaxSize) {
      Changed |= scheduleRegion(Instrs, MI, Target);
      Instrs.clear();
    }
    if (!Stays)
      Instrs.push_back(&MI);
  }
  return scheduleRegion(Instrs, MBB.end(), Target) || Changed;
}

void SchedulePass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.setPreservesCFG();
  // NOLINTNEXTLINE(bugprone-parent-virtual-call)
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool SchedulePass::appliesTo(const MachineFunction &MF) const {
  return isWanted(Part::Schedule, MF);
}

std::unique_ptr<verify::Checker>
SchedulePass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<verify::OrderChecker>(MF);
}

bool SchedulePass::run(MachineFunction &MF) {
  std::optional<RegisterFile> File;
  if (MF.getFunction().getSubprogram())
    File.emplace(MF, Target);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    std::optional<DebugValueKeeper> Keeper;
    if (File)
      Keeper.emplace(MBB, *File);
    Changed |= scheduleBlock(MBB, Target);
    if (Keeper)
      Keeper->repair();
  }
  return Changed;
}

bool sparc::mayFillSlotFromAfar(const MachineInstr &Delayed) {
  return !isWanted(Part::Schedule, *Delayed.getMF());
}
