//===- Carry.cpp - Comparisons through the carry flag ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Carry.h"
#include "CodeGen/Leon3/Nodes.h"
#include "Sparc.h"
#include "SparcISelLowering.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

namespace {

/// A condition as the carry of Left - Right, or as its absence.
struct Borrow {
  SDValue Left;
  SDValue Right;
  bool IsNegated;
};

/// The flags of a 64-bit compare, and the condition to test on them.
struct WideFlags {
  SDValue Glue;
  SPCC::CondCodes Code;
};

} // namespace

static ISD::CondCode conditionOf(SDValue Operand) {
  return cast<CondCodeSDNode>(Operand)->get();
}

/// Turns > and <= into >= and <, which need only the borrow and not the zero
/// flag. A constant stays on the right, where an instruction can hold it.
static void makeLessOrNotLess(SDValue &Left, SDValue &Right,
                              ISD::CondCode &Code, SelectionDAG &DAG) {
  bool IsSigned = ISD::isSignedIntSetCC(Code);
  bool IsGreater = Code == ISD::SETGT || Code == ISD::SETUGT;
  if (!IsGreater && Code != ISD::SETLE && Code != ISD::SETULE)
    return;
  auto *Constant = dyn_cast<ConstantSDNode>(Right);
  if (!Constant ||
      (IsSigned ? Constant->isMaxSignedValue() : Constant->isAllOnes())) {
    std::swap(Left, Right);
    Code = ISD::getSetCCSwappedOperands(Code);
    return;
  }
  Right = DAG.getConstant(Constant->getAPIntValue() + 1, SDLoc(Right),
                          Right.getValueType());
  if (IsGreater)
    Code = IsSigned ? ISD::SETGE : ISD::SETUGE;
  else
    Code = IsSigned ? ISD::SETLT : ISD::SETULT;
}

static std::optional<Borrow> asBorrow(SDValue Left, SDValue Right,
                                      ISD::CondCode Code, const SDLoc &DL,
                                      SelectionDAG &DAG) {
  if (ISD::isIntEqualitySetCC(Code))
    return Borrow{DAG.getConstant(0, DL, MVT::i32),
                  DAG.getNode(ISD::XOR, DL, MVT::i32, Left, Right),
                  Code == ISD::SETEQ};
  if (ISD::isSignedIntSetCC(Code) &&
      !(DAG.SignBitIsZero(Left) && DAG.SignBitIsZero(Right)))
    return std::nullopt;
  makeLessOrNotLess(Left, Right, Code, DAG);
  return Borrow{Left, Right, Code == ISD::SETGE || Code == ISD::SETUGE};
}

SDValue sparc::lowerSelectByCarry(SDValue Select, SelectionDAG &DAG) {
  SDValue IfCarry = Select.getOperand(2);
  SDValue Otherwise = Select.getOperand(3);
  bool AreConstants =
      isa<ConstantSDNode>(IfCarry) && isa<ConstantSDNode>(Otherwise);
  if (Select.getValueType() != MVT::i32 ||
      Select.getOperand(0).getValueType() != MVT::i32 ||
      !(AreConstants || isNullConstant(IfCarry) || isNullConstant(Otherwise)))
    return {};
  SDLoc DL(Select);
  std::optional<Borrow> Condition =
      asBorrow(Select.getOperand(0), Select.getOperand(1),
               conditionOf(Select.getOperand(4)), DL, DAG);
  if (!Condition)
    return {};
  if (Condition->IsNegated)
    std::swap(IfCarry, Otherwise);

  auto Node = [&](unsigned Opcode, SDValue A, SDValue B) {
    return DAG.getNode(Opcode, DL, MVT::i32, A, B);
  };
  SDValue Zero = DAG.getConstant(0, DL, MVT::i32);
  auto WithCarry = [&](unsigned Opcode, SDValue Term) {
    SDValue Flags = DAG.getNode(SPISD::CMPICC, DL, MVT::Glue, Condition->Left,
                                Condition->Right);
    return DAG.getNode(Opcode, DL, MVT::i32, Zero, Term, Flags);
  };

  if (AreConstants) {
    SDValue Step = Node(ISD::SUB, IfCarry, Otherwise);
    if (isOneConstant(Step))
      return WithCarry(L3ISD::ADDX, Otherwise);
    if (isAllOnesConstant(Step))
      return WithCarry(L3ISD::SUBX, Node(ISD::SUB, Zero, Otherwise));
    return Node(ISD::ADD, Node(ISD::AND, WithCarry(L3ISD::SUBX, Zero), Step),
                Otherwise);
  }
  // The other value may be poison where it is not selected.
  if (isNullConstant(Otherwise))
    return Node(ISD::AND, DAG.getFreeze(IfCarry), WithCarry(L3ISD::SUBX, Zero));
  return Node(ISD::AND, DAG.getFreeze(Otherwise),
              WithCarry(L3ISD::ADDX, DAG.getAllOnesConstant(DL, MVT::i32)));
}

