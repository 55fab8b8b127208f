//===- FlowChecker.cpp - Check of branches and delay slots ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function becomes an automaton whose states run an instruction or test a
// condition. Jumps, the nops in their slots, and the sense of a condition leave
// no trace in it, so these two give the same:
//
//     be .Ljoin               bne,a .Ljoin            test "equal"
//     nop                     mov %o1, %o0             | yes    | no
//     mov %o1, %o0          .Ljoin:                    |       mov
//   .Ljoin:                                            `--------'
//
// The automata from before and after are then walked side by side, from each
// block that can be entered other than by a direct branch.
//
//===----------------------------------------------------------------------===//

#include "Verify/Machine/FlowChecker.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace perm;
using namespace perm::verify;

namespace {

using StateId = unsigned;

struct State {
  enum KindTy { End, Spin, Jump, Run, Test };

  KindTy Kind = Jump;
  int Block = -1;
  /// The opcode to run, or the condition to test.
  unsigned What = 0;
  SmallVector<MachineOperand, 3> Operands;
  StateId Next = 0; ///< For a test: if the condition is false.
  StateId IfTrue = 0;

  bool doesSameAs(const State &Other) const {
    return Kind == Other.Kind && What == Other.What &&
           std::equal(Operands.begin(), Operands.end(), Other.Operands.begin(),
                      Other.Operands.end(),
                      std::mem_fn(&MachineOperand::isIdenticalTo));
  }

  std::string describe(const TargetInstrInfo &TII) const {
    if (Kind == Run)
      return "runs " + TII.getName(What).str();
    if (Kind == Test)
      return "tests condition " + std::to_string(What);
    return Kind == End ? "ends" : "loops for ever";
  }
};

} // namespace

class FlowChecker::Automaton {
public:
  Automaton(const MachineFunction &MF, const MachineSemantics &Semantics);

  const State &operator[](StateId S) const { return States[S]; }
  /// The first state from \p S on that is no jump.
  StateId settle(StateId S) const;

  DenseMap<const MachineBasicBlock *, StateId> Starts;
  /// The blocks that are entered other than by a direct branch, with their
  /// numbers.
  MapVector<const MachineBasicBlock *, int> Entries;

private:
  static constexpr StateId EndState = 0, SpinState = 1;

  StateId add(State::KindTy Kind, const MachineBasicBlock *MBB, StateId Next);
  StateId addRun(const MachineInstr &MI, StateId Next);
  StateId addBranch(const MachineInstr &MI, const Branch &B, StateId Next);
  void addTargetsAsEntries(const MachineInstr &MI);
  StateId addBlock(const MachineBasicBlock &MBB);

  const MachineSemantics &Semantics;
  std::vector<State> States;
};

FlowChecker::Automaton::Automaton(const MachineFunction &MF,
                                  const MachineSemantics &Semantics)
    : Semantics(Semantics) {
  add(State::End, nullptr, EndState);
  add(State::Spin, nullptr, SpinState);
  for (const MachineBasicBlock &MBB : MF)
    Starts[&MBB] = add(State::Jump, &MBB, EndState);
  for (const MachineBasicBlock &MBB : MF) {
    StateId First = addBlock(MBB);
    States[Starts[&MBB]].Next = First;
    if (MBB.isEntryBlock() || MBB.hasAddressTaken() || MBB.isEHPad() ||
        MBB.isInlineAsmBrIndirectTarget())
      Entries[&MBB] = MBB.getNumber();
  }
}

StateId FlowChecker::Automaton::add(State::KindTy Kind,
                                    const MachineBasicBlock *MBB,
                                    StateId Next) {
  State &S = States.emplace_back();
  S.Kind = Kind;
  S.Block = MBB ? MBB->getNumber() : -1;
  S.Next = Next;
  return States.size() - 1;
}

StateId FlowChecker::Automaton::addRun(const MachineInstr &MI, StateId Next) {
  StateId S = add(State::Run, MI.getParent(), Next);
  States[S].What = MI.getOpcode();
  States[S].Operands.assign(MI.operands_begin(), MI.operands_end());
  return S;
}

