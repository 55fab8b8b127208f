//===- Linker.h - The link of a bare LEON3 program --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TARGET_DRIVER_LINKER_H
#define PERM_TARGET_DRIVER_LINKER_H

#include "Driver/LeonToolChain.h"

namespace perm::sparc {

/// Runs the GNU linker with the runtime's script, start-up code and libraries.
class LLVM_LIBRARY_VISIBILITY Linker : public clang::driver::Tool {
public:
  explicit Linker(const LeonToolChain &TC)
      : Tool("leon::Linker", "linker", TC), TC(TC) {}

  bool isLinkJob() const override { return true; }
  bool hasIntegratedCPP() const override { return false; }
  void ConstructJob(clang::driver::Compilation &C,
                    const clang::driver::JobAction &JA,
                    const clang::driver::InputInfo &Output,
                    const clang::driver::InputInfoList &Inputs,
                    const llvm::opt::ArgList &Args,
                    const char *LinkingOutput) const override;

private:
  const LeonToolChain &TC;
};

} // namespace perm::sparc

#endif
