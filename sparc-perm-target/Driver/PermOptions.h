//===- PermOptions.h - Our options in clang's driver ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TARGET_DRIVER_PERMOPTIONS_H
#define PERM_TARGET_DRIVER_PERMOPTIONS_H

#include "clang/Driver/ToolChain.h"

namespace perm::sparc {

/// Rewrites each `-mllvm -perm-lowering=X` as `-mperm-lowering=X`. Nothing else
/// in the driver looks inside an -mllvm option.
void translateBackEndOptions(const clang::driver::Driver &D,
                             llvm::opt::InputArgList &Args);

/// Refuses what would drop one of our options or cannot work with it, whichever
/// of compiling, assembling and linking the command does.
void checkPermOptions(const clang::driver::ToolChain &TC,
                      const llvm::opt::ArgList &Args);

/// Adds the back end's features for -mperm and -mleon3-tune.
void addPermFeatures(const llvm::opt::ArgList &Args,
                     std::vector<llvm::StringRef> &Features);

/// Turns -mperm-lowering and -mperm-stats into the back end's options.
void addPermCompileOptions(const llvm::opt::ArgList &Args,
                           llvm::opt::ArgStringList &CC1Args);

/// The flavour of the libraries that is compiled as \p Args ask.
llvm::StringRef wantedFlavour(const llvm::opt::ArgList &Args);

/// Reports \p Message as an error of the driver.
void refuse(const clang::driver::Driver &D, const llvm::Twine &Message);

/// Reports \p Message as a warning, which -w hides and -Werror leaves one.
void warn(const clang::driver::Driver &D, const llvm::Twine &Message);

} // namespace perm::sparc

#endif
