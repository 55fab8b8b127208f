//===- Pipeline.cpp - Our passes in SPARC's pipeline ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Pipeline.h"
#include "CodeGen/Assign/AssignPass.h"
#include "CodeGen/Debug/FollowValuesPass.h"
#include "CodeGen/Leon3/Addresses.h"
#include "CodeGen/Leon3/Arguments.h"
#include "CodeGen/Leon3/Extensions.h"
#include "CodeGen/Leon3/FillSlots.h"
#include "CodeGen/Leon3/Finish.h"
#include "CodeGen/Leon3/Invert.h"
#include "CodeGen/Leon3/Layout.h"
#include "CodeGen/Leon3/Schedule.h"
#include "CodeGen/Leon3/Selects.h"
#include "CodeGen/Leon3/Signs.h"
#include "CodeGen/Leon3/StateMachines.h"
#include "CodeGen/Leon3/Strides.h"
#include "CodeGen/Leon3/Window.h"
#include "CodeGen/Leon3/WindowNotes.h"
#include "CodeGen/Options.h"
#include "CodeGen/Perm/Slide.h"
#include "CodeGen/PlantFaults.h"
#include "CodeGen/PlantIRFaults.h"
#include "CodeGen/Shuffle/ShufflePass.h"
#include "CodeGen/SparcPermTarget.h"
#include "CodeGen/Stats/Statistics.h"
#include "CodeGen/Stats/StatisticsPasses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace perm::codegen;
using namespace perm::sparc;

namespace {

/// A PermPass that the pass registry can construct. Planted faults go in here,
/// between the pass and its checker.
template <typename PassT> struct ForSparc final : PassT {
  ForSparc() : PassT(sparcTarget()) {}

  bool run(MachineFunction &MF) override {
    bool Changed = PassT::run(MF);
    if (Changed)
      PlantFaultsPass(sparcTarget()).runAfter(&PassT::ID, MF);
    return Changed;
  }
};

/// The same for a pass on IR.
template <typename PassT> struct OnIR final : PassT {
  bool run(Function &F) override {
    return runWithFaults(F, [&] { return PassT::run(F); });
  }
};

template <typename PassT>
using Registration =
    RegisterPass<std::conditional_t<std::is_base_of_v<IRPass, PassT>,
                                    OnIR<PassT>, ForSparc<PassT>>>;

const RegisterPass<Statistics> Records("perm-records", "Shuffle statistics");
const Registration<CountMovesPass> CountMoves("perm-count-moves",
                                              "Count LLVM's movs");
const Registration<AssignPass> Assign("perm-assign", "Assign registers afresh");
const Registration<ShufflePass> Shuffle("perm-shuffle", "Shuffle code");
const Registration<SlidePass> Slide("perm-slide", "Slide windows of loads");
const Registration<StridesPass> Strides("leon3-strides",
                                        "Step pointers through arrays");
const Registration<ArgumentsPass> Arguments("leon3-arguments",
                                            "Copy struct arguments");
const Registration<StateMachinesPass> StateMachines("leon3-state-machines",
                                                    "Jump from state to state");
const Registration<SignsPass> Signs("leon3-signs", "Widen signed phis");
const RegisterPass<AddressesPass> Addresses("leon3-addresses",
                                            "Fold offsets and sums");
const Registration<WindowPass> Window("leon3-window",
                                      "Return without a window");
const Registration<FinishPass> Finish("leon3-finish",
                                      "Add and remove the last nops");
const Registration<WindowNotesPass> WindowNotes("leon3-window-notes",
                                                "Note where a window is open");
const Registration<SelectsPass> Selects("leon3-selects",
                                        "Turn selects into branches");
const RegisterPass<ExtensionsPass> Extensions("leon3-extensions",
                                              "Remove needless extensions");
const Registration<LayoutPass> Layout("leon3-blocks",
                                      "Order blocks for a LEON3");
const Registration<SchedulePass> Schedule("leon3-schedule",
                                          "Order instructions for a LEON3");
const Registration<InvertPass> Invert("leon3-invert",
                                      "Make likely branches taken");
const Registration<FillSlotsPass> FillSlots("perm-slots",
                                            "Fill delay slots from below");
const Registration<FollowValuesPass>
    FollowValues("perm-follow-values", "Follow variables through shuffle code");
const Registration<FinishStatisticsPass>
    FinishStatistics("perm-finish-stats", "Count the final shuffle code");
const Registration<PlantFaultsPass> PlantFaults("perm-plant-faults",
                                                "Plant faults");

enum class When { Always, Optimizing, Counting };

struct Entry {
  Point At;
  When Condition;
  const PassInfo &Info;
};

/// Our passes, in the order they run. Each decides for itself which functions
/// it applies to, since target features belong to functions.
const Entry Passes[] = {
    {Point::IR, When::Optimizing, Slide},
    {Point::LateIR, When::Optimizing, Strides},
    {Point::LateIR, When::Optimizing, Arguments},
    {Point::LateIR, When::Optimizing, Selects},
    {Point::LateIR, When::Optimizing, StateMachines},
    {Point::LateIR, When::Optimizing, Signs},
    {Point::MachineSSA, When::Optimizing, Extensions},
    {Point::LateSSA, When::Optimizing, Addresses},
    {Point::BeforeLayout, When::Counting, Records},
    {Point::BeforeLayout, When::Counting, CountMoves},
    {Point::BeforeLayout, When::Optimizing, Assign},
    {Point::BeforeSlots, When::Always, Shuffle},
    {Point::BeforeSlots, When::Optimizing, Window},
    {Point::BeforeSlots, When::Optimizing, Layout},
    {Point::BeforeSlots, When::Optimizing, Schedule},
    {Point::AfterSlots, When::Optimizing, Invert},
    {Point::AfterSlots, When::Optimizing, FillSlots},
    {Point::FinalCode, When::Always, Finish},
    {Point::FinalCode, When::Always, WindowNotes},
    {Point::FinalCode, When::Always, FollowValues},
    {Point::Last, When::Counting, FinishStatistics},
};

struct NamedPoint {
  StringLiteral Name;
  Point At;
  bool HasMachineCode;
};

constexpr NamedPoint Points[] = {
    {"ir", Point::IR, false},
    {"late-ir", Point::LateIR, false},
    {"before-isel", Point::BeforeISel, false},
    {"machine-ssa", Point::MachineSSA, true},
    {"late-ssa", Point::LateSSA, true},
    {"before-allocator", Point::BeforeAllocator, true},
    {"after-allocator", Point::AfterAllocator, true},
    {"before-layout", Point::BeforeLayout, true},
    {"before-slots", Point::BeforeSlots, true},
    {"after-slots", Point::AfterSlots, true},
    {"final-code", Point::FinalCode, true},
    {"last", Point::Last, true},
};

cl::list<std::string> Requests(
    "perm-add-pass", cl::CommaSeparated, cl::value_desc("point:pass,..."),
    cl::desc("Run a registered pass at a named point of the SPARC pipeline"));

} // namespace

