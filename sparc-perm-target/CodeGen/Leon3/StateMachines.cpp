//===- StateMachines.cpp - Jumps from state to state ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/StateMachines.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

namespace {

/// The instructions of a block that may be copied, and of all copies together.
constexpr unsigned MaxBlockSize = 12;
constexpr unsigned MaxGrowth = 256;
/// How many blocks may lie between the setting of a state and the switch.
constexpr unsigned MaxDepth = 6;

/// The ways by which a switch gets its state.
class Sources {
public:
  explicit Sources(SwitchInst &Switch) : Switch(Switch) {
    visit(*Switch.getParent(), *Switch.getCondition(), 0);
  }

  bool areWorthCopying() const {
    return States.size() >= 2 && Known >= 3 && Known >= 3 * Unknown &&
           States.size() * Size <= MaxGrowth;
  }

  /// The phis that carry the state, the farthest from the switch first.
  SmallVector<PHINode *> Phis;

  /// The state that \p Phi gets from its predecessor number \p I, if known.
  ConstantInt *stateFrom(const PHINode &Phi, unsigned I) const;

private:
  void visit(BasicBlock &BB, Value &State, unsigned Depth);

  SwitchInst &Switch;
  SmallPtrSet<const BasicBlock *, 8> Visited;
  SmallPtrSet<const ConstantInt *, 8> States;
  unsigned Known = 0;
  unsigned Unknown = 0;
  unsigned Size = 0;
};

} // namespace

char StateMachinesPass::ID = 0;

bool sparc::isNextState(const Value &V) {
  SmallSetVector<const User *, 8> Users(V.user_begin(), V.user_end());
  bool HasPassedPhi = false;
  for (unsigned I = 0; I != Users.size() && I != 4 * MaxDepth; ++I) {
    if (isa<SwitchInst>(Users[I]) && HasPassedPhi)
      return true;
    if (isa<PHINode>(Users[I])) {
      HasPassedPhi = true;
      Users.insert(Users[I]->user_begin(), Users[I]->user_end());
    }
  }
  return false;
}

static unsigned sizeOf(const BasicBlock &BB) {
  return count_if(BB.instructionsWithoutDebug(),
                  [](const Instruction &I) { return !isa<PHINode>(I); });
}

static bool endsPlainly(const BasicBlock *BB) {
  return isa<BranchInst, SwitchInst>(BB->getTerminator());
}

static bool canCopy(const BasicBlock &BB) {
  return endsPlainly(&BB) && all_of(predecessors(&BB), endsPlainly) &&
         !BB.hasAddressTaken() && sizeOf(BB) <= MaxBlockSize &&
         none_of(BB, [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return isa<AllocaInst>(I) || I.getType()->isTokenTy() ||
                  (Call && (Call->cannotDuplicate() || Call->isConvergent() ||
                            Call->isInlineAsm() ||
                            Call->hasFnAttr(Attribute::ReturnsTwice)));
         });
}

ConstantInt *Sources::stateFrom(const PHINode &Phi, unsigned I) const {
  Value *State = Phi.getIncomingValue(I);
  if (State != Switch.getCondition())
    return dyn_cast<ConstantInt>(State);
  // The state stays as it is. That is known if only one case leads here.
  auto *To = const_cast<BasicBlock *>(Phi.getParent());
  BasicBlock *From = Phi.getIncomingBlock(I);
  for (unsigned Step = 0; From && Step != MaxDepth; ++Step) {
    if (From == Switch.getParent())
      return Switch.findCaseDest(To);
    if (auto *Maker = dyn_cast<Instruction>(State);
        Maker && Maker->getParent() == From)
      break;
    To = std::exchange(From, From->getSinglePredecessor());
  }
  return nullptr;
}

/// \p State is the value that leaves \p BB for the switch.
void Sources::visit(BasicBlock &BB, Value &State, unsigned Depth) {
  auto *Phi = dyn_cast<PHINode>(&State);
  bool IsHere = Phi && Phi->getParent() == &BB;
  if (!Phi || Depth == MaxDepth || !Visited.insert(&BB).second ||
      !canCopy(BB) || !(IsHere || BB.getSinglePredecessor())) {
    ++Unknown;
    return;
  }
  Size += sizeOf(BB);
  if (!IsHere) {
    visit(*BB.getSinglePredecessor(), State, Depth + 1);
    return;
  }
  for (unsigned I = 0; I != Phi->getNumIncomingValues(); ++I) {
    if (const ConstantInt *Next = stateFrom(*Phi, I)) {
      ++Known;
      States.insert(Next);
    } else {
      visit(*Phi->getIncomingBlock(I), *Phi->getIncomingValue(I), Depth + 1);
    }
  }
  Phis.push_back(Phi);
}