StateId FlowChecker::Automaton::addBranch(const MachineInstr &MI,
                                          const Branch &B, StateId Next) {
  const MachineInstr &Slot = *MI.getNextNode();
  auto Path = [&](bool RunsSlot, StateId To) {
    return RunsSlot && !Semantics.isNop(Slot) ? addRun(Slot, To) : To;
  };
  StateId Taken = Path(B.RunsSlotIfTaken, Starts.lookup(B.Target));
  if (!B.Condition)
    return Taken;
  StateId NotTaken = Path(B.RunsSlotIfNotTaken, Next);
  StateId S = add(State::Test, MI.getParent(), B.IsNegated ? Taken : NotTaken);
  States[S].What = *B.Condition;
  States[S].IfTrue = B.IsNegated ? NotTaken : Taken;
  return S;
}

/// A branch whose meaning is unknown is just an instruction that must stay. The
/// blocks that it names must stay too, or all successors if it names none.
void FlowChecker::Automaton::addTargetsAsEntries(const MachineInstr &MI) {
  SmallVector<const MachineBasicBlock *, 2> Targets;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isMBB())
      Targets.push_back(MO.getMBB());
  if (Targets.empty())
    append_range(Targets, MI.getParent()->successors());
  for (const MachineBasicBlock *Target : Targets)
    Entries[Target] = Target->getNumber();
}

/// Works from the block's end upward. Returns its first state.
StateId FlowChecker::Automaton::addBlock(const MachineBasicBlock &MBB) {
  const MachineBasicBlock *Below = MBB.getNextNode();
  StateId Next = MBB.isSuccessor(Below) ? Starts.lookup(Below) : EndState;
  // A bundle is an instruction and its slot.
  for (const MachineInstr &MI : reverse(MBB)) {
    if (MI.isDebugInstr())
      continue;
    if (std::optional<Branch> B = Semantics.directBranch(MI);
        B && MI.isBundledWithSucc()) {
      Next = addBranch(MI, *B, Next);
      continue;
    }
    if (MI.isBranch())
      addTargetsAsEntries(MI);
    if (MI.isBarrier())
      Next = EndState;
    for (const MachineInstr &Part :
         reverse(make_range(MI.getIterator(), getBundleEnd(MI.getIterator()))))
      Next = addRun(Part, Next);
  }
  return Next;
}

StateId FlowChecker::Automaton::settle(StateId S) const {
  for (size_t Jumps = 0; States[S].Kind == State::Jump; S = States[S].Next)
    if (++Jumps > Starts.size())
      return SpinState;
  return S;
}

FlowChecker::FlowChecker(const MachineFunction &MF,
                         const MachineSemantics &Semantics)
    : MF(MF), Semantics(Semantics),
      Before(std::make_unique<Automaton>(MF, Semantics)) {}

FlowChecker::~FlowChecker() = default;

Error FlowChecker::check() const {
  Automaton After(MF, Semantics);
  SmallVector<std::pair<StateId, StateId>> Pending;
  DenseSet<std::pair<StateId, StateId>> Seen;
  auto Match = [&](StateId Old, StateId New) {
    std::pair Both(Before->settle(Old), After.settle(New));
    if (Seen.insert(Both).second)
      Pending.push_back(Both);
  };
  for (auto [MBB, Number] : Before->Entries) {
    if (!After.Starts.contains(MBB))
      return createStringError("bb." + Twine(Number) + " is gone");
    Match(Before->Starts.lookup(MBB), After.Starts.lookup(MBB));
  }

  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  while (!Pending.empty()) {
    auto [OldId, NewId] = Pending.pop_back_val();
    const State &Old = (*Before)[OldId], &New = After[NewId];
    if (!Old.doesSameAs(New))
      return createStringError(
          "where the old code " + Old.describe(TII) +
          (Old.Block < 0 ? "" : " in bb." + std::to_string(Old.Block)) +
          ", the new code " + New.describe(TII) +
          (Old.What == New.What && Old.Kind == New.Kind ? " on other operands"
                                                        : ""));
    Match(Old.Next, New.Next);
    Match(Old.IfTrue, New.IfTrue);
  }
  return Error::success();
}
