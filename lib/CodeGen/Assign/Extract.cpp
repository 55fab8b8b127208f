//===- Extract.cpp - From machine code to the problem ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Walks the blocks in reverse post-order, tracking which node each of LLVM's
// registers holds. A mov only changes that map. A new segment starts at a join,
// at a constrained instruction, ahead of a conditional branch, and wherever
// LLVM had a mov, so that LLVM's assignment is among the solutions.
//
// No code can stand on the edge of an indirect jump. So the targets of such
// jumps share one segment, a hub, which every edge into any of them passes
// through and which also holds the jumps' operands.
//
// Nor can code stand on the edge from a call to its landing pad. So what a pad
// reads is fixed to LLVM's registers, both in the call's segment and in the
// pad's first. The pad is then a second entry, which no shuffle leads to.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Assign/Extract.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/IR/Function.h"
#include <array>

using namespace llvm;

namespace perm::codegen::assign {

/// Bounds the work within a segment, and the times of its nodes.
constexpr unsigned MaxOperations = 16;
static_assert(2 * MaxOperations < Node::LiveOut);
/// Keeps sums of costs within a Weight.
constexpr double MaxFrequency = 1e12;

/// The slot of a call or a return can be filled only from above.
constexpr Weight EmptyCallSlot = -OneInstruction;
/// The slot of a branch might have been filled from a successor.
constexpr Weight EmptyBranchSlot = -OneInstruction / 4;
/// A block on an edge needs a jump, unless its code fits an annulled slot.
constexpr Weight OwnBlock = OneInstruction * 3 / 4;

static bool endsInJump(const MachineBasicBlock &MBB) {
  auto Last = MBB.getFirstTerminator();
  return Last != MBB.end() && Last->isIndirectBranch() && !MBB.succ_empty();
}

static bool branches(const MachineBasicBlock &MBB) {
  return hasNItemsOrMore(normalSuccessors(MBB), 2);
}

/// Whether \p MBB, which has a landing pad, is as LLVM makes it of a call.
static bool isPlainInvoke(const MachineBasicBlock &MBB) {
  const MachineInstr *Call = throwingCall(MBB);
  if (!Call || Call->isTerminator() || branches(MBB) || endsInJump(MBB))
    return false;
  // Labels enclose what throws. That must not be assembly, or an earlier call.
  auto IsLabel = std::mem_fn(&MachineInstr::isEHLabel);
  auto After = make_range(std::next(Call->getIterator()), MBB.instr_end());
  auto Before = make_range(Call->getReverseIterator(), MBB.instr_rend());
  return none_of(After, std::mem_fn(&MachineInstr::isInlineAsm)) &&
         any_of(Before, IsLabel) && count_if(After, IsLabel) == 1;
}

static StringRef findObstacle(const PermTarget &Target, const Steps &Code,
                              const MachineBasicBlock &MBB) {
  if (MBB.hasEHPadSuccessor() && !isPlainInvoke(MBB))
    return "exception handling";
  if (MBB.isInlineAsmBrIndirectTarget())
    return "asm goto";
  if (branches(MBB) && !endsInJump(MBB) &&
      !MBB.canSplitCriticalEdge(*MBB.succ_begin()))
    return "unknown branch";

  bool InPrologue = MBB.isEntryBlock();
  for (const Step &S : Code.of(MBB)) {
    if (S.MI->isBundled())
      return "bundle";
    if (Target.changesWindow(*S.MI) && !InPrologue) {
      auto Next =
          next_nodbg(S.MI->getIterator(), S.MI->getParent()->instr_end());
      if (Next == MBB.instr_end() || !Next->isReturn())
        return "window change";
    }
    if (S.Kind == Step::None || S.Kind == Step::Debug)
      continue;
    InPrologue = false;
    if (S.MI->isTerminator() && S.MI != &*MBB.getFirstTerminator())
      return "unknown branch";
    if (S.MI->isBranch() && !S.MI->isIndirectBranch())
      return "branch on a register";
  }
  return "";
}

StringRef findObstacle(const PermTarget &Target, const Steps &Code,
                       const MachineFunction &MF) {
  if (!MF.front().pred_empty())
    return "loop at the entry";
  for (const MachineBasicBlock &MBB : MF)
    if (StringRef Why = findObstacle(Target, Code, MBB); !Why.empty())
      return Why;
  return "";
}

namespace {

/// A point of the walk.
struct State {
  std::array<NodeId, NumRegs> Holds; ///< By LLVM's register.
  unsigned Segment = 0;
  unsigned Operations = 0; ///< So far in the segment.

  void forget(RegSet Regs) {
    forEachReg(Regs, [&](Color C) { Holds[C] = NoNode; });
  }
};

class Extractor {
public:
  Extractor(const RegisterFile &File, const Steps &Code,
            const MachineBlockFrequencyInfo &MBFI)
      : Target(File.target()), File(File), Code(Code), MBFI(MBFI) {}

