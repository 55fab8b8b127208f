//===- LeonToolChain.cpp - clang's tool chain for a bare LEON3 ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/LeonToolChain.h"
#include "Driver/Linker.h"
#include "Driver/PermOptions.h"
#include "Driver/Threads.h"
#include "ToolChains/Arch/Sparc.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;
using namespace perm::sparc;

LeonToolChain::LeonToolChain(const Driver &D, const llvm::Triple &Triple,
                             const ArgList &Args)
    : Generic_ELF(D, Triple, Args) {
  getFilePaths().push_back(libraryFolder(Args));
}

static std::string sysroot(const Driver &D) {
  if (!D.SysRoot.empty())
    return D.SysRoot;
  return (llvm::sys::path::parent_path(D.Dir) + "/lib/sparc-perm").str();
}

std::string LeonToolChain::computeSysRoot() const {
  return sysroot(getDriver());
}

bool LeonToolChain::usesSoftFloat(const ArgList &Args) const {
  return tools::sparc::getSparcFloatABI(getDriver(), Args) ==
         tools::sparc::FloatABI::Soft;
}

StringRef LeonToolChain::linkedFlavour(const ArgList &Args) const {
  StringRef Wanted = wantedFlavour(Args);
  // The plain libraries can only understate what permi gains, whereas tuned
  // ones would credit it with the tuning.
  if (Wanted.ends_with("-untuned") &&
      !getVFS().exists(sysroot(getDriver()) + "/" + Wanted + "/libc.a"))
    return "plain";
  if (Wanted.starts_with("perm-width") &&
      !getVFS().exists(sysroot(getDriver()) + "/" + Wanted + "/libc.a"))
    return "control";
  return Wanted;
}

std::string LeonToolChain::libraryFolder(const ArgList &Args) const {
  return (sysroot(getDriver()) + "/" + linkedFlavour(Args) +
          (usesSoftFloat(Args) ? "-soft" : ""))
      .str();
}

std::string LeonToolChain::getCompilerRT(const ArgList &Args,
                                         StringRef Component,
                                         FileType Type) const {
  return (libraryFolder(Args) + "/libclang_rt." + Component + ".a").str();
}

void LeonToolChain::AddClangSystemIncludeArgs(const ArgList &Args,
                                              ArgStringList &CC1Args) const {
  if (Args.hasArg(options::OPT_nostdinc))
    return;
  if (!Args.hasArg(options::OPT_nobuiltininc))
    addSystemInclude(Args, CC1Args, getDriver().ResourceDir + "/include");
  if (!Args.hasArg(options::OPT_nostdlibinc))
    addExternCSystemInclude(Args, CC1Args, computeSysRoot() + "/include");
}

void LeonToolChain::AddClangCXXStdlibIncludeArgs(const ArgList &Args,
                                                 ArgStringList &CC1Args) const {
  if (const Arg *A = Args.getLastArg(options::OPT_stdlib_EQ))
    if (!llvm::is_contained({"libc++", "platform"}, StringRef(A->getValue())))
      refuse(getDriver(), A->getAsString(Args) +
                              " is not supported: the C++ library is libc++");
  if (Args.hasArg(options::OPT_nostdinc, options::OPT_nostdlibinc,
                  options::OPT_nostdincxx))
    return;
  addSystemInclude(Args, CC1Args, computeSysRoot() + "/include/c++/v1");
  // As on Linux. libc++'s headers call strtod_l and its like.
  CC1Args.push_back("-D_GNU_SOURCE");
}

void LeonToolChain::addClangTargetOptions(const ArgList &Args,
                                          ArgStringList &CC1Args,
                                          Action::OffloadKind Offload) const {
  Generic_ELF::addClangTargetOptions(Args, CC1Args, Offload);
  // Or else the front end would search the host's /usr/include.
  CC1Args.push_back("-nostdsysteminc");
  addThreadCompileOptions(*this, Args, CC1Args);
}

Tool *LeonToolChain::buildLinker() const { return new Linker(*this); }
