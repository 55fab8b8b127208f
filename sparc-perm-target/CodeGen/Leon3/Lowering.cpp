//===- Lowering.cpp - Instruction selection for a LEON3 -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Lowering.h"
#include "CodeGen/Leon3/Arguments.h"
#include "CodeGen/Leon3/Carry.h"
#include "CodeGen/Leon3/Nodes.h"
#include "CodeGen/Leon3/Parts.h"
#include "CodeGen/Leon3/Shifts.h"
#include "MCTargetDesc/SparcMCExpr.h"
#include "SparcSubtarget.h"

using namespace llvm;
using namespace perm::sparc;

Leon3Lowering::Leon3Lowering(const TargetMachine &TM,
                             const SparcSubtarget &Subtarget)
    : SparcTargetLowering(TM, Subtarget) {
  if (isWanted(Part::Carry)) {
    setOperationAction(ISD::SETCC, MVT::i64, Custom);
    setTargetDAGCombine({ISD::ADD, ISD::SUB, ISD::BRCOND});
  }

  setOperationAction({ISD::SHL_PARTS, ISD::SRL_PARTS, ISD::SRA_PARTS}, MVT::i32,
                     Custom);
  setTargetDAGCombine(ISD::UINT_TO_FP);

  // LLVM has no jump tables for SPARC. These hold absolute addresses, and a
  // jump through one takes as long as four compares and branches.
  if (isWanted(Part::JumpTables) && !TM.isPositionIndependent() &&
      TM.getCodeModel() == CodeModel::Small) {
    setOperationAction(ISD::BRIND, MVT::Other, Legal);
    setOperationAction(ISD::JumpTable, MVT::i32, Custom);
    setMinimumJumpTableEntries(6);
  }

  // A call of memset takes some 30 cycles before its first store.
  MaxStoresPerMemset = 16;
  // A call takes four instructions, as two words do.
  MaxStoresPerMemcpyOptSize = MaxStoresPerMemmoveOptSize = 2;
}

/// The optimiser converts an integer without a sign wherever it can, and the
/// FPU has an instruction only for those with one.
static SDValue convertWithSign(SDNode *Conversion, SelectionDAG &DAG) {
  SDValue Integer = Conversion->getOperand(0);
  if (Integer.getValueType() != MVT::i32 ||
      !(Conversion->getFlags().hasNonNeg() || DAG.SignBitIsZero(Integer)))
    return {};
  return DAG.getNode(ISD::SINT_TO_FP, SDLoc(Conversion),
                     Conversion->getValueType(0), Integer);
}

static SDValue lowerJumpTable(SDValue Table, SelectionDAG &DAG) {
  SDLoc DL(Table);
  auto Part = [&](unsigned Opcode, unsigned Flags) {
    return DAG.getNode(
        Opcode, DL, MVT::i32,
        DAG.getTargetJumpTable(cast<JumpTableSDNode>(Table)->getIndex(),
                               MVT::i32, Flags));
  };
  return DAG.getNode(ISD::ADD, DL, MVT::i32,
                     Part(SPISD::Hi, SparcMCExpr::VK_Sparc_HI),
                     Part(SPISD::Lo, SparcMCExpr::VK_Sparc_LO));
}

SDValue Leon3Lowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
  if (Op.getOpcode() == ISD::JumpTable)
    return lowerJumpTable(Op, DAG);
  if (is_contained({ISD::SHL_PARTS, ISD::SRL_PARTS, ISD::SRA_PARTS},
                   Op.getOpcode()))
    return lowerWideShift(Op, DAG);
  if (Op.getOpcode() == ISD::SETCC &&
      Op.getOperand(0).getValueType() == MVT::i64)
    return lowerWideCompare(Op, DAG);
  if (Op.getOpcode() == ISD::SELECT_CC && isWanted(Part::Carry))
    if (SDValue Lowered = lowerSelectByCarry(Op, DAG))
      return Lowered;
  return SparcTargetLowering::LowerOperation(Op, DAG);
}

