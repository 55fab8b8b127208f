//===- LeonToolChain.h - clang's tool chain for a bare LEON3 ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The sysroot is lib/sparc-perm beside clang's own folder, or --sysroot:
//
//   include/  leon3.ld  FLAVOUR/{crt0.o,lib*.a}
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_DRIVER_LEONTOOLCHAIN_H
#define PERM_TARGET_DRIVER_LEONTOOLCHAIN_H

#include "ToolChains/Gnu.h"

namespace perm::sparc {

/// Stock clang uses Generic_ELF for this target. Deriving from it, and changing
/// only the search paths and the link, keeps the compiled code the same.
class LLVM_LIBRARY_VISIBILITY LeonToolChain
    : public clang::driver::toolchains::Generic_ELF {
public:
  LeonToolChain(const clang::driver::Driver &D, const llvm::Triple &Triple,
                const llvm::opt::ArgList &Args);

  static bool handlesTarget(const llvm::Triple &Triple) {
    return Triple.getArch() == llvm::Triple::sparc && Triple.isOSUnknown();
  }

  std::string computeSysRoot() const override;
  const char *getDefaultLinker() const override {
    return "sparc64-linux-gnu-ld";
  }
  RuntimeLibType GetDefaultRuntimeLibType() const override {
    return RLT_CompilerRT;
  }
  std::string getCompilerRT(const llvm::opt::ArgList &Args,
                            llvm::StringRef Component,
                            FileType Type) const override;

  void
  AddClangSystemIncludeArgs(const llvm::opt::ArgList &Args,
                            llvm::opt::ArgStringList &CC1Args) const override;
  CXXStdlibType GetCXXStdlibType(const llvm::opt::ArgList &) const override {
    return CST_Libcxx;
  }
  void AddClangCXXStdlibIncludeArgs(
      const llvm::opt::ArgList &Args,
      llvm::opt::ArgStringList &CC1Args) const override;
  void addClangTargetOptions(
      const llvm::opt::ArgList &Args, llvm::opt::ArgStringList &CC1Args,
      clang::driver::Action::OffloadKind Offload) const override;

  /// The flavour that \p Args call for, or one without permis in place of an
  /// optional one that is not built.
  llvm::StringRef linkedFlavour(const llvm::opt::ArgList &Args) const;
  bool usesSoftFloat(const llvm::opt::ArgList &Args) const;
  /// The folder of that flavour, for the float ABI of \p Args.
  std::string libraryFolder(const llvm::opt::ArgList &Args) const;

protected:
  clang::driver::Tool *buildLinker() const override;
};

} // namespace perm::sparc

#endif
