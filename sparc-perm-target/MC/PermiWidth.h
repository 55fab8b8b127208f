//===- PermiWidth.h - The width that a subtarget has ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TARGET_MC_PERMIWIDTH_H
#define PERM_TARGET_MC_PERMIWIDTH_H

#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "Shuffle/InstructionSet.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace perm::sparc {

/// What one permi can do, if \p STI has any. The narrowest feature counts.
inline InstructionSet instructionSet(const llvm::MCSubtargetInfo &STI) {
  unsigned Width = InstructionSet::MinWidth;
  for (unsigned Feature :
       {llvm::Sparc::FeaturePermWidth2, llvm::Sparc::FeaturePermWidth3,
        llvm::Sparc::FeaturePermWidth4}) {
    if (STI.hasFeature(Feature))
      return llvm::cantFail(InstructionSet::ofWidth(Width));
    ++Width;
  }
  return {};
}

} // namespace perm::sparc

#endif
