//===- PermOptions.cpp - Our options in clang's driver --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/PermOptions.h"
#include "Driver/Width.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

namespace perm::sparc {

static bool wantsPerm(const ArgList &Args) {
  return Args.hasFlag(options::OPT_mperm, options::OPT_mno_perm, false);
}

static bool wantsTuning(const ArgList &Args) {
  return Args.hasFlag(options::OPT_mleon3_tune, options::OPT_mno_leon3_tune,
                      wantsPerm(Args));
}

/// If \p A is `-mllvm -TEXT` or `-mllvm --TEXT`, returns TEXT.
static std::optional<StringRef> backEndOption(const Arg &A) {
  StringRef Text = A.getValue();
  if (!A.getOption().matches(options::OPT_mllvm) || !Text.starts_with("-"))
    return std::nullopt;
  return Text.ltrim('-');
}

void translateBackEndOptions(const Driver &D, InputArgList &Args) {
  // Both spellings are put back in their order, so that the last one wins.
  SmallVector<Arg *> Given(
      Args.filtered(options::OPT_mllvm, options::OPT_mperm_lowering_EQ));
  Args.eraseArg(options::OPT_mllvm);
  Args.eraseArg(options::OPT_mperm_lowering_EQ);
  auto AddLowering = [&](StringRef Value) {
    StringRef Name = "-mperm-lowering=";
    unsigned Index = Args.MakeIndex((Name + Value).str());
    Args.append(new Arg(D.getOpts().getOption(options::OPT_mperm_lowering_EQ),
                        Name, Index, Args.getArgString(Index) + Name.size()));
  };

  bool Ours = false;
  for (size_t I = 0; I != Given.size(); ++I) {
    std::unique_ptr<Arg> A(Given[I]);
    std::optional<StringRef> Text = backEndOption(*A);
    if (Text == "perm-lowering" && I + 1 != Given.size()) {
      std::unique_ptr<Arg> Value(Given[++I]);
      AddLowering(Value->getValue());
    } else if (Text && Text->consume_front("perm-lowering=")) {
      AddLowering(*Text);
    } else {
      // Builds pass one set of flags to every step, and a link has no use for
      // the back end's other -perm options or their values.
      Ours = Text ? Text->starts_with("perm-") : Ours;
      if (Ours)
        A->claim();
      Args.append(A.release());
    }
  }
}

/// GCC's options for the errata of LEON chips. LLVM 19 lacks these workarounds,
/// and a program that only seemed to have them would fail rarely and far away.
static void refuseErrataOptions(const Driver &D, const ArgList &Args) {
  static constexpr std::pair<options::ID, const char *> Missing[] = {
      {options::OPT_mfix_at697f, "the AT697F's floating-point load erratum"},
      {options::OPT_mfix_gr712rc,
       "the errata GRLIB-TN-0009, GRLIB-TN-0011, GRLIB-TN-0012 and "
       "GRLIB-TN-0013"},
      {options::OPT_mfix_ut699,
       "the erratum GRLIB-TN-0009 (-mcpu=ut699 gives LLVM's workarounds for "
       "the UT699's load, multiply, divide and square-root errata)"},
      {options::OPT_mfix_ut700,
       "the errata GRLIB-TN-0009, GRLIB-TN-0010 and GRLIB-TN-0013"}};
  for (auto [Option, Errata] : Missing)
    if (const Arg *A = Args.getLastArg(Option))
      refuse(D, A->getSpelling() +
                    " is not supported: neither this compiler nor its runtime "
                    "works around " +
                    Errata);
}

void checkPermOptions(const ToolChain &TC, const ArgList &Args) {
  const Driver &D = TC.getDriver();
  bool Perm = wantsPerm(Args);
  bool Tuning = wantsTuning(Args);
  const Arg *Stats =
      Args.getLastArg(options::OPT_mperm_stats, options::OPT_mperm_stats_EQ);
  refuseErrataOptions(D, Args);
  checkWidthOption(D, Args);
  for (const Arg *A : Args.filtered(options::OPT_mperm_lowering_EQ)) {
    A->claim();
    if (!llvm::is_contained({"optimal", "heuristic", "moves"},
                            StringRef(A->getValue())))
      refuse(D, Twine("-mperm-lowering takes optimal, heuristic or moves, and "
                      "not '") +
                    A->getValue() + "'");
  }

  if (TC.getArch() != llvm::Triple::sparc) {
    auto Unsupported = [&](StringRef Option) {
      D.Diag(diag::err_drv_unsupported_opt_for_target)
          << Option << TC.getTripleString();
    };
    if (Perm)
      Unsupported("-mperm");
    else if (Tuning)
      Unsupported("-mleon3-tune");
    else if (Stats)
      Unsupported(Stats->getAsString(Args));
    return;
  }
  if (Stats && Stats->containsValue(""))
    D.Diag(diag::err_drv_missing_argument) << Stats->getSpelling() << 1;

  bool BareMetal = TC.getTriple().isOSUnknown();
  if ((Perm || Tuning || BareMetal) && D.isUsingLTO())
    refuse(D, "-flto is not supported: the linker cannot run this compiler's "
              "code generator");
  if ((Perm || BareMetal) && !TC.useIntegratedAs())
    refuse(D, "-fno-integrated-as is not supported: only the integrated "
              "assembler knows permi5 and permi23");
}

void addPermFeatures(const ArgList &Args, std::vector<StringRef> &Features) {
  bool Perm = wantsPerm(Args);
  if (Perm)
    Features.push_back("+perm");
  if (std::optional<unsigned> Width = narrowWidth(Args))
    Features.push_back(Args.MakeArgString("+perm-width-" + Twine(*Width)));
  // Unless it is told otherwise, the back end tunes just where it has permi.
  if (wantsTuning(Args) != Perm)
    Features.push_back(Perm ? "-leon3-tune" : "+leon3-tune");
}

void addPermCompileOptions(const ArgList &Args, ArgStringList &CC1Args) {
  auto Add = [&](const Twine &Option) {
    CC1Args.append({"-mllvm", Args.MakeArgString(Option)});
  };
  if (const Arg *A = Args.getLastArg(options::OPT_mperm_lowering_EQ))
    Add(Twine("-perm-lowering=") + A->getValue());
  if (const Arg *A = Args.getLastArg(options::OPT_mperm_stats,
                                     options::OPT_mperm_stats_EQ))
    Add(Twine("-perm-stats=") + (A->getNumValues() > 0 ? A->getValue() : "-"));
}

StringRef wantedFlavour(const ArgList &Args) {
  bool Perm = wantsPerm(Args);
  bool Permis =
      Perm && Args.getLastArgValue(options::OPT_mperm_lowering_EQ) != "moves";
  if (std::optional<unsigned> Width = narrowWidth(Args); Width && Permis)
    return wantsTuning(Args) ? Args.MakeArgString("perm-width" + Twine(*Width))
                             : "control-untuned";
  if (wantsTuning(Args))
    return Permis ? "perm" : "control";
  if (Perm)
    return Permis ? "perm-untuned" : "control-untuned";
  return "plain";
}

void refuse(const Driver &D, const Twine &Message) {
  D.Diag(D.getDiags().getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

void warn(const Driver &D, const Twine &Message) {
  if (!D.getDiags().getIgnoreAllWarnings())
    D.Diag(D.getDiags().getCustomDiagID(DiagnosticsEngine::Warning, "%0"))
        << Message.str();
}

} // namespace perm::sparc
