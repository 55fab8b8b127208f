//===- Subtarget.h - The back end of a tuned function -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function with the leon3-tune feature gets this subtarget in place of
// LLVM's. It answers LLVM's questions about the core, and brings its own
// lowering and instruction information.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_SUBTARGET_H
#define PERM_SPARC_CODEGEN_LEON3_SUBTARGET_H

#include "CodeGen/Leon3/Frame.h"
#include "CodeGen/Leon3/InstrInfo.h"
#include "CodeGen/Leon3/Lowering.h"
#include "SparcSubtarget.h"

namespace perm::sparc {

class Leon3Subtarget final : public llvm::SparcSubtarget {
public:
  Leon3Subtarget(llvm::StringRef CPU, llvm::StringRef TuneCPU,
                 llvm::StringRef Features, const llvm::TargetMachine &TM)
      : SparcSubtarget(CPU, TuneCPU, Features, TM, /*is64bit=*/false),
        Instrs(*this), Lowering(TM, *this), Frames(*this) {}

  const Leon3InstrInfo *getInstrInfo() const override { return &Instrs; }
  const Leon3Lowering *getTargetLowering() const override { return &Lowering; }
  const Leon3FrameLowering *getFrameLowering() const override {
    return &Frames;
  }

  bool useAA() const override { return true; }
  void
  adjustSchedDependency(llvm::SUnit *Def, int DefOperand, llvm::SUnit *Use,
                        int UseOperand, llvm::SDep &Dep,
                        const llvm::TargetSchedModel *Model) const override;

private:
  Leon3InstrInfo Instrs;
  Leon3Lowering Lowering;
  Leon3FrameLowering Frames;
};

} // namespace perm::sparc

#endif
