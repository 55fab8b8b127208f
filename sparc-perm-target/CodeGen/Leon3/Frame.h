//===- Frame.h - Addresses in a large frame ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_FRAME_H
#define PERM_SPARC_CODEGEN_LEON3_FRAME_H

#include "SparcFrameLowering.h"
#include "SparcMachineFunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

namespace perm::sparc {

/// An offset from %fp that does not fit 13 bits takes three more instructions.
/// Spill slots lie at the far end of a frame, within reach of %sp.
class Leon3FrameLowering final : public llvm::SparcFrameLowering {
public:
  using SparcFrameLowering::SparcFrameLowering;

  llvm::StackOffset
  getFrameIndexReference(const llvm::MachineFunction &MF, int Index,
                         llvm::Register &Base) const override {
    int64_t Offset =
        SparcFrameLowering::getFrameIndexReference(MF, Index, Base).getFixed();
    // Only with an alloca or a realignment does the distance between the two
    // registers vary.
    if (Base == llvm::SP::I6 && !llvm::isInt<13>(Offset) &&
        hasReservedCallFrame(MF) &&
        !MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF)) {
      Base = llvm::SP::O6;
      Offset += static_cast<int64_t>(MF.getFrameInfo().getStackSize());
    }
    return llvm::StackOffset::getFixed(Offset);
  }
};

} // namespace perm::sparc

#endif
