//===- Slide.cpp - Windows that slide through an array --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A window's *leader* is the access that meets each element first. A *follower*
// is a load that meets the same element a fixed number of rounds later, its
// *lag*. In v[i] + v[i + 1] + v[i + 3], the leader is v[i + 3], and the lags
// are 2 and 3.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Perm/Slide.h"
#include "CodeGen/Leon3/Hooks.h"
#include "CodeGen/Leon3/Loops.h"
#include "CodeGen/Options.h"
#include "MC/PermiWidth.h"
#include "SparcSubtarget.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace perm;
using namespace perm::sparc;

namespace {

constexpr int64_t MaxLag = 8;
/// The values that a loop may hold from round to round. The other registers are
/// for its work.
constexpr int64_t MaxCarried = 17;
constexpr unsigned MaxAccesses = 48;
/// The instructions of a loop that may be unrolled.
constexpr unsigned MaxUnrolledSize = 40;

struct Access {
  llvm::Instruction *I;
  const SCEVAddRecExpr *Address;
  int64_t Step;
};

struct Window {
  Access Leader;
  /// With their lags, the least first.
  SmallVector<std::pair<int64_t, llvm::Instruction *>> Followers;
  /// The cycles that it saves in each round.
  int64_t Gain = 0;

  int64_t length() const { return Followers.back().first; }
};

class Slider {
public:
  /// One instruction hands on \p Stride values, and with 0 that is free.
  Slider(Loop &L, LoopFacts &Facts, AAResults &Aliases, unsigned Stride)
      : L(L), Facts(Facts), Aliases(Aliases), Stride(Stride) {}

  /// Returns the length of the longest window that it has made.
  int64_t run();

private:
  bool collect();
  std::optional<int64_t> lag(const Access &Leader, llvm::Instruction &I) const;
  std::optional<MemoryLocation> wholeArray(llvm::Instruction &Access) const;
  int64_t safeLength(const Access &Leader) const;
  Window bestBehind(const Access &Leader) const;
  bool canStart(const Window &W);
  void keepInRegisters(const Window &W);

  Loop &L;
  LoopFacts &Facts;
  AAResults &Aliases;
  unsigned Stride;
  SmallVector<Access> Accesses;
  SmallVector<llvm::Instruction *> Writers;
  SmallVector<WeakTrackingVH> Dead;
  int64_t FreeRegisters = MaxCarried;
};

} // namespace

char SlidePass::ID = 0;

/// The word that \p Access loads or stores. A narrow load has one only if it is
/// extended at once.
static Value *wordOf(llvm::Instruction &Access) {
  auto *Store = dyn_cast<StoreInst>(&Access);
  Value *V = Store ? Store->getValueOperand() : &Access;
  if (!Store && V->hasOneUse() && isa<ZExtInst, SExtInst>(V->user_back()) &&
      V->user_back()->getType()->isIntegerTy(32) &&
      cast<CastInst>(V->user_back())->getParent() == Access.getParent())
    V = V->user_back();
  return V->getType()->isIntegerTy(32) || V->getType()->isPointerTy() ? V
                                                                      : nullptr;
}

/// The opcode that makes a word of a narrow \p Access, or 0.
static unsigned extensionOf(llvm::Instruction &Access) {
  Value *Word = wordOf(Access);
  return Word->getType() == getLoadStoreType(&Access)
             ? 0
             : cast<CastInst>(Word)->getOpcode();
}

/// Fails unless each round that begins runs to its end. Then the first round
/// makes all its accesses, and what lies between those can be read before it.
bool Slider::collect() {
  if (!L.isInnermost() || !L.getLoopLatch() || !L.getLoopPredecessor() ||
      L.getExitingBlock() != L.getLoopLatch())
    return false;
  SmallPtrSet<const Value *, 16> Carried;
  for (BasicBlock *BB : L.blocks())
    for (llvm::Instruction &I : *BB) {
      if (!isGuaranteedToTransferExecutionToSuccessor(&I))
        return false;
      if (I.mayWriteToMemory())
        Writers.push_back(&I);
      if (isa<PHINode>(I) && BB == L.getHeader())
        Carried.insert(&I);
      else
        for (const Value *V : I.operands())
          if (!isa<ConstantData, BasicBlock>(V) && L.isLoopInvariant(V))
            Carried.insert(V);
      const SCEVAddRecExpr *Address = Facts.steadyAddress(I, L);
      const auto *Step = dyn_cast_or_null<SCEVConstant>(
          Address && wordOf(I) ? Address->getOperand(1) : nullptr);
      if (Step && Step->getAPInt().abs().uge(
                      I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I))))
        Accesses.push_back({&I, Address, Step->getAPInt().getSExtValue()});
    }
  FreeRegisters -= Carried.size();
  return Accesses.size() >= 2 &&
         Accesses.size() + Writers.size() <= MaxAccesses;
}

