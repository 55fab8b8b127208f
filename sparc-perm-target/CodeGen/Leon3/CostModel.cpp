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

private:
  const Leon3Subtarget *Subtarget;
};

} // namespace

TargetTransformInfo perm::sparc::makeLeon3CostModel(const TargetMachine &TM,
                                                    const Function &F) {
  return TargetTransformInfo(Leon3CostModel(TM, F));
}
