//===- LinkChecks.cpp - What the runtime cannot serve ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/LinkChecks.h"
#include "Driver/PermOptions.h"
#include "ToolChains/Arch/Sparc.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Options.h"
#include "clang/Driver/SanitizerArgs.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;

namespace perm::sparc {

static void refuseInstrumentation(const ToolChain &TC, const ArgList &Args) {
  auto Refuse = [&](const Arg *A, const char *Reason) {
    if (A)
      refuse(TC.getDriver(),
             "cannot link with " + A->getAsString(Args) + ": " + Reason);
  };
  if (ToolChain::needsGCovInstrumentation(Args))
    Refuse(Args.getLastArg(options::OPT_coverage, options::OPT_fprofile_arcs),
           "the runtime writes no gcov files; use -fprofile-instr-generate "
           "-fcoverage-mapping");
  Refuse(Args.getLastArg(options::OPT_pg, options::OPT_p),
         "the runtime writes no gprof file; use perm-sim --profile");
  Refuse(Args.getLastArg(options::OPT_forder_file_instrumentation),
         "the runtime writes no order file");

  SanitizerArgs Sanitizers = TC.getSanitizerArgs(Args);
  if (!Sanitizers.linkRuntimes())
    return;
  if (Sanitizers.needsMemProfRt())
    Refuse(Args.getLastArg(options::OPT_fmemory_profile,
                           options::OPT_fmemory_profile_EQ),
           "the runtime has no heap profiler");
  if (Sanitizers.needsUbsanRt() || Sanitizers.needsStatsRt())
    Refuse(Args.getLastArg(options::OPT_fsanitize_EQ,
                           options::OPT_fsanitize_stats),
           "the runtime has no sanitizer library; add -fsanitize-trap=all to "
           "stop at the first fault, or -fno-sanitize-link-runtime if the "
           "program has handlers of its own");
}

/// How the runtime, which is compiled for a LEON3 without errata, fails to fit
/// \p CPU. Empty if it fits.
static StringRef misfit(StringRef CPU) {
  return llvm::StringSwitch<StringRef>(CPU)
      .Cases("leon3", "leon4", "v8", "", "")
      .Case("ut699", "its libraries lack the workarounds for the UT699's load, "
                     "multiply, divide and square-root errata, and all code "
                     "lacks the one for GRLIB-TN-0009")
      .Case("gr712rc", "neither its libraries nor the compiled code work "
                       "around the errata GRLIB-TN-0009, GRLIB-TN-0011, "
                       "GRLIB-TN-0012 and GRLIB-TN-0013")
      .Cases("at697e", "at697f",
             "its libraries lack the workarounds for the AT697's errata, and "
             "it needs a LEON3's %asr17 and devices")
      .Case("gr740", "it needs a LEON3's addresses of RAM, UART and timer")
      .Default("it needs a LEON3's traps, %asr17 and devices, and a LEON3 may "
               "lack instructions of that processor");
}

void checkRuntimeFits(const LeonToolChain &TC, const ArgList &Args) {
  const Driver &D = TC.getDriver();
  refuseInstrumentation(TC, Args);

  std::string CPU = tools::sparc::getSparcTargetCPU(D, Args, TC.getTriple());
  if (StringRef Reason = misfit(CPU); !Reason.empty())
    warn(D, "the runtime is built for -mcpu=leon3, not for " + CPU + ": " +
                Reason);

  StringRef Wanted = wantedFlavour(Args);
  if (TC.linkedFlavour(Args) == Wanted)
    return;
  if (StringRef Width = Wanted; Width.consume_front("perm-width"))
    warn(D, "the " + Wanted +
                " libraries are not built, so this links the control ones, "
                "which have no permis; build them with 'cmake -B build "
                "-DPERM_RUNTIME_WIDTHS=" +
                Width + " && cmake --build build'");
  else
    warn(D, "the " + Wanted +
                " libraries are not built, so this links the plain ones, which "
                "have neither permis nor tuning; build them with 'cmake -B "
                "build -DPERM_RUNTIME_UNTUNED=ON && cmake --build build'");
}

} // namespace perm::sparc