/// The rounds until \p I meets the element that \p Leader has met.
std::optional<int64_t> Slider::lag(const Access &Leader,
                                   llvm::Instruction &I) const {
  const SCEVAddRecExpr *Address = Facts.steadyAddress(I, L);
  std::optional<int64_t> Bytes =
      Address ? Facts.distance(Address, Leader.Address) : std::nullopt;
  if (!Bytes || *Bytes % Leader.Step != 0 ||
      getLoadStoreType(&I) != getLoadStoreType(Leader.I))
    return std::nullopt;
  return *Bytes / Leader.Step;
}

/// All that \p Access touches in any round, if it stays within one object.
std::optional<MemoryLocation>
Slider::wholeArray(llvm::Instruction &Access) const {
  const auto *Base = dyn_cast<SCEVUnknown>(Facts.Evolution.getPointerBase(
      Facts.Evolution.getSCEV(getLoadStorePointerOperand(&Access))));
  if (!Base || !L.isLoopInvariant(Base->getValue()))
    return std::nullopt;
  return MemoryLocation::getBeforeOrAfter(Base->getValue(),
                                          Access.getAAMetadata());
}

/// For how many rounds an element stays as \p Leader has left it.
int64_t Slider::safeLength(const Access &Leader) const {
  int64_t Length = std::min(MaxLag, FreeRegisters - 1);
  for (llvm::Instruction *Writer : Writers) {
    if (Writer == Leader.I)
      continue;
    if (std::optional<int64_t> Lag = lag(Leader, *Writer)) {
      if (*Lag >= 0)
        Length = std::min(Length, *Lag - 1);
      continue;
    }
    auto *Store = dyn_cast<StoreInst>(Writer);
    std::optional<MemoryLocation> Read = wholeArray(*Leader.I);
    std::optional<MemoryLocation> Written =
        Store && Store->isSimple() ? wholeArray(*Store) : std::nullopt;
    if (!Read || !Written || !Aliases.isNoAlias(*Read, *Written))
      return 0;
  }
  return Length;
}

Window Slider::bestBehind(const Access &Leader) const {
  int64_t Length = safeLength(Leader);
  Window All{Leader, {}};
  for (const Access &Other : Accesses)
    if (int64_t Lag = lag(Leader, *Other.I).value_or(0);
        Lag > 0 && Lag <= Length && isa<LoadInst>(Other.I) &&
        extensionOf(*Other.I) == extensionOf(*Leader.I))
      All.Followers.emplace_back(Lag, Other.I);
  sort(All.Followers, less_first());

  Window Best{Leader, {}};
  for (; !All.Followers.empty(); All.Followers.pop_back()) {
    All.Gain =
        static_cast<int64_t>(All.Followers.size()) -
        (Stride == 0 ? 0 : divideCeilSigned(All.length(), int64_t(Stride)));
    if (All.Gain > 0 && All.Gain >= Best.Gain)
      Best = All;
  }
  return Best;
}

/// Whether the window can be filled ahead of the loop.
bool Slider::canStart(const Window &W) {
  SCEVExpander Expander(Facts.Evolution, W.Leader.I->getDataLayout(), "window");
  return Expander.isSafeToExpandAt(W.Leader.Address->getStart(),
                                   L.getLoopPredecessor()->getTerminator()) &&
         (L.getLoopPreheader() ||
          InsertPreheaderForLoop(&L, &Facts.Dominators, &Facts.Loops, nullptr,
                                 /*PreserveLCSSA=*/false));
}

