//===- CostModel.cpp - A LEON3's costs for LLVM's optimiser ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Hooks.h"
#include "CodeGen/Leon3/Subtarget.h"
#include "llvm/CodeGen/BasicTTIImpl.h"

using namespace llvm;
using namespace perm::sparc;

namespace {

class Leon3CostModel final : public BasicTTIImplBase<Leon3CostModel> {
public:
  Leon3CostModel(const TargetMachine &TM, const Function &F)
      : BasicTTIImplBase(&TM, F.getDataLayout()),
        Subtarget(static_cast<const Leon3Subtarget *>(TM.getSubtargetImpl(F))) {
  }

  const Leon3Subtarget *getST() const { return Subtarget; }
  const Leon3Lowering *getTLI() const { return Subtarget->getTargetLowering(); }

  /// Class 1 is that of vectors. Without such registers, nothing is vectorised.
  /// Of the 32 others, 23 can be allocated, and calls take some.
  static unsigned getNumberOfRegisters(unsigned Class) {
    return Class == 1 ? 0 : 20;
  }

  /// In a loop, each instruction is a cycle, and registers are plenty.
  static bool isLSRCostLess(const TargetTransformInfo::LSRCost &A,
                            const TargetTransformInfo::LSRCost &B) {
    auto Key = [](const TargetTransformInfo::LSRCost &C) {
      return std::tuple(C.Insns, C.NumRegs, C.AddRecCost, C.NumIVMuls,
                        C.NumBaseAdds, C.ScaleCost, C.ImmCost, C.SetupCost);
    };
    return Key(A) < Key(B);
  }
  static bool shouldDropLSRSolutionIfLessProfitable() { return true; }

  /// LLVM runs up to four cheap instructions needlessly to make a select. But
  /// a select is a branch again here, so only one instruction may pass.
  InstructionCost getInstructionCost(const User *U,
                                     ArrayRef<const Value *> Operands,
                                     TargetTransformInfo::TargetCostKind Kind) {
    InstructionCost Cost =
        BasicTTIImplBase::getInstructionCost(U, Operands, Kind);
    return Kind == TargetTransformInfo::TCK_SizeAndLatency && Cost != 0
               ? std::max<InstructionCost>(Cost, 3)
               : Cost;
  }

  /// A loop that may end early seldom reaches its later copies, and they take
  /// room in a small instruction cache.
  static void
  getUnrollingPreferences(Loop *L, ScalarEvolution &,
                          TargetTransformInfo::UnrollingPreferences &Unrolling,
                          OptimizationRemarkEmitter *) {
    if (!L->getExitingBlock())
      Unrolling.Threshold = 50;
  }

private:
  const Leon3Subtarget *Subtarget;
};

} // namespace

TargetTransformInfo perm::sparc::makeLeon3CostModel(const TargetMachine &TM,
                                                    const Function &F) {
  return TargetTransformInfo(Leon3CostModel(TM, F));
}