  Extraction run(MachineFunction &MF);

private:
  struct Block {
    std::optional<State> Exit;
    /// The segment that edges into the block lead to, unless it just continues
    /// its predecessor. The leader of a hub has that of all its members.
    std::optional<State> Join;
    bool InHub = false;
    RegSet HubLive = 0;
    bool HasCode = false;
  };

  Block &block(const MachineBasicBlock &MBB) { return Blocks[MBB.getNumber()]; }
  Block &leader(const MachineBasicBlock &MBB) {
    return Blocks[Hubs.findLeader(MBB.getNumber())];
  }
  Weight frequency(BlockFrequency Frequency) const;

  NodeId addNode(Color Original);
  State openSegment(RegSet Incoming, RegSet Twins = 0);
  void addShuffle(const State &From, unsigned To, RegSet Needed, Site Where,
                  Weight Frequency, Weight Overhead);
  void cut(RegSet Incoming, RegSet Twins, Site Where, Weight Overhead);
  void constrain(ArrayRef<NodeId> Nodes, RegSet Fixed, RegSet Paired);
  void bind(MachineInstr &MI, bool Defs, ArrayRef<NodeId> Nodes);
  void addOperation(const Step &S);
  void addDebug(MachineInstr &MI, bool InEpilogue);
  MachineInstr *findEpilogue(MachineBasicBlock &MBB) const;

  void findHubs(MachineFunction &MF);
  bool enter(MachineBasicBlock &MBB);
  void walk(MachineBasicBlock &MBB);
  void addEdges(MachineBasicBlock &MBB);

  const PermTarget &Target;
  const RegisterFile &File;
  const Steps &Code;
  const MachineBlockFrequencyInfo &MBFI;
  Extraction Result;
  Problem &P = Result.Prob;
  std::vector<Block> Blocks;
  IntEqClasses Hubs;
  State Now;
  bool ForSize = false;
};

} // namespace

Weight Extractor::frequency(BlockFrequency Frequency) const {
  if (ForSize)
    return EntryFrequency;
  double Relative = double(Frequency.getFrequency()) /
                    double(MBFI.getEntryFreq().getFrequency());
  return Weight(std::clamp(Relative * EntryFrequency, 1.0, MaxFrequency));
}

NodeId Extractor::addNode(Color Original) {
  Node &N = P.Nodes.emplace_back();
  N.Segment = P.Segments.size() - 1;
  N.Allowed = P.Writable;
  P.Original.push_back(Original);
  return P.Segments.back().End++;
}

/// Adds a segment with a node for each of \p Incoming, then a second one for
/// each of \p Twins.
State Extractor::openSegment(RegSet Incoming, RegSet Twins) {
  State S;
  S.Holds.fill(NoNode);
  S.Segment = P.Segments.size();
  Segment &Seg = P.Segments.emplace_back();
  Seg.First = Seg.End = P.Nodes.size();
  forEachReg(Incoming, [&](Color C) { S.Holds[C] = addNode(C); });
  forEachReg(Twins, [&](Color C) { addNode(C); });
  Seg.FirstDef = Seg.End;
  return S;
}

void Extractor::addShuffle(const State &From, unsigned To, RegSet Needed,
                           Site Where, Weight Frequency, Weight Overhead) {
  P.Segments[From.Segment].Out.push_back(P.Shuffles.size());
  P.Segments[To].In.push_back(P.Shuffles.size());
  P.Shuffles.push_back(
      {From.Segment, To, unsigned(P.Sources.size()), Frequency, Overhead});
  Result.Sites.push_back(Where);
  for (NodeId N : P.Segments[To].incoming()) {
    Color C = P.Original[N];
    NodeId Source = contains(Needed, C) ? From.Holds[C] : NoNode;
    P.Sources.push_back(Source);
    if (Source != NoNode)
      P.Nodes[Source].End = Node::LiveOut;
  }
}

/// Starts a new segment within a block.
void Extractor::cut(RegSet Incoming, RegSet Twins, Site Where,
                    Weight Overhead) {
  // Twins of an undefined value would count as different values.
  forEachReg(Twins, [&](Color C) {
    if (Now.Holds[C] == NoNode)
      Twins &= ~regBit(C);
  });
  State Next = openSegment(Incoming, Twins);
  addShuffle(Now, Next.Segment, Incoming, Where,
             frequency(MBFI.getBlockFreq(Where.MBB)), Overhead);
  Now = Next;
}

void Extractor::constrain(ArrayRef<NodeId> Nodes, RegSet Fixed, RegSet Paired) {
  RegSet WholePairs = P.Writable & otherHalves(P.Writable);
  forEachReg(Fixed, [&](Color C) { P.Nodes[Nodes[C]].Allowed = regBit(C); });
  forEachReg(Paired, [&](Color C) {
    Node &N = P.Nodes[Nodes[C]];
    N.Allowed &= WholePairs & (isOddHalf(C) ? OddHalves : EvenHalves);
    N.Partner = Nodes[otherHalf(C)];
  });
}

void Extractor::bind(MachineInstr &MI, bool Defs, ArrayRef<NodeId> Nodes) {
  for (MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.isDef() == Defs && roleOf(File, MO) == Role::Free)
      Result.Bindings.push_back({&MO, Nodes[first(File.set(MO.getReg()))]});
}

void Extractor::addOperation(const Step &S) {
  PERM_ASSERT(Now.Segment + 1 == P.Segments.size() &&
                  Now.Operations < MaxOperations,
              "an operation must join the newest segment, which has room");
  PERM_ASSERT(!S.isConstrained() || Now.Operations == 0,
              "only a segment's first instruction may constrain registers");
  Segment &Seg = P.Segments[Now.Segment];
  uint8_t Time = 2 * Now.Operations++ + 1;

  // A constrained instruction reads the twins, where it has them.
  std::array<NodeId, NumRegs> Read = Now.Holds;
  if (S.isConstrained())
    for (NodeId N : Seg.incoming())
      Read[P.Original[N]] = N;
  forEachReg(S.Uses, [&](Color C) {
    PERM_ASSERT(Read[C] != NoNode, "each register that is read needs a node");
    P.Nodes[Read[C]].End = Time;
  });
  constrain(Read, S.FixedUses, S.PairUses);
  bind(*S.MI, /*Defs=*/false, Read);

  Now.forget(S.Clobbers);
  if (S.Clobbers) {
    Seg.Clobbers = S.Clobbers;
    forEachReg(S.liveThrough(),
               [&](Color C) { P.Nodes[Now.Holds[C]].Allowed &= ~S.Clobbers; });
  }

  constrain(Now.Holds, S.Caught, 0);

  forEachReg(S.Defs, [&](Color C) {
    Now.Holds[C] = addNode(C);
    P.Nodes.back().Start = Time;
    P.Nodes.back().End = Time + 1;
  });
  constrain(Now.Holds, S.FixedDefs, S.PairDefs);
  bind(*S.MI, /*Defs=*/true, Now.Holds);
}

void Extractor::addDebug(MachineInstr &MI, bool InEpilogue) {
  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || !(File.set(MO.getReg()) & P.Writable))
      continue;
    DebugBinding B{&MO, {}, uint8_t(2 * Now.Operations)};
    forEachReg(File.set(MO.getReg()), [&](Color C) {
      B.Nodes.push_back(InEpilogue ? NoNode : Now.Holds[C]);
    });
    Result.DebugBindings.push_back(std::move(B));
  }
}

