//===- FillSlots.cpp - Fills delay slots from below -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/FillSlots.h"
#include "CodeGen/Analysis/Transfers.h"
#include "CodeGen/Leon3/Branches.h"
#include "CodeGen/Leon3/Speculate.h"
#include "CodeGen/Options.h"
#include "SparcSubtarget.h"
#include "Verify/Machine/FlowChecker.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;
using namespace perm::sparc;

#define DEBUG_TYPE "perm-slots"

namespace {

enum class Candidates { None, Shuffle, Any };

cl::opt<Candidates> Allowed(
    "perm-fill-slots", cl::init(Candidates::Any),
    cl::desc("What may move from a successor into an empty delay slot"),
    cl::values(clEnumValN(Candidates::None, "none", "nothing"),
               clEnumValN(Candidates::Shuffle, "shuffle", "movs and permis"),
               clEnumValN(Candidates::Any, "any",
                          "any instruction (default when tuning)")));

class SlotFiller {
public:
  SlotFiller(MachineFunction &MF, const PermTarget &Target)
      : MF(MF), Subtarget(MF.getSubtarget<SparcSubtarget>()),
        TII(*Subtarget.getInstrInfo()), TRI(*Subtarget.getRegisterInfo()),
        Target(Target) {}

  bool run();

private:
  bool fitsSlot(const MachineInstr &MI) const;
  MachineInstr *head(MachineBasicBlock &MBB) const;
  MachineBasicBlock *privateFallThrough(MachineInstr &Branch) const;

  bool follow(MachineOperand &Location, const MachineInstr &MI) const;
  void followPast(MachineInstr &Head) const;
  MachineBasicBlock &splitAfter(MachineInstr &Head);
  void putInSlot(MachineInstr &Branch, const MachineInstr &MI);
  void redirect(MachineInstr &Branch, MachineBasicBlock &From,
                MachineBasicBlock &To);

  bool absorbSkippedBlock(MachineInstr &Branch);
  bool absorbEdgeBlock(MachineInstr &Branch);
  bool fillFromTarget(MachineInstr &Branch);
  bool fillFromFallThrough(MachineInstr &Branch);
  bool fill(MachineInstr &Branch);

  MachineFunction &MF;
  const SparcSubtarget &Subtarget;
  const SparcInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  const PermTarget &Target;
  /// For a block that splitAfter has cut down to its head, the remainder.
  DenseMap<const MachineBasicBlock *, MachineBasicBlock *> Remainders;
  /// Blocks that may have lost their last predecessor.
  SetVector<MachineBasicBlock *> Bypassed;
};

} // namespace

static MachineBasicBlock &targetOf(const MachineInstr &Branch) {
  return *Branch.getOperand(0).getMBB();
}

static bool isAlways(const MachineInstr &Branch) {
  return Branch.getOpcode() == SP::BA;
}

static bool hasEmptySlot(const MachineInstr &MI) {
  return is_contained({SP::BA, SP::BCOND, SP::FBCOND}, MI.getOpcode()) &&
         MI.isBundledWithSucc() && MI.getNextNode()->getOpcode() == SP::NOP;
}

static bool isLastInBlock(const MachineInstr &MI) {
  return &*MI.getParent()->getLastNonDebugInstr() == &MI;
}

/// Whether \p Branch is its block's only way to its target.
static bool isSoleEdge(const MachineInstr &Branch) {
  const MachineBasicBlock &MBB = *Branch.getParent();
  if (targetOf(Branch).isInlineAsmBrIndirectTarget())
    return false;
  return MBB.succ_size() == 2 ||
         (isAlways(Branch) && &*MBB.getFirstTerminator() == &Branch);
}

bool SlotFiller::fitsSlot(const MachineInstr &MI) const {
  // The passes for the LEON errata do not look into slots.
  if (Allowed == Candidates::Shuffle || Subtarget.insertNOPLoad() ||
      Subtarget.fixAllFDIVSQRT())
    return Target.decode(MI).has_value();
  const MCInstrDesc &Desc = MI.getDesc();
  // A floating-point comparison must stay ahead of its nop.
  return !Desc.isPseudo() && !Desc.hasDelaySlot() && !Desc.isTerminator() &&
         !Desc.hasUnmodeledSideEffects() && MI.getOpcode() != SP::NOP &&
         !Target.changesWindow(MI) && !MI.modifiesRegister(SP::FCC0, &TRI);
}

/// The first instruction of \p MBB, if it fits a slot.
MachineInstr *SlotFiller::head(MachineBasicBlock &MBB) const {
  auto First = MBB.getFirstNonDebugInstr();
  return First != MBB.end() && fitsSlot(*First) ? &*First : nullptr;
}

