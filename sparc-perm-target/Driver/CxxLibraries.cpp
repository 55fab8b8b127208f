//===- CxxLibraries.cpp - The C++ libraries in a link ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/CxxLibraries.h"
#include "clang/Driver/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

std::optional<std::string> perm::sparc::addCxxLibraries(const LeonToolChain &TC,
                                                        const ArgList &Args,
                                                        ArgStringList &Line) {
  SmallVector<StringRef> Names = {"c++abi", "unwind", "onethread"};
  if (!Args.hasArg(options::OPT_nostdlibxx))
    Names.insert(Names.begin(), "c++");

  for (StringRef Name : Names)
    if (!TC.getVFS().exists(TC.libraryFolder(Args) + "/lib" + Name + ".a")) {
      SmallString<128> Build(TC.computeSysRoot() + "/../..");
      llvm::sys::path::remove_dots(Build, /*remove_dot_dot=*/true);
      return ("the C++ libraries are not built; build them with 'cmake "
              "--build " +
              (Build.empty() ? "." : Build.str()) +
              " --target perm-runtime-cxx'")
          .str();
    }

  for (StringRef Name : Names)
    Line.push_back(Args.MakeArgString("-l" + Name));
  // The index by which the unwinder finds a function's table.
  Line.push_back("--eh-frame-hdr");
  return std::nullopt;
}
