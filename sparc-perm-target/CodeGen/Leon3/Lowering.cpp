//===- Lowering.cpp - Instruction selection for a LEON3 -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Lowering.h"
#include "CodeGen/Leon3/Carry.h"
#include "CodeGen/Leon3/Nodes.h"
#include "CodeGen/Leon3/Parts.h"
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
  default:
    return SparcTargetLowering::PerformDAGCombine(N, Info);
  }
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