/// The block that \p Branch falls into, if there is no other way into it.
MachineBasicBlock *SlotFiller::privateFallThrough(MachineInstr &Branch) const {
  if (isAlways(Branch) || !isLastInBlock(Branch))
    return nullptr;
  MachineBasicBlock *Next = Branch.getParent()->getNextNode();
  return Next && Branch.getParent()->isSuccessor(Next) &&
                 Next->pred_size() == 1 && !Next->hasAddressTaken()
             ? Next
             : nullptr;
}

/// Points \p Location to where its value is after \p MI. Returns false if that
/// is nowhere.
bool SlotFiller::follow(MachineOperand &Location,
                        const MachineInstr &MI) const {
  Register Old = Location.isReg() ? Location.getReg() : Register();
  if (!Old || !MI.modifiesRegister(Old, &TRI))
    return true;
  if (std::optional<perm::Instruction> Shuffle = Target.decode(MI))
    forEachTransfer(*Shuffle, [&](Reg From, Reg To) {
      if (From == Old)
        Location.setReg(To);
    });
  return Location.getReg() != Old;
}

/// The debug instructions above \p Head are about to end up below it.
void SlotFiller::followPast(MachineInstr &Head) const {
  for (MachineInstr &Debug :
       make_range(Head.getParent()->instr_begin(), Head.getIterator()))
    if (Debug.isDebugValue() &&
        !all_of(Debug.debug_operands(),
                [&](MachineOperand &MO) { return follow(MO, Head); }))
      Debug.setDebugValueUndef();
}

/// Moves all but \p Head out of its block, into a new one that follows it.
MachineBasicBlock &SlotFiller::splitAfter(MachineInstr &Head) {
  MachineBasicBlock &MBB = *Head.getParent();
  MachineBasicBlock *&Rest = Remainders[&MBB];
  if (Rest)
    return *Rest;
  Rest = MF.CreateMachineBasicBlock(MBB.getBasicBlock());
  MF.insert(std::next(MBB.getIterator()), Rest);
  followPast(Head);
  Rest->splice(Rest->end(), &MBB, MBB.begin(), MBB.end());
  MBB.splice(MBB.end(), Rest, Head);
  Rest->transferSuccessors(&MBB);
  MBB.addSuccessor(Rest, BranchProbability::getOne());
  return *Rest;
}

void SlotFiller::putInSlot(MachineInstr &Branch, const MachineInstr &MI) {
  PERM_ASSERT(hasEmptySlot(Branch), "only a nop may be replaced");
  PERM_ASSERT(fitsSlot(MI), "the instruction must be fit for a delay slot");
  PERM_DEBUG(dbgs() << DEBUG_TYPE ": " << MF.getName() << ", "
                    << printMBBReference(*Branch.getParent()) << ": from "
                    << printMBBReference(*MI.getParent()) << ": " << MI);
  MachineInstr *Copy = MF.CloneMachineInstr(&MI);
  Copy->clearKillInfo();
  MachineInstr *Nop = Branch.getNextNode();
  Branch.getParent()->insert(Nop->getIterator(), Copy);
  Nop->eraseFromBundle();
}

/// Makes \p Branch go to \p To, and run its slot only if it does. That path
/// used to pass through \p From.
void SlotFiller::redirect(MachineInstr &Branch, MachineBasicBlock &From,
                          MachineBasicBlock &To) {
  PERM_ASSERT(Branch.getParent()->isSuccessor(&From),
              "only a successor can be bypassed");
  if (!isAlways(Branch))
    Branch.setDesc(
        TII.get(Branch.getOpcode() == SP::BCOND ? SP::BCONDA : SP::FBCONDA));
  Branch.getOperand(0).setMBB(&To);
  Branch.getParent()->replaceSuccessor(&From, &To);
  Bypassed.insert(&From);
  // What From said about variables no longer reaches To.
  for (const MachineInstr &MI : From.instrs())
    if (MI.isDebugValue()) {
      MachineInstr *Unknown = MF.CloneMachineInstr(&MI);
      Unknown->setDebugValueUndef();
      To.insert(To.begin(), Unknown);
    }
}

/// A branch over one instruction, as in a select: the opposite branch annuls
/// it.
bool SlotFiller::absorbSkippedBlock(MachineInstr &Branch) {
  MachineBasicBlock *Skipped = privateFallThrough(Branch);
  MachineInstr *Head = Skipped ? head(*Skipped) : nullptr;
  MachineBasicBlock &Join = targetOf(Branch);
  if (!Head || !isLastInBlock(*Head) || Skipped->getNextNode() != &Join ||
      !Skipped->isSuccessor(&Join))
    return false;
  negate(Branch);
  putInSlot(Branch, *Head);
  redirect(Branch, *Skipped, Join);
  return true;
}