/// The first of the instructions that must stay together at a return: the
/// window change, or the movs that keep the return address over a tail call.
MachineInstr *Extractor::findEpilogue(MachineBasicBlock &MBB) const {
  MachineInstr *Start = nullptr;
  for (const Step &S : reverse(Code.of(MBB))) {
    if (S.Kind == Step::Debug)
      continue;
    if (!Start && !S.MI->isReturn())
      break;
    if (Start && Target.changesWindow(*S.MI))
      return S.MI;
    if (Start && (S.Kind != Step::None || !Target.decode(*S.MI)))
      break;
    Start = S.MI;
  }
  return Start;
}

void Extractor::findHubs(MachineFunction &MF) {
  Hubs.grow(MF.getNumBlockIDs());
  for (MachineBasicBlock &MBB : make_filter_range(MF, endsInJump))
    for (MachineBasicBlock *Succ : MBB.successors()) {
      block(*Succ).InHub = true;
      Hubs.join(Succ->getNumber(), (*MBB.succ_begin())->getNumber());
    }
  for (MachineBasicBlock &MBB : make_filter_range(MF, endsInJump))
    leader(**MBB.succ_begin()).HubLive |=
        Code.liveOut(MBB) | Step(File, *MBB.getFirstTerminator()).Uses;
}

/// Sets the state at the top of \p MBB. Returns whether the block has a segment
/// to itself, which its instructions may join.
bool Extractor::enter(MachineBasicBlock &MBB) {
  Block &B = block(MBB);
  RegSet LiveIn = Code.liveIn(MBB);
  bool IsOwn = false;
  if (MBB.isEntryBlock()) {
    RegSet Arguments = LiveIn & File.definedOnEntry(MBB);
    Now = openSegment(Arguments);
    constrain(Now.Holds, Arguments, 0);
  } else if (MBB.isEHPad()) {
    Now = openSegment(LiveIn);
    constrain(Now.Holds, LiveIn, 0);
  } else if (B.InHub) {
    Block &Leader = leader(MBB);
    if (!Leader.Join)
      Leader.Join = openSegment(Leader.HubLive);
    Now = *Leader.Join;
  } else if (MBB.pred_size() == 1 && block(**MBB.pred_begin()).Exit) {
    Now = *block(**MBB.pred_begin()).Exit;
  } else {
    B.Join = Now = openSegment(LiveIn);
    IsOwn = true;
  }
  Now.forget(~LiveIn);
  return IsOwn;
}

