//===- Threads.cpp - -pthread and -mtiles ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each flavour has a folder "threads", with a libc.a and a libleon3.a that take
// locks. It comes first in the search, so a user's -lc finds them too.
//
//===----------------------------------------------------------------------===//

#include "Driver/Threads.h"
#include "Driver/PermOptions.h"
#include "clang/Driver/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

namespace perm::sparc {

/// The number of the way in <tiles.h>, if there is -mtiles.
static std::optional<unsigned> tileWay(const Driver &D, const ArgList &Args) {
  static constexpr StringRef Ways[] = {"mp", "mp-shm", "clone"};
  const Arg *A = Args.getLastArg(options::OPT_mtiles_EQ);
  if (!A)
    return std::nullopt;
  const StringRef *Way = llvm::find(Ways, A->getValue());
  if (Way == std::end(Ways))
    refuse(D, Twine("-mtiles takes mp, mp-shm or clone, and not '") +
                  A->getValue() + "'");
  return Way - Ways;
}

static bool compilesThreads(const ArgList &Args) {
  return Args.hasFlag(options::OPT_pthread, options::OPT_no_pthread, false) ||
         Args.hasArg(options::OPT_mtiles_EQ);
}

bool linksThreads(const ArgList &Args) {
  return compilesThreads(Args) ||
         llvm::is_contained(Args.getAllArgValues(options::OPT_l), "pthread");
}

void addThreadCompileOptions(const LeonToolChain &TC, const ArgList &Args,
                             ArgStringList &CC1Args) {
  if (compilesThreads(Args))
    CC1Args.push_back("-D_REENTRANT");
  if (std::optional<unsigned> Way = tileWay(TC.getDriver(), Args))
    CC1Args.append({Args.MakeArgString("-D__tiles_way__=" + Twine(*Way)),
                    "-add-plugin", "perm-tiles"});
}

void addThreadLibraries(const LeonToolChain &TC, const ArgList &Args,
                        ArgStringList &Line) {
  if (!linksThreads(Args))
    return;
  bool Tiles = tileWay(TC.getDriver(), Args).has_value();
  std::string Folder = TC.libraryFolder(Args) + "/threads";
  std::string Library = Folder + (Tiles ? "/libtiles.a" : "/libpthread.a");
  if (!TC.getVFS().exists(Library))
    refuse(TC.getDriver(), Library + " is not built; build it with "
                                     "scripts/setup, or with the build target "
                                     "perm-runtime-threads");
  // Whole, since they start themselves and replace functions of the others.
  Line.append(
      {Args.MakeArgString("-L" + Folder), "--whole-archive", "-lpthread"});
  if (Tiles)
    Line.append({"-ltiles", "--wrap=main"});
  Line.push_back("--no-whole-archive");
}

} // namespace perm::sparc
