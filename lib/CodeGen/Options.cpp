//===- Options.cpp - The back end's command line --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Options.h"
#include "Coalesce/Registry.h"
#include "CodeGen/PermTarget.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

namespace {

/// Lists the registered coalescers in -help.
struct CoalescerParser : cl::parser<std::string> {
  using parser::parser;

  void printOptionInfo(const cl::Option &O, size_t Width) const {
    parser::printOptionInfo(O, Width);
    auto Print = [&](StringRef Name, StringRef Description) {
      std::string Value = ("    =" + Name).str();
      outs() << Value;
      cl::Option::printEnumValHelpStr(Description, Width, Value.size() + 3);
    };
    Print(coalesce::NoCoalescer, "LLVM's allocator alone");
    for (const coalesce::Coalescer &C : coalesce::coalescers())
      Print(C.Name, C.Description);
  }
};

} // namespace

static cl::opt<std::string, false, CoalescerParser> CoalescerOption(
    "perm-regalloc", cl::init("refine"), cl::value_desc("coalescer"),
    cl::desc("Who assigns the integer registers (default: refine when tuning "
             "for the LEON3, otherwise llvm)"));

static cl::opt<Lowering> LoweringOption(
    "perm-lowering", cl::desc("How parallel copies become instructions"),
    cl::init(Lowering::Optimal),
    cl::values(clEnumValN(Lowering::Optimal, "optimal", "The shortest code"),
               clEnumValN(Lowering::Heuristic, "heuristic",
                          "Permis, with the heuristic copy set"),
               clEnumValN(Lowering::Moves, "moves",
                          "The control: stock instructions only")));

static cl::opt<bool>
    VerifyOption("perm-verify",
                 cl::desc("Check the result of each of our passes"));

static cl::opt<std::string> StatsOption(
    "perm-stats", cl::value_desc("file"),
    cl::desc("Append shuffle statistics to a file as JSON Lines, or with '-' "
             "print a table on stderr"));

static cl::list<std::string> DebugOption(
    "perm-debug", cl::CommaSeparated, cl::value_desc("pass,..."),
    cl::desc("Print what these passes decide: perm-assign, perm-shuffle, "
             "perm-slots, perm-follow-values or all"));

constexpr StringLiteral AllPasses = "all";

Lowering codegen::lowering(const MachineFunction &MF,
                           const PermTarget &Target) {
  return Target.hasPermi(MF) ? LoweringOption.getValue() : Lowering::Moves;
}

Method codegen::method(const MachineFunction &MF, const PermTarget &Target) {
  return {lowering(MF, Target), Target.instructionSet(MF)};
}

const coalesce::Coalescer *codegen::coalescer(const MachineFunction &MF,
                                              const PermTarget &Target) {
  if (!Target.isTuned(MF) && CoalescerOption.getNumOccurrences() == 0)
    return nullptr;
  return coalesce::findCoalescer(CoalescerOption);
}

bool codegen::wantsPermis() { return LoweringOption != Lowering::Moves; }

bool codegen::shouldVerify() { return VerifyOption; }

StringRef codegen::statsFile() { return StatsOption; }

bool codegen::shouldDebug(StringRef Name) {
  return any_of(DebugOption, [&](StringRef Given) {
    return Given == Name || Given == AllPasses;
  });
}

void codegen::checkOptions() {
  StringRef Name = CoalescerOption;
  if (Name != coalesce::NoCoalescer && !coalesce::findCoalescer(Name)) {
    std::string Known = coalesce::NoCoalescer.str();
    for (const coalesce::Coalescer &C : coalesce::coalescers())
      Known += (", " + C.Name).str();
    report_fatal_error("-perm-regalloc: no coalescer is named '" + Name +
                           "'; choose one of " + Known,
                       /*gen_crash_diag=*/false);
  }
  for (StringRef Pass : DebugOption)
    if (Pass != AllPasses &&
        !PassRegistry::getPassRegistry()->getPassInfo(Pass))
      report_fatal_error("-perm-debug: no pass is named '" + Pass + "'",
                         /*gen_crash_diag=*/false);
}
