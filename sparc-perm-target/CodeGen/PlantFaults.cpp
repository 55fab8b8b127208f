//===- PlantFaults.cpp - Wrong code, to test the checkers -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/PlantFaults.h"
#include "CodeGen/Analysis/Liveness.h"
#include "CodeGen/Assign/AssignPass.h"
#include "CodeGen/Leon3/Branches.h"
#include "CodeGen/Leon3/FillSlots.h"
#include "CodeGen/Leon3/Invert.h"
#include "CodeGen/Leon3/Layout.h"
#include "CodeGen/Leon3/Schedule.h"
#include "CodeGen/Leon3/Window.h"
#include "CodeGen/Shuffle/ShufflePass.h"
#include "SparcSubtarget.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;
using namespace perm::sparc;

namespace {

enum class ShuffleFault { None, Reverse, Clobber, Reserved, MovFirst };

cl::opt<ShuffleFault> InShuffleCode(
    "perm-plant-fault", cl::ReallyHidden, cl::init(ShuffleFault::None),
    cl::desc("Emit wrong shuffle code, which a checker should then catch"),
    cl::values(clEnumValN(ShuffleFault::Reverse, "reverse",
                          "Reverse each permi5"),
               clEnumValN(ShuffleFault::Clobber, "clobber",
                          "Overwrite a live register"),
               clEnumValN(ShuffleFault::Reserved, "reserved",
                          "Swap a reserved register out and back"),
               clEnumValN(ShuffleFault::MovFirst, "mov-first",
                          "Put the last instruction first")));

cl::opt<bool> InAssignment(
    "perm-plant-assign-fault", cl::Hidden,
    cl::desc(
        "Miscompile, to test -perm-verify: put each result in one register"));

enum class SlotFault { None, NoAnnul, SameCondition, Repeat };

cl::opt<SlotFault> InSlots(
    "perm-plant-slot-fault", cl::ReallyHidden, cl::init(SlotFault::None),
    cl::desc("Fill slots wrongly, which -perm-verify should then catch"),
    cl::values(clEnumValN(SlotFault::NoAnnul, "no-annul", "Annul no slot"),
               clEnumValN(SlotFault::SameCondition, "same-condition",
                          "Reverse no condition"),
               clEnumValN(SlotFault::Repeat, "repeat",
                          "Run a slot's instruction again at the target")));

cl::opt<bool> InOrder(
    "perm-plant-order-fault", cl::ReallyHidden,
    cl::desc("Exchange each block's first two instructions after scheduling"));

cl::opt<bool>
    InBranches("perm-plant-branch-fault", cl::ReallyHidden,
               cl::desc("Negate each branch after blocks have moved"));

cl::opt<bool> InWindows("perm-plant-window-fault", cl::ReallyHidden,
                        cl::desc("Drop each save that has been moved"));

/// Movs and permis that stand next to each other.
struct Stretch {
  SmallVector<MachineInstr *, 4> Instrs;
  Code Shuffle;
  RegSet LiveAfter = 0;
};

} // namespace

char PlantFaultsPass::ID = 0;

static std::vector<Stretch> findStretches(MachineFunction &MF,
                                          const RegisterFile &File) {
  Liveness Live(MF, File);
  std::vector<Stretch> All;
  for (MachineBasicBlock &MBB : MF) {
    RegSet LiveAfter = Live.liveOut(MBB);
    bool IsOpen = false;
    for (MachineInstr &MI : reverse(MBB)) {
      if (MI.isDebugInstr())
        continue;
      std::optional<perm::Instruction> I = File.target().decode(MI);
      if (I && !(File.set(*I) & ~File.writable())) {
        if (!std::exchange(IsOpen, true))
          All.emplace_back().LiveAfter = LiveAfter;
        All.back().Instrs.insert(All.back().Instrs.begin(), &MI);
        All.back().Shuffle.insert(All.back().Shuffle.begin(), *I);
      } else {
        IsOpen = false;
      }
      LiveAfter = Live.liveBefore(MI, LiveAfter);
    }
  }
  return All;
}

