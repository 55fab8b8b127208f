//===- Selects.cpp - Selects become branches or masks ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Selects.h"
#include "CodeGen/Leon3/StateMachines.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace perm::sparc;

char SelectsPass::ID = 0;

static bool isWord(const Type *T) {
  return T->isPointerTy() ||
         (T->isIntegerTy() && T->getIntegerBitWidth() <= 32);
}

/// Whether two instructions turn \p Condition into a mask of all or no bits.
static bool hasCheapMask(const Value *Condition) {
  const auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare || !isWord(Compare->getOperand(0)->getType()))
    return false;
  const Value *Right = Compare->getOperand(1);
  if (Compare->isEquality())
    return match(Right, m_Zero());
  return Compare->isUnsigned() ||
         (Compare->getPredicate() == ICmpInst::ICMP_SLT &&
          match(Right, m_Zero())) ||
         (Compare->getPredicate() == ICmpInst::ICMP_SGT &&
          match(Right, m_AllOnes()));
}

/// Whether x op 0 is x.
static bool ignoresZero(const BinaryOperator &Op) {
  return is_contained(
      {Instruction::Add, Instruction::Sub, Instruction::Or, Instruction::Xor},
      Op.getOpcode());
}

/// c ? x op y : x  =>  x op (c ? y : 0). The select stays, with new operands.
static bool pullOperationOut(SelectInst &Select) {
  for (unsigned Side : {1, 2}) {
    auto *Op = dyn_cast<BinaryOperator>(Select.getOperand(Side));
    Value *Kept = Select.getOperand(3 - Side);
    if (!Op || !Op->hasOneUse() || !ignoresZero(*Op) ||
        Op->getOperand(0) != Kept)
      continue;
    Select.setOperand(Side, Op->getOperand(1));
    Select.setOperand(3 - Side, Constant::getNullValue(Select.getType()));
    Select.replaceAllUsesWith(Op);
    Op->moveAfter(&Select);
    Op->setOperand(1, &Select);
    return true;
  }
  return false;
}

/// The other way round, for a select that is about to become a branch.
static void pushOperationIn(SelectInst &Select) {
  auto *Op = Select.hasOneUse() ? dyn_cast<BinaryOperator>(Select.user_back())
                                : nullptr;
  unsigned Side = match(Select.getFalseValue(), m_Zero()) ? 1 : 2;
  if (!Op || !ignoresZero(*Op) || Op->getParent() != Select.getParent() ||
      !match(Select.getOperand(3 - Side), m_Zero()) ||
      (Op->getOperand(1) != &Select && Op->swapOperands()))
    return;
  Op->replaceAllUsesWith(&Select);
  Op->setOperand(1, Select.getOperand(Side));
  Select.moveAfter(Op);
  Select.setOperand(Side, Op);
  Select.setOperand(3 - Side, Op->getOperand(0));
}

/// Whether instruction selection will do well with \p Select as it is now.
static bool keep(SelectInst &Select) {
  Type *T = Select.getType();
  if (T->isIntegerTy(1) || !(T->isIntOrPtrTy() || T->isFloatingPointTy()))
    return true;
  if (!isWord(T))
    return false;
  if (match(Select.getTrueValue(), m_ConstantInt()) &&
      match(Select.getFalseValue(), m_ConstantInt()))
    if (const auto *Compare = dyn_cast<ICmpInst>(Select.getCondition());
        !Compare || Compare->isEquality() || hasCheapMask(Compare))
      return true;
  return hasCheapMask(Select.getCondition()) &&
         (match(Select.getTrueValue(), m_Zero()) ||
          match(Select.getFalseValue(), m_Zero()) || pullOperationOut(Select));
}

/// The instruction that computes \p V, if it can move from \p Head into an arm.
static Instruction *sinkable(Value *V, const BasicBlock *Head) {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getParent() == Head && I->hasOneUse() &&
                 isa<BinaryOperator, UnaryOperator, CastInst,
                     GetElementPtrInst>(I)
             ? I
             : nullptr;
}

static void sinkInto(BasicBlock &Arm, Value *V, const BasicBlock *Head) {
  SmallVector<Value *> Pending{V};
  while (!Pending.empty())
    if (Instruction *I = sinkable(Pending.pop_back_val(), Head)) {
      I->moveBefore(Arm, Arm.begin());
      append_range(Pending, I->operands());
    }
}

/// How much it gains to compute \p V in the arm and not ahead of the branch.
static int gainInArm(Value *V, const BasicBlock *Head) {
  if (sinkable(V, Head))
    return 2;
  // A phi is often the variable's old value, which needs no instruction.
  return isa<Constant>(V) - isa<PHINode>(V);
}