/// Lets each use of a value of \p Old take it from \p Old or from \p New.
static void mergeValues(BasicBlock &Old, BasicBlock &New,
                        ValueToValueMapTy &Copies) {
  for (Instruction &I : make_early_inc_range(Old)) {
    if (I.getType()->isVoidTy() || !Copies.count(&I))
      continue;
    SmallVector<Use *> Outside;
    for (Use &U : I.uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      if ((Phi ? Phi->getIncomingBlock(U) : User->getParent()) != &Old)
        Outside.push_back(&U);
    }
    SSAUpdater Updater;
    Updater.Initialize(I.getType(), I.getName());
    Updater.AddAvailableValue(&Old, &I);
    Updater.AddAvailableValue(&New, Copies[&I]);
    for (Use *U : Outside)
      Updater.RewriteUse(*U);
    Updater.UpdateDebugValues(&I);
  }
}

/// Gives the blocks \p From a copy of \p Old to go to.
static BasicBlock &copyFor(BasicBlock &Old,
                           const SmallPtrSetImpl<BasicBlock *> &From) {
  ValueToValueMapTy Copies;
  BasicBlock *New = CloneBasicBlock(&Old, Copies, ".state", Old.getParent());
  New->moveAfter(&Old);
  // A phi's operands are values of the round before, and stay.
  for (Instruction &I : make_range(New->getFirstNonPHIIt(), New->end())) {
    RemapFlags Flags = RF_NoModuleLevelChanges | RF_IgnoreMissingLocals;
    RemapInstruction(&I, Copies, Flags);
    RemapDbgRecordRange(I.getModule(), I.getDbgRecordRange(), Copies, Flags);
  }
  for (BasicBlock *BB : {&Old, New})
    for (PHINode &Phi : BB->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) {
            return From.contains(Phi.getIncomingBlock(I)) == (BB == &Old);
          },
          /*DeletePHIIfEmpty=*/false);
  for (BasicBlock *Before : SmallVector<BasicBlock *>(predecessors(&Old)))
    if (From.contains(Before))
      Before->getTerminator()->replaceSuccessorWith(&Old, New);
  for (BasicBlock *Next : successors(New))
    for (PHINode &Phi : Next->phis()) {
      Value *Given = Phi.getIncomingValueForBlock(&Old);
      Value *Copy = Copies.lookup(Given);
      Phi.addIncoming(Copy ? Copy : Given, New);
    }
  mergeValues(Old, *New, Copies);
  return *New;
}

/// Copies the block of \p Phi for each state that it is known to get.
static void splitByState(PHINode &Phi, const Sources &All) {
  BasicBlock &BB = *Phi.getParent();
  MapVector<ConstantInt *, SmallPtrSet<BasicBlock *, 4>> Groups;
  for (unsigned I = 0; I != Phi.getNumIncomingValues(); ++I)
    if (ConstantInt *State = All.stateFrom(Phi, I);
        State && Phi.getIncomingBlock(I) != &BB) {
      Phi.setIncomingValue(I, State);
      Groups[State].insert(Phi.getIncomingBlock(I));
    }
  SmallVector<BasicBlock *> Blocks{&BB};
  for (const auto &Group : Groups) {
    const SmallPtrSetImpl<BasicBlock *> &From = Group.second;
    if (!all_of(predecessors(&BB),
                [&](BasicBlock *Before) { return From.contains(Before); }))
      Blocks.push_back(&copyFor(BB, From));
  }
  for (BasicBlock *Each : Blocks)
    SimplifyInstructionsInBlock(Each);
  for (BasicBlock *Each : Blocks)
    ConstantFoldTerminator(Each, /*DeleteDeadConditions=*/true);
}

/// Each round carries the constants one block nearer to the switch.
static bool thread(const WeakVH &Switch) {
  SmallPtrSet<const BasicBlock *, 8> Done;
  while (Switch && Done.size() != 2 * MaxDepth) {
    Sources All(*cast<SwitchInst>(Switch));
    auto *Next = find_if(All.Phis, [&](const PHINode *Phi) {
      return !Done.contains(Phi->getParent());
    });
    if (Next == All.Phis.end() || (Done.empty() && !All.areWorthCopying()))
      break;
    Done.insert((*Next)->getParent());
    Function &F = *(*Next)->getFunction();
    splitByState(**Next, All);
    removeUnreachableBlocks(F);
  }
  return !Done.empty();
}

bool StateMachinesPass::mayChange(const Function &F) const {
  return !F.hasOptSize() && any_of(F, [](const BasicBlock &BB) {
    return isa<SwitchInst>(BB.getTerminator());
  });
}

bool StateMachinesPass::run(Function &F) {
  SmallVector<WeakVH> Switches;
  for (BasicBlock &BB : F)
    if (isa<SwitchInst>(BB.getTerminator()))
      Switches.emplace_back(BB.getTerminator());
  bool Changed = false;
  for (const WeakVH &Switch : Switches)
    Changed |= thread(Switch);
  return Changed;
}
