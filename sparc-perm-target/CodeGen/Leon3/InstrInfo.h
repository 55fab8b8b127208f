//===- InstrInfo.h - Instructions of a tuned function -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_INSTRINFO_H
#define PERM_SPARC_CODEGEN_LEON3_INSTRINFO_H

#include "SparcInstrInfo.h"

namespace perm::sparc {

class Leon3InstrInfo final : public llvm::SparcInstrInfo {
public:
  using SparcInstrInfo::SparcInstrInfo;

  void copyPhysReg(llvm::MachineBasicBlock &MBB,
                   llvm::MachineBasicBlock::iterator At,
                   const llvm::DebugLoc &DL, llvm::MCRegister To,
                   llvm::MCRegister From, bool Kills) const override;
  bool expandPostRAPseudo(llvm::MachineInstr &MI) const override;

  bool
  areMemAccessesTriviallyDisjoint(const llvm::MachineInstr &A,
                                  const llvm::MachineInstr &B) const override;

  // These two are in Compares.cpp.
  bool analyzeCompare(const llvm::MachineInstr &MI, llvm::Register &Left,
                      llvm::Register &Right, int64_t &Mask,
                      int64_t &Value) const override;
  bool
  optimizeCompareInstr(llvm::MachineInstr &Compare, llvm::Register Left,
                       llvm::Register Right, int64_t Mask, int64_t Value,
                       const llvm::MachineRegisterInfo *MRI) const override;
};

} // namespace perm::sparc

#endif