static bool holds(When Condition, CodeGenOptLevel Level) {
  switch (Condition) {
  case When::Always:
    return true;
  case When::Optimizing:
    return Level != CodeGenOptLevel::None;
  case When::Counting:
    return !statsFile().empty();
  }
  llvm_unreachable("unknown condition");
}

[[noreturn]] static void refuse(StringRef Request, const Twine &Why) {
  report_fatal_error("-perm-add-pass=" + Request + ": " + Why,
                     /*gen_crash_diag=*/false);
}

/// The pass that \p Request asks for, or null if it is for another point.
static Pass *createRequested(StringRef Request, Point At) {
  auto [PointName, PassName] = Request.split(':');
  const NamedPoint *Where =
      find_if(Points, [Name = PointName](const NamedPoint &P) {
        return P.Name == Name;
      });
  if (Where == std::end(Points))
    refuse(Request,
           "no point is named '" + PointName + "'; choose one of " +
               join(map_range(Points, std::mem_fn(&NamedPoint::Name)), ", "));
  const PassInfo *Info = Pass::lookupPassInfo(PassName);
  if (!Info || !Info->getNormalCtor())
    refuse(Request, "no pass is named '" + PassName + "'");

  std::unique_ptr<Pass> New(Info->createPass());
  bool IsMachinePass = dynamic_cast<MachineFunctionPass *>(New.get());
  if (IsMachinePass != Where->HasMachineCode)
    refuse(Request, Twine("this point takes only passes on ") +
                        (Where->HasMachineCode ? "machine code" : "IR"));
  return Where->At == At ? New.release() : nullptr;
}

void perm::sparc::requestPass(Point At, StringRef Name) {
  for (const NamedPoint &P : Points)
    if (P.At == At)
      Requests.push_back((P.Name + ":" + Name).str());
}

void perm::sparc::addPasses(Point At, CodeGenOptLevel Level,
                            function_ref<void(Pass *)> Add) {
  for (StringRef Request : Requests)
    if (Pass *Requested = createRequested(Request, At))
      Add(Requested);
  for (const Entry &E : Passes)
    if (E.At == At && holds(E.Condition, Level))
      Add(E.Info.createPass());
}