/// Replaces \p Group, selects on one condition that follow each other.
static void makeBranch(ArrayRef<SelectInst *> Group) {
  SelectInst *First = Group.front();
  BasicBlock *Head = First->getParent();
  int Preference = 0;
  for (SelectInst *Select : Group)
    Preference += gainInArm(Select->getTrueValue(), Head) -
                  gainInArm(Select->getFalseValue(), Head);
  unsigned ArmSide = Preference >= 0 ? 1 : 2;

  // The condition may be poison. No later pass draws conclusions from a branch
  // on that, and a freeze would keep a && b from becoming two branches.
  BasicBlock *Arm = nullptr;
  SplitBlockAndInsertIfThenElse(First->getCondition(), First->getIterator(),
                                ArmSide == 1 ? &Arm : nullptr,
                                ArmSide == 2 ? &Arm : nullptr, false, false,
                                First->getMetadata(LLVMContext::MD_prof));
  BasicBlock *Join = First->getParent();

  // Backwards, since a select may take the value of an earlier one.
  for (SelectInst *Select : reverse(Group)) {
    auto ValueOn = [&](unsigned Side) {
      Value *V = Select;
      while (is_contained(Group, V))
        V = cast<SelectInst>(V)->getOperand(Side);
      return V;
    };
    auto *Phi = PHINode::Create(Select->getType(), 2, "", Join->begin());
    Phi->addIncoming(ValueOn(ArmSide), Arm);
    Phi->addIncoming(ValueOn(3 - ArmSide), Head);
    Phi->setDebugLoc(Select->getDebugLoc());
    Phi->takeName(Select);
    Select->replaceAllUsesWith(Phi);
    Select->eraseFromParent();
  }
  for (PHINode &Phi : Join->phis())
    sinkInto(*Arm, Phi.getIncomingValue(0), Head);
}

/// Moves the later selects of \p Pending that can share the branch of the first
/// up to it, and takes them all out.
static SmallVector<SelectInst *>
takeGroup(SmallVectorImpl<SelectInst *> &Pending) {
  SmallVector<SelectInst *> Group{Pending.pop_back_val()};
  while (!Pending.empty() &&
         Pending.back()->getCondition() == Group.front()->getCondition() &&
         Pending.back()->getParent() == Group.front()->getParent()) {
    SelectInst *Next = Pending.back();
    auto IsReady = [&](Value *V) {
      auto *I = dyn_cast<Instruction>(V);
      return !I || I->getParent() != Next->getParent() ||
             I->comesBefore(Group.front()) || is_contained(Group, I);
    };
    // A step such as p + 1 can come up with its select.
    auto CanBeReady = [&](Value *V) {
      Instruction *I = sinkable(V, Next->getParent());
      return IsReady(V) ||
             (I && isSafeToSpeculativelyExecute(I) &&
              all_of(I->operands(), [&](Value *Operand) {
                return IsReady(Operand) && !is_contained(Group, Operand);
              }));
    };
    if (!all_of(Next->operands(), CanBeReady))
      break;
    for (Value *V : Next->operands())
      if (!IsReady(V))
        cast<Instruction>(V)->moveBefore(Group.front());
    Next->moveAfter(Group.back());
    Group.push_back(Pending.pop_back_val());
  }
  return Group;
}

static SmallVector<SelectInst *> selectsOf(Function &F) {
  SmallVector<SelectInst *> All;
  for (Instruction &I : instructions(F))
    if (auto *Select = dyn_cast<SelectInst>(&I))
      All.push_back(Select);
  return All;
}

/// StateMachines.h needs each next state as a constant on an edge.
static void spellOutStates(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<ZExtInst>(I) && I.getOperand(0)->getType()->isIntegerTy(1) &&
        isNextState(I))
      ReplaceInstWithInst(&I,
                          SelectInst::Create(I.getOperand(0),
                                             ConstantInt::get(I.getType(), 1),
                                             ConstantInt::get(I.getType(), 0)));
}

bool SelectsPass::mayChange(const Function &F) const {
  return any_of(instructions(F), [](const Instruction &I) {
    return isa<SelectInst>(I) ||
           (isa<ZExtInst>(I) && I.getOperand(0)->getType()->isIntegerTy(1));
  });
}

bool SelectsPass::run(Function &F) {
  bool ThreadsStates = isWanted(Part::StateMachines) && !F.hasOptSize();
  if (ThreadsStates)
    spellOutStates(F);
  SmallPtrSet<SelectInst *, 16> Branching;
  SmallVector<SelectInst *> All = selectsOf(F);
  for (SelectInst *Select : All)
    if ((ThreadsStates && isNextState(*Select)) || !keep(*Select)) {
      pushOperationIn(*Select);
      Branching.insert(Select);
    }

  // The last one in the list comes first in the function.
  SmallVector<SelectInst *> Pending;
  copy_if(selectsOf(F), std::back_inserter(Pending),
          [&](SelectInst *Select) { return Branching.contains(Select); });
  std::reverse(Pending.begin(), Pending.end());
  while (!Pending.empty())
    makeBranch(takeGroup(Pending));
  return !All.empty();
}
