//===- Promises.cpp - What IR lets a pass assume of a value ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Trial/Promises.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace perm::verify;

static bool wraps(unsigned Opcode, const APInt &A, const APInt &B,
                  bool IsSigned) {
  bool Wraps = false;
  switch (Opcode) {
  case Instruction::Add:
    (void)(IsSigned ? A.sadd_ov(B, Wraps) : A.uadd_ov(B, Wraps));
    break;
  case Instruction::Sub:
    (void)(IsSigned ? A.ssub_ov(B, Wraps) : A.usub_ov(B, Wraps));
    break;
  case Instruction::Mul:
    (void)(IsSigned ? A.smul_ov(B, Wraps) : A.umul_ov(B, Wraps));
    break;
  case Instruction::Shl:
    (void)(IsSigned ? A.sshl_ov(B, Wraps) : A.ushl_ov(B, Wraps));
    break;
  }
  return Wraps;
}

bool trial::breaksFlags(const Instruction &I, ArrayRef<Constant *> Operands) {
  if (isa<FPMathOperator>(I)) {
    FastMathFlags Flags = I.getFastMathFlags();
    Flags.setAllowContract(false);
    return Flags.any();
  }
  if (!I.hasPoisonGeneratingFlags())
    return false;
  if (!all_of(Operands, IsaPred<ConstantInt>))
    return true;
  const APInt &A = Operands.front()->getUniqueInteger();
  const APInt &B = Operands.back()->getUniqueInteger();
  switch (I.getOpcode()) {
  case Instruction::Or:
    return A.intersects(B);
  case Instruction::ZExt:
  case Instruction::UIToFP:
    return A.isNegative();
  case Instruction::Trunc: {
    unsigned Bits = I.getType()->getIntegerBitWidth();
    return (I.hasNoSignedWrap() && !A.isSignedIntN(Bits)) ||
           (I.hasNoUnsignedWrap() && !A.isIntN(Bits));
  }
  case Instruction::LShr:
  case Instruction::AShr:
    return !A.isZero() && B.ugt(A.countr_zero());
  case Instruction::UDiv:
    return B.isZero() || !A.urem(B).isZero();
  case Instruction::SDiv:
    return B.isZero() || !A.srem(B).isZero();
  default:
    return (I.hasNoSignedWrap() && wraps(I.getOpcode(), A, B, true)) ||
           (I.hasNoUnsignedWrap() && wraps(I.getOpcode(), A, B, false));
  }
}

bool trial::keepsPromises(const Value &V, const Constant &C) {
  const auto *Number = dyn_cast<ConstantInt>(&C);
  if (!Number || !isa<Argument, CallBase, LoadInst>(V))
    return true;
  const APInt &Bits = Number->getValue();
  const auto *A = dyn_cast<Argument>(&V);
  const auto *I = dyn_cast<Instruction>(&V);
  const auto *Call = dyn_cast<CallBase>(&V);
  if (V.getType()->isPointerTy()) {
    const DataLayout &DL =
        A ? A->getParent()->getDataLayout() : I->getDataLayout();
    bool IsNeverNull = A      ? A->hasNonNullAttr()
                       : Call ? Call->isReturnNonNull()
                              : I->hasMetadata(LLVMContext::MD_nonnull);
    return !(IsNeverNull && Bits.isZero()) &&
           isAligned(V.getPointerAlignment(DL), Bits.getZExtValue());
  }
  std::optional<ConstantRange> Range = A      ? A->getRange()
                                       : Call ? Call->getRange()
                                              : std::nullopt;
  if (const MDNode *Node = I ? I->getMetadata(LLVMContext::MD_range) : nullptr)
    Range = getConstantRangeFromMetadata(*Node);
  return !Range || Range->contains(Bits);
}