/// Whether \p V is plus or minus the sum of a term and the carry, and nothing
/// else needs it.
static bool isLoneCarry(SDValue V) {
  return (V.getOpcode() == L3ISD::ADDX || V.getOpcode() == L3ISD::SUBX) &&
         V.hasOneUse() && isNullConstant(V.getOperand(0));
}

SDValue sparc::foldIntoCarry(SDNode *Sum, SelectionDAG &DAG) {
  SDValue Other = Sum->getOperand(0);
  SDValue Carry = Sum->getOperand(1);
  bool Subtracts = Sum->getOpcode() == ISD::SUB;
  if (!Subtracts && !isLoneCarry(Carry))
    std::swap(Other, Carry);
  if (!isLoneCarry(Carry) || isa<ConstantSDNode>(Other))
    return {};
  bool AddsCarry = (Carry.getOpcode() == L3ISD::ADDX) != Subtracts;
  return DAG.getNode(AddsCarry ? L3ISD::ADDX : L3ISD::SUBX, SDLoc(Sum),
                     MVT::i32, Other, Carry.getOperand(1), Carry.getOperand(2));
}

KnownBits sparc::knownBitsWithCarry(SDValue Op) {
  auto *A = dyn_cast<ConstantSDNode>(Op.getOperand(0));
  auto *B = dyn_cast<ConstantSDNode>(Op.getOperand(1));
  if (!A || !B)
    return KnownBits(32);
  auto With = [&](unsigned Carry) {
    APInt Term = B->getAPIntValue() + Carry;
    return KnownBits::makeConstant(
        A->getAPIntValue() + (Op.getOpcode() == L3ISD::ADDX ? Term : -Term));
  };
  return With(0).intersectWith(With(1));
}

static std::optional<WideFlags> compareWide(SDValue Compare,
                                            SelectionDAG &DAG) {
  if (Compare.getOpcode() != ISD::SETCC ||
      Compare.getOperand(0).getValueType() != MVT::i64)
    return std::nullopt;
  SDValue Left = Compare.getOperand(0);
  SDValue Right = Compare.getOperand(1);
  ISD::CondCode Code = conditionOf(Compare.getOperand(2));
  // LLVM tests equality with xor and or, and a sign in the high word alone.
  bool TestsSign =
      (isNullConstant(Right) && (Code == ISD::SETLT || Code == ISD::SETGE)) ||
      (isAllOnesConstant(Right) && (Code == ISD::SETGT || Code == ISD::SETLE));
  if (ISD::isIntEqualitySetCC(Code) || TestsSign)
    return std::nullopt;

  makeLessOrNotLess(Left, Right, Code, DAG);
  SDLoc DL(Compare);
  auto [LeftLow, LeftHigh] = DAG.SplitScalar(Left, DL, MVT::i32, MVT::i32);
  auto [RightLow, RightHigh] = DAG.SplitScalar(Right, DL, MVT::i32, MVT::i32);
  SDValue Flags = DAG.getNode(SPISD::CMPICC, DL, MVT::Glue, LeftLow, RightLow);
  Flags = DAG.getNode(L3ISD::CMPX, DL, MVT::Glue, LeftHigh, RightHigh, Flags);
  if (ISD::isSignedIntSetCC(Code))
    return WideFlags{Flags, Code == ISD::SETLT ? SPCC::ICC_L : SPCC::ICC_GE};
  return WideFlags{Flags, Code == ISD::SETULT ? SPCC::ICC_CS : SPCC::ICC_CC};
}

SDValue sparc::lowerWideCompare(SDValue Compare, SelectionDAG &DAG) {
  std::optional<WideFlags> Flags = Compare.getValueType() == MVT::i32
                                       ? compareWide(Compare, DAG)
                                       : std::nullopt;
  if (!Flags)
    return {};
  SDLoc DL(Compare);
  auto Word = [&](uint32_t Value) {
    return DAG.getConstant(Value, DL, MVT::i32);
  };
  switch (Flags->Code) {
  case SPCC::ICC_CS:
    return DAG.getNode(L3ISD::ADDX, DL, MVT::i32, Word(0), Word(0),
                       Flags->Glue);
  case SPCC::ICC_CC:
    return DAG.getNode(L3ISD::SUBX, DL, MVT::i32, Word(0), Word(~0U),
                       Flags->Glue);
  default:
    return DAG.getNode(SPISD::SELECT_ICC, DL, MVT::i32, Word(1), Word(0),
                       Word(Flags->Code), Flags->Glue);
  }
}

SDValue sparc::lowerWideBranch(SDNode *Branch, SelectionDAG &DAG) {
  std::optional<WideFlags> Flags = compareWide(Branch->getOperand(1), DAG);
  if (!Flags)
    return {};
  SDLoc DL(Branch);
  return DAG.getNode(SPISD::BRICC, DL, MVT::Other, Branch->getOperand(0),
                     Branch->getOperand(2),
                     DAG.getConstant(Flags->Code, DL, MVT::i32), Flags->Glue);
}