/// The target is nothing but a jump and its slot: go straight on.
bool SlotFiller::absorbEdgeBlock(MachineInstr &Branch) {
  MachineBasicBlock &Edge = targetOf(Branch);
  auto Jump = Edge.getFirstNonDebugInstr();
  if (Jump == Edge.end() || !isAlways(*Jump) || &targetOf(*Jump) == &Edge ||
      !fitsSlot(*Jump->getNextNode()))
    return false;
  putInSlot(Branch, *Jump->getNextNode());
  redirect(Branch, Edge, targetOf(*Jump));
  return true;
}

bool SlotFiller::fillFromTarget(MachineInstr &Branch) {
  MachineBasicBlock &Old = targetOf(Branch);
  MachineInstr *Head = head(Old);
  if (!Head)
    return absorbEdgeBlock(Branch);
  putInSlot(Branch, *Head);
  redirect(Branch, Old, splitAfter(*Head));
  return true;
}

/// The slot runs on both ways, so the target must not notice it.
bool SlotFiller::fillFromFallThrough(MachineInstr &Branch) {
  MachineBasicBlock *Next = privateFallThrough(Branch);
  MachineInstr *Head = Next ? head(*Next) : nullptr;
  MachineBasicBlock &Taken = targetOf(Branch);
  if (!Head || Allowed != Candidates::Any || Remainders.contains(Next) ||
      !isHarmlessBefore(*Head, Taken))
    return false;
  followPast(*Head);
  putInSlot(Branch, *Head);
  Head->eraseFromParent();
  return true;
}

bool SlotFiller::fill(MachineInstr &Branch) {
  if (!isSoleEdge(Branch))
    return false;
  if (absorbSkippedBlock(Branch))
    return true;
  // Moving an instruction up makes the code shorter, and copying one does not.
  if (chanceTaken(Branch) < 0.55 || MF.getFunction().hasOptSize())
    return fillFromFallThrough(Branch) || fillFromTarget(Branch);
  return fillFromTarget(Branch) || fillFromFallThrough(Branch);
}

/// Filling can leave a jump over nothing but empty blocks. Its slot stays.
static bool dropIdleJump(MachineBasicBlock &MBB) {
  auto Jump = MBB.getFirstTerminator();
  if (Jump == MBB.end() || !isAlways(*Jump) || hasEmptySlot(*Jump) ||
      MBB.succ_size() != 1)
    return false;
  MachineBasicBlock *Reached = MBB.getNextNode();
  while (Reached && Reached != &targetOf(*Jump) &&
         Reached->getFirstNonDebugInstr() == Reached->end() &&
         Reached->isSuccessor(Reached->getNextNode()) && !Reached->isEHPad())
    Reached = Reached->getNextNode();
  if (Reached != &targetOf(*Jump))
    return false;
  // What those blocks say about variables need not hold on this way.
  for (MachineBasicBlock *Empty = MBB.getNextNode(); Empty != Reached;
       Empty = Empty->getNextNode())
    for (MachineInstr &MI :
         make_filter_range(*Empty, std::mem_fn(&MachineInstr::isDebugValue)))
      MI.setDebugValueUndef();
  MBB.replaceSuccessor(Reached, MBB.getNextNode());
  Jump->eraseFromBundle();
  return true;
}

bool SlotFiller::run() {
  SmallVector<MachineInstr *> Branches;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_filter_range(MBB.terminators(), hasEmptySlot))
      Branches.push_back(&MI);
  bool Changed = false;
  for (MachineInstr *Branch : Branches)
    Changed |= fill(*Branch);

  for (MachineBasicBlock *MBB : Bypassed)
    if (MBB->pred_empty() && !MBB->isEntryBlock() && !MBB->hasAddressTaken()) {
      while (!MBB->succ_empty())
        MBB->removeSuccessor(MBB->succ_begin());
      MBB->eraseFromParent();
    }
  for (MachineBasicBlock &MBB : MF)
    Changed |= Allowed == Candidates::Any && dropIdleJump(MBB);
  if (Changed)
    MF.RenumberBlocks();
  return Changed;
}

char FillSlotsPass::ID = 0;

void FillSlotsPass::getAnalysisUsage(AnalysisUsage &AU) const {
  // Unlike other PermPasses, this one changes the control flow.
  // NOLINTNEXTLINE(bugprone-parent-virtual-call)
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool FillSlotsPass::appliesTo(const MachineFunction &MF) const {
  bool IsWanted = Target.isTuned(MF) ||
                  (Target.isEnabled(MF) && Allowed.getNumOccurrences() != 0);
  return IsWanted && Allowed != Candidates::None &&
         !skipFunction(MF.getFunction());
}

std::unique_ptr<verify::Checker>
FillSlotsPass::makeChecker(const MachineFunction &MF) const {
  return std::make_unique<verify::FlowChecker>(MF, Target.semantics(),
                                               "delay slots");
}

bool FillSlotsPass::run(MachineFunction &MF) {
  return SlotFiller(MF, Target).run();
}
