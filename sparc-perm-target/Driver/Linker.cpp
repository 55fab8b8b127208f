//===- Linker.cpp - The link of a bare LEON3 program ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/Linker.h"
#include "ABI/HardFloat.h"
#include "ABI/LongDouble.h"
#include "Driver/CxxLibraries.h"
#include "Driver/LinkChecks.h"
#include "Driver/PermOptions.h"
#include "Driver/Threads.h"
#include "Driver/Width.h"
#include "ToolChains/CommonArgs.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Driver/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;
using namespace perm::sparc;

namespace {

/// A link that then checks the program. Only the program tells which members of
/// the archives were taken. The driver removes it if the check fails.
class CheckedLink : public Command {
public:
  CheckedLink(const Command &Link, std::string Folder, bool SoftFloat,
              std::optional<unsigned> Width,
              std::optional<std::string> MissingCxx)
      : Command(Link), Folder(std::move(Folder)), SoftFloat(SoftFloat),
        Width(Width), MissingCxx(std::move(MissingCxx)) {}

  int Execute(ArrayRef<std::optional<StringRef>> Redirects, std::string *ErrMsg,
              bool *ExecutionFailed) const override {
    const Driver &D = getCreator().getToolChain().getDriver();
    if (failed(checkBuilt()))
      return 1;
    if (int Status = Command::Execute(Redirects, ErrMsg, ExecutionFailed)) {
      if (MissingCxx)
        warn(D, "in case the program needs them: " + *MissingCxx);
      return Status;
    }
    StringRef Program = getOutputFilenames().front();
    auto IsHard = [&](const InputInfo &Input) {
      return Input.isFilename() &&
             failed(checkSoftFloatMark(Input.getFilename()));
    };
    return failed(checkLongDouble(Program)) ||
           (Width && failed(checkProgramWidth(Program, *Width))) ||
           (SoftFloat && (llvm::any_of(getInputInfos(), IsHard) ||
                          failed(checkNoFpuCode(Program))));
  }

private:
  bool failed(llvm::Error E) const {
    if (!E)
      return false;
    refuse(getCreator().getToolChain().getDriver(), toString(std::move(E)));
    return true;
  }

  /// scripts/run builds only the libraries that its program needs.
  llvm::Error checkBuilt() const {
    std::string Library = Folder + "/libleon3.a";
    if (llvm::sys::fs::exists(Library))
      return llvm::Error::success();
    llvm::SmallString<128> Build(Folder + "/../../..");
    llvm::sys::path::remove_dots(Build, /*remove_dot_dot=*/true);
    return llvm::createStringError(
        Library + " is not built; build it with scripts/setup, or with " +
        "'cmake --build " + (Build.empty() ? "." : Build.str()) + "'");
  }

  std::string Folder;
  bool SoftFloat;
  std::optional<unsigned> Width;
  std::optional<std::string> MissingCxx;
};

} // namespace

/// Whether the user names a linker script, to clang or through -Wl.
static bool hasLinkerScript(const ArgList &Args) {
  auto NamesScript = [](StringRef Value) {
    if (Value.starts_with("--script"))
      return true;
    // -Ttext=ADDRESS and its like place one section.
    return Value.consume_front("-T") &&
           !llvm::is_contained({"bss", "data", "text", "text-segment"},
                               Value.split('=').first);
  };
  for (const Arg *A :
       Args.filtered(options::OPT_Wl_COMMA, options::OPT_Xlinker))
    if (llvm::any_of(A->getValues(), NamesScript))
      return true;
  return Args.hasArg(options::OPT_T);
}

/// The linker script sees only the symbols that are defined before it is named.
static void addMemorySizes(const ArgList &Args, ArgStringList &Line) {
  for (const Arg *A :
       Args.filtered(options::OPT_Wl_COMMA, options::OPT_Xlinker))
    for (StringRef Value : A->getValues()) {
      Value = Value.ltrim('-');
      Value.consume_front("defsym=");
      if (Value.starts_with("__ram_size=") ||
          Value.starts_with("__stack_size="))
        Line.push_back(Args.MakeArgString("--defsym=" + Value));
    }
}

static void checkOptions(const Driver &D, const ArgList &Args) {
  if (const Arg *A = Args.getLastArg(options::OPT_shared, options::OPT_pie,
                                     options::OPT_static_pie))
    refuse(D, A->getSpelling() + " is not supported: a bare LEON3 has no "
                                 "dynamic loader");
  // One set of flags serves compiling and linking.
  for (options::ID Option :
       {options::OPT_g_Group, options::OPT_w, options::OPT_mcpu_EQ,
        options::OPT_m_sparc_Features_Group, options::OPT_mlong_double_64,
        options::OPT_static, options::OPT_pthread, options::OPT_stdlib_EQ,
        options::OPT_static_libstdcxx})
    Args.ClaimAllArgs(Option);
}

void Linker::ConstructJob(Compilation &C, const JobAction &JA,
                          const InputInfo &Output, const InputInfoList &Inputs,
                          const ArgList &Args,
                          const char *LinkingOutput) const {
  bool Partial = Args.hasArg(options::OPT_r);
  bool Bare = Args.hasArg(options::OPT_nostdlib) || Partial;
  bool StartFile = !Args.hasArg(options::OPT_nostartfiles) && !Bare;
  bool Libraries = !Args.hasArg(options::OPT_nodefaultlibs) && !Bare;
  bool UsesRuntime = StartFile || Libraries;
  checkOptions(TC.getDriver(), Args);
  if (UsesRuntime)
    checkRuntimeFits(TC, Args);

  ArgStringList Line = {"-m", "elf32_sparc", "-Bstatic"};
  if (!Partial) {
    // The core has no page permissions to warn about.
    Line.append(
        {"--gc-sections", "-z", "noexecstack", "--no-warn-rwx-segments"});
    addMemorySizes(Args, Line);
    if (!hasLinkerScript(Args))
      Line.append(
          {"-T", Args.MakeArgString(TC.computeSysRoot() + "/leon3.ld")});
  }
  if (StartFile) {
    // The user's libraries, which may hold main, come before its caller's.
    Line.append({"-u", "main"});
    Line.push_back(Args.MakeArgString(TC.libraryFolder(Args) + "/crt0.o"));
  }
  Args.addAllArgs(Line, {options::OPT_L, options::OPT_T_Group, options::OPT_s,
                         options::OPT_t, options::OPT_u});
  if (Libraries)
    addThreadLibraries(TC, Args, Line);
  TC.AddFilePathLibArgs(Args, Line);
  tools::AddLinkerInputs(TC, Inputs, Args, Line, JA);
  std::optional<std::string> MissingCxx;
  if (Libraries) {
    Line.push_back("--start-group");
    if (!Args.hasArg(options::OPT_nolibc))
      Line.append({"-lc", "-lm"});
    Line.append({"-lleon3", "-lclang_rt.builtins"});
    MissingCxx = addCxxLibraries(TC, Args, Line);
    if (MissingCxx && TC.getDriver().CCCIsCXX())
      refuse(TC.getDriver(), *MissingCxx);
    Line.push_back("--end-group");
  }
  Line.append({"-o", Output.getFilename()});

  Command Link(JA, *this, ResponseFileSupport::AtFileCurCP(),
               Args.MakeArgString(TC.GetLinkerPath()), Line, Inputs, Output);
  C.addCommand(
      UsesRuntime ? std::make_unique<CheckedLink>(Link, TC.libraryFolder(Args),
                                                  TC.usesSoftFloat(Args),
                                                  narrowWidth(Args), MissingCxx)
                  : std::make_unique<Command>(Link));
}
