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
// block that can be entered other than by a direct branch. The new one may run
// an instruction more, if that only writes registers that nothing reads.
//
// The new one may also *owe* a window that the old one has opened. Until it
// opens the same, or the old one closes it, it must run the same instructions
// on the registers' outer names, and must not need a frame.
//
//===----------------------------------------------------------------------===//

#include "Verify/Machine/FlowChecker.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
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

  /// It can neither trap nor change anything but its results.
  bool IsPure = false;
  bool IsInSlot = false;
  bool NeedsFrame = false;
  int WindowStep = 0;
  /// What it reads. A call reads what its slot reads too, since that runs
  /// first.
  SmallVector<Register, 3> Reads;

  void addReads(const MachineInstr &MI) {
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg())
        Reads.push_back(MO.getReg());
  }

  /// A pair does not count for its halves, since the mov of one claims both.
  bool overwrites(Register Reg) const {
    return any_of(Operands, [&](const MachineOperand &MO) {
      return MO.isRegMask() ? MO.clobbersPhysReg(Reg)
                            : MO.isReg() && MO.isDef() && MO.getReg() == Reg;
    });
  }

  bool doesSameAs(const State &Other) const {
    return Kind == Other.Kind && What == Other.What &&
           std::equal(Operands.begin(), Operands.end(), Other.Operands.begin(),
                      Other.Operands.end(),
                      std::mem_fn(&MachineOperand::isIdenticalTo));
  }

  bool doesSameWithoutWindow(const State &Other,
                             const MachineSemantics &Semantics) const {
    auto IsOuter = [&](const MachineOperand &Old, const MachineOperand &New) {
      if (!Old.isReg() || !New.isReg() || !Old.getReg())
        return Old.isIdenticalTo(New);
      return New.getReg() && Old.isDef() == New.isDef() &&
             Semantics.nameBeforeWindow(Old.getReg()) == New.getReg();
    };
    return Kind == Other.Kind && What == Other.What && !NeedsFrame &&
           std::equal(Operands.begin(), Operands.end(), Other.Operands.begin(),
                      Other.Operands.end(), IsOuter);
  }

  /// \p Other may list more registers.
  bool opensSameWindowAs(const State &Other) const {
    return What == Other.What && Operands.size() <= Other.Operands.size() &&
           std::equal(Operands.begin(), Operands.end(), Other.Operands.begin(),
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
  /// Whether it makes no difference if state \p S runs.
  bool isIdle(StateId S, const MachineRegisterInfo &MRI) const;

  DenseMap<const MachineBasicBlock *, StateId> Starts;
  /// The blocks that are entered other than by a direct branch, with their
  /// numbers.
  MapVector<const MachineBasicBlock *, int> Entries;

private:
  static constexpr StateId EndState = 0, SpinState = 1;

  StateId add(State::KindTy Kind, const MachineBasicBlock *MBB, StateId Next);
  StateId addRun(const MachineInstr &MI, StateId Next);
  StateId addBranch(const MachineInstr &MI, const Branch &B, StateId Next);
  bool isReadAfter(StateId S, Register Reg,
                   const TargetRegisterInfo &TRI) const;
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
  States[S].IsPure = Semantics.cannotTrap(MI);
  States[S].IsInSlot = MI.isBundledWithPred();
  States[S].NeedsFrame = MI.isCall() || MI.isInlineAsm();
  States[S].WindowStep = Semantics.windowStep(MI);
  States[S].addReads(MI);
  if (MI.isBundledWithSucc())
    States[S].addReads(*MI.getNextNode());
  return S;
}

StateId FlowChecker::Automaton::addBranch(const MachineInstr &MI,
                                          const Branch &B, StateId Next) {
  // Before the filler has run, a branch has no slot.
  const MachineInstr *Slot =
      MI.isBundledWithSucc() ? MI.getNextNode() : nullptr;
  auto Path = [&](bool RunsSlot, StateId To) {
    return RunsSlot && Slot && !Semantics.isNop(*Slot) ? addRun(*Slot, To) : To;
  };
  StateId Taken = Path(B.RunsSlotIfTaken, Starts.lookup(B.Target));
  if (!B.Condition)
    return Taken;
  StateId NotTaken = Path(B.RunsSlotIfNotTaken, Next);
  StateId S = add(State::Test, MI.getParent(), B.IsNegated ? Taken : NotTaken);
  States[S].What = *B.Condition;
  States[S].addReads(MI);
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
    if (MI.isDebugInstr() || MI.isCFIInstruction())
      continue;
    if (std::optional<Branch> B = Semantics.directBranch(MI)) {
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

bool FlowChecker::Automaton::isReadAfter(StateId S, Register Reg,
                                         const TargetRegisterInfo &TRI) const {
  SmallSetVector<StateId, 32> Reached;
  Reached.insert(States[S].Next);
  for (size_t I = 0; I != Reached.size(); ++I) {
    const State &Here = States[Reached[I]];
    if (any_of(Here.Reads, [&](Register R) { return TRI.regsOverlap(R, Reg); }))
      return true;
    if (!Here.overwrites(Reg)) {
      Reached.insert(Here.Next);
      Reached.insert(Here.IfTrue);
    }
  }
  return false;
}

bool FlowChecker::Automaton::isIdle(StateId S,
                                    const MachineRegisterInfo &MRI) const {
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  return States[S].IsPure &&
         all_of(States[S].Operands, [&](const MachineOperand &MO) {
           return !MO.isReg() || !MO.isDef() ||
                  TRI.isConstantPhysReg(MO.getReg()) ||
                  (!MRI.isReserved(MO.getReg()) &&
                   !isReadAfter(S, MO.getReg(), TRI));
         });
}

FlowChecker::FlowChecker(const MachineFunction &MF,
                         const MachineSemantics &Semantics, StringRef Subject)
    : MF(MF), Semantics(Semantics), Subject(Subject),
      Before(std::make_unique<Automaton>(MF, Semantics)) {}

FlowChecker::~FlowChecker() = default;

Error FlowChecker::check() const {
  Automaton After(MF, Semantics);
  // The third is the old state that has opened a window which is owed, or 0.
  using Position = std::tuple<StateId, StateId, StateId>;
  SmallVector<Position> Pending;
  DenseSet<Position> Seen;
  auto Match = [&](StateId Old, StateId New, StateId Owed) {
    Position Both(Before->settle(Old), After.settle(New), Owed);
    if (Seen.insert(Both).second)
      Pending.push_back(Both);
  };
  for (auto [MBB, Number] : Before->Entries) {
    if (!After.Starts.contains(MBB))
      return createStringError("bb." + Twine(Number) + " is gone");
    Match(Before->Starts.lookup(MBB), After.Starts.lookup(MBB), 0);
  }

  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  while (!Pending.empty()) {
    auto [OldId, NewId, Owed] = Pending.pop_back_val();
    const State &Old = (*Before)[OldId], &New = After[NewId];
    if (Owed && (*Before)[Owed].opensSameWindowAs(New)) {
      Match(OldId, New.Next, 0);
      continue;
    }
    bool IsSame =
        Owed ? Old.doesSameWithoutWindow(New, Semantics) : Old.doesSameAs(New);
    if (Owed ? Old.WindowStep < 0
             : Old.WindowStep > 0 && Old.Block == 0 && !IsSame) {
      Match(Old.Next, NewId, Owed ? Owed : OldId);
      continue;
    }
    if (!Owed && (New.IsInSlot || !IsSame) &&
        After.isIdle(NewId, MF.getRegInfo()) &&
        !(IsSame && Before->isIdle(OldId, MF.getRegInfo()))) {
      Match(OldId, New.Next, 0);
      continue;
    }
    if (!IsSame)
      return createStringError(
          "where the old code " + Old.describe(TII) +
          (Old.Block < 0 ? "" : " in bb." + std::to_string(Old.Block)) +
          ", the new code " + New.describe(TII) +
          (Old.What == New.What && Old.Kind == New.Kind ? " on other operands"
                                                        : ""));
    Match(Old.Next, New.Next, Owed);
    Match(Old.IfTrue, New.IfTrue, Owed);
  }
  return Error::success();
}