void Slider::keepInRegisters(const Window &W) {
  BasicBlock *Before = L.getLoopPreheader();
  llvm::Instruction &Leader = *W.Leader.I;
  SCEVExpander Expander(Facts.Evolution, Leader.getDataLayout(), "window");
  Value *Start = Expander.expandCodeFor(W.Leader.Address->getStart(), nullptr,
                                        Before->getTerminator());
  IRBuilder<> Builder(Before->getTerminator());
  SmallVector<Value *> ByLag{wordOf(Leader)};
  Type *Word = ByLag.front()->getType();
  for (int64_t Lag = 1; Lag <= W.length(); ++Lag) {
    Value *First = Builder.CreateAlignedLoad(
        getLoadStoreType(&Leader),
        Builder.CreatePtrAdd(Start, Builder.getInt32(-Lag * W.Leader.Step)),
        commonAlignment(getLoadStoreAlignment(&Leader), W.Leader.Step));
    if (unsigned Extension = extensionOf(Leader))
      First = Builder.CreateCast(CastInst::CastOps(Extension), First, Word);
    auto *Phi = PHINode::Create(Word, 2, "window", L.getHeader()->begin());
    Phi->addIncoming(First, Before);
    for (BasicBlock *From : predecessors(L.getHeader()))
      if (From != Before)
        Phi->addIncoming(ByLag.back(), From);
    ByLag.push_back(Phi);
  }
  for (auto [Lag, Load] : W.Followers) {
    Value *Old = wordOf(*Load);
    erase_if(Accesses, [I = Load](const Access &A) { return A.I == I; });
    Old->replaceAllUsesWith(ByLag[Lag]);
    Dead.emplace_back(Old);
  }
  FreeRegisters -= W.length() + 1;
}

int64_t Slider::run() {
  int64_t Longest = 0;
  if (!collect())
    return 0;
  while (true) {
    Window Best{Accesses.front(), {}};
    for (const Access &Leader : Accesses)
      if (Window W = bestBehind(Leader); W.Gain > Best.Gain)
        Best = W;
    if (Best.Gain == 0 || !canStart(Best))
      break;
    keepInRegisters(Best);
    Longest = std::max(Longest, Best.length());
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  if (Longest != 0)
    Facts.Evolution.forgetLoop(&L);
  return Longest;
}

static void unroll(Loop &L, unsigned Count, LoopFacts &Facts,
                   const TargetMachine &TM) {
  Function &F = *L.getHeader()->getParent();
  formLCSSARecursively(*L.getOutermostLoop(), Facts.Dominators, &Facts.Loops,
                       &Facts.Evolution);
  simplifyLoop(&L, &Facts.Dominators, &Facts.Loops, &Facts.Evolution,
               &Facts.Assumptions, nullptr, /*PreserveLCSSA=*/true);
  UnrollLoopOptions Options{};
  Options.Count = Count;
  Options.Runtime = Options.AllowExpensiveTripCount = true;
  TargetTransformInfo Costs = makeLeon3CostModel(TM, F);
  OptimizationRemarkEmitter Remarks(&F, nullptr);
  UnrollLoop(&L, Options, &Facts.Loops, &Facts.Evolution, &Facts.Dominators,
             &Facts.Assumptions, &Costs, &Remarks, /*PreserveLCSSA=*/true);
}

static bool isShortAndPlain(const Loop &L) {
  return L.getNumBlocks() == 1 &&
         L.getHeader()->sizeWithoutDebug() <= MaxUnrolledSize &&
         none_of(L.getHeader()->instructionsWithoutDebug(), IsaPred<CallBase>);
}

bool SlidePass::mayChange(const Function &F) const {
  return !F.hasOptSize() && hasCycle(F);
}

bool SlidePass::run(Function &F) {
  const SparcSubtarget &Subtarget = subtargetOf(F);
  const TargetMachine &TM = Subtarget.getTargetLowering()->getTargetMachine();
  bool MayUnroll = TM.getOptLevel() == CodeGenOptLevel::Aggressive;
  unsigned Stride = Subtarget.hasPerm() && codegen::wantsPermis()
                        ? instructionSet(Subtarget).stride()
                        : 1;
  if (Stride == 1 && !MayUnroll)
    return false;

  LoopFacts Facts(F);
  BasicAAResult ByAddress(F.getDataLayout(), F, Facts.Library,
                          Facts.Assumptions, &Facts.Dominators);
  TypeBasedAAResult ByType;
  AAResults Aliases(Facts.Library);
  Aliases.addAAResult(ByAddress);
  Aliases.addAAResult(ByType);
  bool Changed = false;
  for (Loop *L : Facts.Loops.getLoopsInPreorder()) {
    bool Unrolls = MayUnroll && isShortAndPlain(*L);
    int64_t Length = Slider(*L, Facts, Aliases, Unrolls ? 0 : Stride).run();
    if (Length != 0 && Unrolls)
      unroll(*L, Length + 1, Facts, TM);
    Changed |= Length != 0;
  }
  return Changed;
}