static void spoil(Stretch &S, const RegisterFile &File, bool HasPermi) {
  Code &Shuffle = S.Shuffle;
  Reg Last = Shuffle.back().Regs.back();
  auto HighestOther = [&](RegSet Set) {
    Set &= ~File.set(Last);
    return File.reg(Set ? Log2_32(Set) : 0);
  };
  switch (InShuffleCode) {
  case ShuffleFault::Reverse:
    for (perm::Instruction &I : Shuffle)
      if (I.Op == Opcode::Permi5)
        std::reverse(I.Regs.begin(), I.Regs.end());
    break;
  case ShuffleFault::Clobber:
    Shuffle.push_back(
        {Opcode::Mov, {Last, HighestOther(S.LiveAfter & File.writable())}});
    break;
  case ShuffleFault::Reserved:
    Shuffle.append(2, {HasPermi ? Opcode::Permi5 : Opcode::Xor,
                       {Last, HighestOther(~File.writable())}});
    break;
  case ShuffleFault::MovFirst:
    std::rotate(Shuffle.begin(), Shuffle.end() - 1, Shuffle.end());
    break;
  case ShuffleFault::None:
    break;
  }
}

static void spoilShuffleCode(MachineFunction &MF, const PermTarget &Target) {
  if (InShuffleCode == ShuffleFault::None)
    return;
  RegisterFile File(MF, Target);
  for (Stretch &S : findStretches(MF, File)) {
    spoil(S, File, Target.hasPermi(MF));
    MachineInstr &Last = *S.Instrs.back();
    for (const perm::Instruction &I : S.Shuffle)
      Target.emit(*Last.getParent(), Last, Last.getDebugLoc(), I);
    for (MachineInstr *MI : S.Instrs)
      MI->eraseFromParent();
  }
}

static void spoilAssignment(MachineFunction &MF, const PermTarget &Target) {
  if (!InAssignment)
    return;
  RegisterFile File(MF, Target);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      for (MachineOperand &MO : MI.defs())
        if (MO.isReg() && !MO.isTied() &&
            Target.registers().contains(MO.getReg()) &&
            (File.set(MO.getReg()) & File.writable()))
          MO.setReg(File.reg(first(File.writable())));
}

static void spoil(MachineInstr &Branch, const TargetInstrInfo &TII) {
  unsigned Plain = Branch.getOpcode() == SP::BCONDA ? SP::BCOND : SP::FBCOND;
  MachineBasicBlock &To = *Branch.getOperand(0).getMBB();
  switch (InSlots) {
  case SlotFault::NoAnnul:
    Branch.setDesc(TII.get(Plain));
    break;
  case SlotFault::SameCondition:
    // Only a branch that used to skip its slot's instruction was reversed.
    if (Branch.getParent()->isLayoutSuccessor(&To))
      negate(Branch);
    break;
  case SlotFault::Repeat:
    To.insert(To.begin(),
              To.getParent()->CloneMachineInstr(Branch.getNextNode()));
    break;
  case SlotFault::None:
    break;
  }
}

static void spoilSlots(MachineFunction &MF) {
  if (InSlots == SlotFault::None)
    return;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (is_contained({SP::BCONDA, SP::FBCONDA}, MI.getOpcode()) &&
          MI.isBundledWithSucc())
        spoil(MI, *MF.getSubtarget().getInstrInfo());
}

static void spoilOrder(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    if (InOrder && std::distance(MBB.begin(), MBB.getFirstTerminator()) >= 2)
      MBB.splice(MBB.begin(), &MBB, std::next(MBB.begin()));
}

static void spoilBranches(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.terminators())
      if (InBranches && MI.getOpcode() == SP::BCOND)
        negate(MI);
}

static void spoilWindows(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : drop_begin(MF))
    if (InWindows && !MBB.empty() && MBB.front().getOpcode() == SP::SAVEri)
      MBB.front().eraseFromParent();
}

void PlantFaultsPass::runAfter(AnalysisID Victim, MachineFunction &MF) const {
  if (Victim == &AssignPass::ID)
    spoilAssignment(MF, Target);
  else if (Victim == &ShufflePass::ID)
    spoilShuffleCode(MF, Target);
  else if (Victim == &FillSlotsPass::ID)
    spoilSlots(MF);
  else if (Victim == &SchedulePass::ID)
    spoilOrder(MF);
  else if (Victim == &LayoutPass::ID || Victim == &InvertPass::ID)
    spoilBranches(MF);
  else if (Victim == &WindowPass::ID)
    spoilWindows(MF);
}

bool PlantFaultsPass::run(MachineFunction &MF) {
  spoilAssignment(MF, Target);
  spoilShuffleCode(MF, Target);
  spoilSlots(MF);
  return true;
}