SDValue Leon3Lowering::PerformDAGCombine(SDNode *N,
                                         DAGCombinerInfo &Info) const {
  switch (N->getOpcode()) {
  case ISD::ADD:
  case ISD::SUB:
    return foldIntoCarry(N, Info.DAG);
  case ISD::BRCOND:
    return lowerWideBranch(N, Info.DAG);
  case ISD::UINT_TO_FP:
    return convertWithSign(N, Info.DAG);
  default:
    return SparcTargetLowering::PerformDAGCombine(N, Info);
  }
}

SDValue Leon3Lowering::LowerCall(CallLoweringInfo &Call,
                                 SmallVectorImpl<SDValue> &Results) const {
  // An empty struct is not passed at all.
  if (Call.CB && Call.CB->hasFnAttr(HasOwnCopies))
    for (ISD::OutputArg &Argument : Call.Outs)
      if (Argument.Flags.isByVal() && Argument.Flags.getByValSize() != 0)
        Argument.Flags = {};
  return SparcTargetLowering::LowerCall(Call, Results);
}

TargetLowering::ShiftLegalizationStrategy
Leon3Lowering::preferredShiftLegalizationStrategy(SelectionDAG &DAG, SDNode *N,
                                                  unsigned Factor) const {
  if (Factor == 1 && DAG.shouldOptForSize())
    return ShiftLegalizationStrategy::LowerToLibcall;
  return SparcTargetLowering::preferredShiftLegalizationStrategy(DAG, N,
                                                                 Factor);
}

void Leon3Lowering::computeKnownBitsForTargetNode(SDValue Op, KnownBits &Known,
                                                  const APInt &Elements,
                                                  const SelectionDAG &DAG,
                                                  unsigned Depth) const {
  if (Op.getOpcode() == L3ISD::ADDX || Op.getOpcode() == L3ISD::SUBX)
    Known = knownBitsWithCarry(Op);
  else
    SparcTargetLowering::computeKnownBitsForTargetNode(Op, Known, Elements, DAG,
                                                       Depth);
}

const char *Leon3Lowering::getTargetNodeName(unsigned Opcode) const {
  switch (Opcode) {
  case L3ISD::ADDX:
    return "L3ISD::ADDX";
  case L3ISD::SUBX:
    return "L3ISD::SUBX";
  case L3ISD::CMPX:
    return "L3ISD::CMPX";
  default:
    return SparcTargetLowering::getTargetNodeName(Opcode);
  }
}

/// An address is a register plus either a register or 13 bits.
bool Leon3Lowering::isLegalAddressingMode(const DataLayout &,
                                          const AddrMode &Mode, Type *,
                                          unsigned, llvm::Instruction *) const {
  if (Mode.BaseGV || Mode.ScalableOffset != 0 || !isInt<13>(Mode.BaseOffs) ||
      Mode.Scale < 0 || Mode.Scale > 2)
    return false;
  int64_t Registers = Mode.HasBaseReg + Mode.Scale;
  return Registers + (Mode.BaseOffs != 0) <= 2;
}

bool Leon3Lowering::isLegalICmpImmediate(int64_t Value) const {
  return isInt<13>(Value);
}

bool Leon3Lowering::isLegalAddImmediate(int64_t Value) const {
  return isInt<13>(Value);
}

bool Leon3Lowering::isTruncateFree(Type *From, Type *To) const {
  return From->isIntegerTy(64) && To->isIntegerTy(32);
}

bool Leon3Lowering::isTruncateFree(EVT From, EVT To) const {
  return From == MVT::i64 && To == MVT::i32;
}

bool Leon3Lowering::isZExtFree(SDValue Value, EVT To) const {
  auto *Load = dyn_cast<LoadSDNode>(Value);
  return Load && To == MVT::i32 && Load->getExtensionType() != ISD::SEXTLOAD &&
         (Load->getMemoryVT() == MVT::i8 || Load->getMemoryVT() == MVT::i16);
}

bool Leon3Lowering::hasAndNot(SDValue Value) const {
  return Value.getValueType().isScalarInteger() && !isa<ConstantSDNode>(Value);
}

/// ldd and std, where both sides are aligned for them.
EVT Leon3Lowering::getOptimalMemOpType(const MemOp &Op,
                                       const AttributeList &) const {
  bool Copies = Op.isMemcpy() && !Op.isMemcpyStrSrc();
  return Copies && Op.size() >= 8 && Op.isAligned(Align(8)) ? MVT::v2i32
                                                            : MVT::Other;
}