void Extractor::walk(MachineBasicBlock &MBB) {
  bool MayContinue = enter(MBB);
  bool IsJump = endsInJump(MBB);
  MachineInstr *Epilogue = findEpilogue(MBB);
  bool InEpilogue = false;
  // The instructions since the last call, of which one can fill a delay slot.
  unsigned Fillers = 0;

  for (const Step &S : Code.of(MBB)) {
    MachineInstr &MI = *S.MI;
    InEpilogue |= &MI == Epilogue;
    if (IsJump && MI.isTerminator())
      break;
    switch (S.Kind) {
    case Step::Debug:
      addDebug(MI, InEpilogue);
      continue;
    case Step::Copy:
      Now.Holds[first(S.Defs)] = Now.Holds[first(S.Uses)];
      MayContinue = false;
      continue;
    case Step::Pseudo:
      Now.forget(S.Defs);
      MayContinue = false;
      continue;
    case Step::Operation:
      if (!MayContinue || S.isConstrained() ||
          Now.Operations == MaxOperations) {
        // An operand that outlives its constraint gets a twin to bear it.
        RegSet Twins = (S.FixedUses | S.PairUses) & S.liveThrough();
        bool HasSlot = MI.hasDelaySlot() && Fillers == 0;
        cut(S.liveBefore(), Twins, {&MBB, InEpilogue ? Epilogue : &MI},
            HasSlot ? EmptyCallSlot : 0);
      }
      addOperation(S);
      MayContinue = !S.Clobbers && !S.FixedDefs;
      break;
    case Step::None:
      break;
    }
    if (MI.isMetaInstruction() || MI.isBranch())
      continue;
    block(MBB).HasCode = true;
    if (MI.isCall() || MI.isInlineAsm())
      Fillers = 0;
    else if (!Target.changesWindow(MI))
      ++Fillers;
  }

  // The comparison cannot fill its own branch's slot.
  if (branches(MBB) && !IsJump)
    cut(Code.liveOut(MBB), 0, {&MBB}, Fillers <= 1 ? EmptyBranchSlot : 0);
  block(MBB).Exit = Now;
}

void Extractor::addEdges(MachineBasicBlock &MBB) {
  const State &Exit = *block(MBB).Exit;
  BlockFrequency Frequency = MBFI.getBlockFreq(&MBB);
  if (endsInJump(MBB)) {
    const State &Hub = *leader(**MBB.succ_begin()).Join;
    MachineInstr &Jump = *MBB.getFirstTerminator();
    addShuffle(Exit, Hub.Segment, Code.liveOut(MBB) | Step(File, Jump).Uses,
               {&MBB}, frequency(Frequency), 0);
    bind(Jump, /*Defs=*/false, Hub.Holds);
    return;
  }

  for (MachineBasicBlock *Succ : MBB.successors()) {
    const std::optional<State> &Join = leader(*Succ).Join;
    if (!Join)
      continue;
    bool IsCritical = branches(MBB);
    // A block of nothing but movs goes away with them.
    bool IsEdgeBlock =
        !block(MBB).HasCode && MBB.pred_size() == 1 && !block(MBB).InHub;
    addShuffle(
        Exit, Join->Segment, Code.liveIn(*Succ),
        {&MBB, nullptr, IsCritical ? Succ : nullptr},
        frequency(Frequency * MBFI.getMBPI()->getEdgeProbability(&MBB, Succ)),
        IsCritical || IsEdgeBlock ? OwnBlock : 0);
  }
}

Extraction Extractor::run(MachineFunction &MF) {
  P.Writable = File.writable();
  ForSize = MF.getFunction().hasOptSize();
  Blocks.resize(MF.getNumBlockIDs());
  findHubs(MF);
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF))
    walk(*MBB);
  for (MachineBasicBlock &MBB : MF)
    if (!block(MBB).Exit) // Unreachable.
      walk(MBB);
  for (MachineBasicBlock &MBB : MF)
    addEdges(MBB);
  PERM_ASSERT(Result.Sites.size() == P.Shuffles.size(),
              "each shuffle needs a place for its code");
  P.numberValues();
  return std::move(Result);
}

Extraction extract(const RegisterFile &File, const Steps &Code,
                   MachineFunction &MF, const MachineBlockFrequencyInfo &MBFI) {
  return Extractor(File, Code, MBFI).run(MF);
}

} // namespace perm::codegen::assign
