//===- Lowering.h - Instruction selection for a LEON3 -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_LOWERING_H
#define PERM_SPARC_CODEGEN_LEON3_LOWERING_H

#include "SparcISelLowering.h"

namespace perm::sparc {

class Leon3Lowering final : public llvm::SparcTargetLowering {
public:
  Leon3Lowering(const llvm::TargetMachine &TM,
                const llvm::SparcSubtarget &Subtarget);

  llvm::SDValue LowerOperation(llvm::SDValue Op,
                               llvm::SelectionDAG &DAG) const override;
  llvm::SDValue PerformDAGCombine(llvm::SDNode *N,
                                  DAGCombinerInfo &Info) const override;
  void computeKnownBitsForTargetNode(llvm::SDValue Op, llvm::KnownBits &Known,
                                     const llvm::APInt &Elements,
                                     const llvm::SelectionDAG &DAG,
                                     unsigned Depth) const override;
  llvm::SDValue
  LowerCall(CallLoweringInfo &Call,
            llvm::SmallVectorImpl<llvm::SDValue> &Results) const override;
  ShiftLegalizationStrategy
  preferredShiftLegalizationStrategy(llvm::SelectionDAG &DAG, llvm::SDNode *N,
                                     unsigned Factor) const override;
  const char *getTargetNodeName(unsigned Opcode) const override;

  // What an instruction can hold or do for nothing.
  bool isLegalAddressingMode(const llvm::DataLayout &DL, const AddrMode &Mode,
                             llvm::Type *Accessed, unsigned AddressSpace,
                             llvm::Instruction *I) const override;
  bool isLegalICmpImmediate(int64_t Value) const override;
  bool isLegalAddImmediate(int64_t Value) const override;
  bool isTruncateFree(llvm::Type *From, llvm::Type *To) const override;
  bool isTruncateFree(llvm::EVT From, llvm::EVT To) const override;
  bool isZExtFree(llvm::SDValue Value, llvm::EVT To) const override;
  using SparcTargetLowering::isTruncateFree;
  using SparcTargetLowering::isZExtFree;
  bool hasAndNot(llvm::SDValue Value) const override;
  bool
  isMaskAndCmp0FoldingBeneficial(const llvm::Instruction &) const override {
    return true;
  }
  bool shouldConvertConstantLoadToIntImm(const llvm::APInt &,
                                         llvm::Type *) const override {
    return true;
  }

  llvm::EVT getOptimalMemOpType(const llvm::MemOp &Op,
                                const llvm::AttributeList &) const override;
};

} // namespace perm::sparc

#endif
