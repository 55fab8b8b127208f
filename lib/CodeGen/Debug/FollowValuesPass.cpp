//===- FollowValuesPass.cpp - Variable locations follow their values ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// LiveDebugValues ends a location when its register is written, and does not
// see into delay slots. This pass runs just before it. A forward data-flow
// analysis finds all registers that hold each variable's value; where the
// stated one is overwritten, a new DBG_VALUE names another.

#include "CodeGen/Debug/FollowValuesPass.h"
#include "CodeGen/Analysis/RegisterFile.h"
#include "CodeGen/Analysis/Transfers.h"
#include "CodeGen/Options.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

#define DEBUG_TYPE "perm-follow-values"

namespace {

/// One operand of a DBG_VALUE. Both sets are empty unless it is a permutable
/// register.
struct Place {
  RegSet Stated = 0;  ///< What the last DBG_VALUE says.
  RegSet Holders = 0; ///< Where the value is. A pair is not followed.
};

struct Location {
  const MachineInstr *DebugValue;
  SmallVector<Place, 1> Places;
  /// LiveDebugValues does not know the stated places.
  bool IsUnstated = false;
};

using State = SmallVector<Location, 0>;

/// What one instruction does to the registers.
struct Action {
  const MachineInstr *MI;
  RegSet Defs;
  std::optional<perm::Instruction> Copy;
  bool IsInSlot;
};

/// An instruction and its delay slot, in the order of their effects.
struct Bundle {
  MachineInstr &Head;
  SmallVector<Action, 3> Actions;
  RegSet Written = 0;
  RegSet Copied = 0;
};

class Follower {
public:
  Follower(MachineFunction &MF, const PermTarget &Target)
      : MF(MF), File(MF, Target), Entry(MF.getNumBlockIDs()),
        IsPending(MF.getNumBlockIDs()) {}

  void run();

private:
  void define(State &S, const MachineInstr &DebugValue) const;
  RegSet holdersAfter(const Action &A, const Place &P) const;
  bool follow(Location &L, const Bundle &B);
  void execute(State &S, MachineInstr &Head);
  void flowTo(const MachineBasicBlock &Successor, const State &S);
  void walk(MachineBasicBlock &MBB);
  void state(const Location &L, MachineBasicBlock &MBB,
             MachineBasicBlock::iterator At, bool IsKnown = true);

  MachineFunction &MF;
  RegisterFile File;
  std::vector<std::optional<State>> Entry;
  BitVector IsPending;
  bool IsLastRound = false;
};

} // namespace

char FollowValuesPass::ID = 0;

static bool isSameVariable(const MachineInstr &A, const MachineInstr &B) {
  return A.getDebugVariable() == B.getDebugVariable() &&
         A.getDebugLoc().getInlinedAt() == B.getDebugLoc().getInlinedAt();
}

/// Whether the two differ in their permutable registers only.
static bool isSameButForPlaces(const Location &A, const Location &B) {
  const MachineInstr &X = *A.DebugValue;
  const MachineInstr &Y = *B.DebugValue;
  if (&X == &Y)
    return true;
  if (!isSameVariable(X, Y) || X.getOpcode() != Y.getOpcode() ||
      X.getDebugExpression() != Y.getDebugExpression() ||
      X.isIndirectDebugValue() != Y.isIndirectDebugValue() ||
      A.Places.size() != B.Places.size())
    return false;
  return all_of(seq(A.Places.size()), [&](size_t N) {
    return (has_single_bit(A.Places[N].Stated) &&
            has_single_bit(B.Places[N].Stated)) ||
           X.getDebugOperand(N).isIdenticalTo(Y.getDebugOperand(N));
  });
}

void Follower::define(State &S, const MachineInstr &DebugValue) const {
  const DIExpression *Expression = DebugValue.getDebugExpression();
  erase_if(S, [&](const Location &L) {
    return isSameVariable(*L.DebugValue, DebugValue) &&
           L.DebugValue->getDebugExpression()->fragmentsOverlap(Expression);
  });
  if (DebugValue.isUndefDebugValue() || Expression->isEntryValue())
    return;

  Location L{&DebugValue, {}};
  RegSet All = 0;
  for (const MachineOperand &MO : DebugValue.debug_operands()) {
    RegSet Set = MO.isReg() ? File.set(MO.getReg()) : 0;
    if (MO.isReg() && Set == 0)
      return; // Writes to other kinds of register are not tracked here.
    L.Places.push_back({Set, Set});
    All |= Set;
  }
  if (All & File.writable())
    S.push_back(std::move(L));
}

RegSet Follower::holdersAfter(const Action &A, const Place &P) const {
  // When the filler sinks a computation, the DBG_VALUE for its result stays
  // above. That cannot be told from a clobber; LiveDebugValues assumes the
  // best.
  if (!A.Copy && A.IsInSlot && (A.Defs & P.Stated))
    return P.Stated;
  if (!has_single_bit(P.Stated))
    return A.Defs & P.Stated ? 0 : P.Holders;

  RegSet Holders = P.Holders & ~A.Defs;
  if (A.Copy)
    forEachTransfer(*A.Copy, [&](Reg From, Reg To) {
      if (File.set(From) & P.Holders)
        Holders |= File.set(To) & File.writable();
    });
  if (File.target().changesWindow(*A.MI))
    forEachReg(P.Holders, [&](auto Number) {
      if (Reg To = File.target().renamedBy(*A.MI, File.reg(Number)))
        Holders |= File.set(To);
    });
  return Holders;
}

void Follower::state(const Location &L, MachineBasicBlock &MBB,
                     MachineBasicBlock::iterator At, bool IsKnown) {
  if (!IsLastRound)
    return;
  MachineInstr *Copy = MF.CloneMachineInstr(L.DebugValue);
  MBB.insert(At, Copy);
  for (auto [MO, P] : zip(Copy->debug_operands(), L.Places))
    if (has_single_bit(P.Stated))
      MO.setReg(File.reg(first(P.Stated)));
  if (!IsKnown)
    Copy->setDebugValueUndef();
  PERM_DEBUG(dbgs() << DEBUG_TYPE ": " << MF.getName() << ", "
                    << printMBBReference(MBB) << ": " << *Copy);
}

static RegSet lowestOf(RegSet Set) { return Set ? regBit(first(Set)) : 0; }

/// Takes \p L through \p B. Returns whether the value is still anywhere.
bool Follower::follow(Location &L, const Bundle &B) {
  bool IsLost = false;
  bool IsDisturbed = false;
  bool HasBystanders = true; // Each value also lies in an unwritten register.
  for (Place &P : L.Places) {
    if (!(P.Holders & (B.Written | B.Copied)))
      continue;
    RegSet Bystanders = P.Holders & ~B.Written;
    for (const Action &A : B.Actions)
      P.Holders = holdersAfter(A, P);
    // LiveDebugValues ends a location even when a mov writes the same value.
    if ((P.Holders & P.Stated) == P.Stated &&
        !(B.Actions.back().Defs & P.Stated))
      continue;
    IsDisturbed = true;
    IsLost |= P.Holders == 0;
    Bystanders &= P.Holders;
    HasBystanders &= Bystanders != 0;
    P.Stated = lowestOf(Bystanders ? Bystanders : P.Holders);
  }
  if (!IsDisturbed)
    return true;

  // A debugger that shows a caller's frame stands inside the call's bundle, so
  // there the location must be right both before and after the delay slot.
  MachineBasicBlock &MBB = *B.Head.getParent();
  MachineBasicBlock::iterator Head = B.Head.getIterator();
  bool IsTerminator = Head->isTerminator();
  MachineBasicBlock::iterator Before =
      IsTerminator ? MBB.getFirstTerminator() : Head;
  if (HasBystanders && Before == Head) {
    state(L, MBB, Before);
    return true;
  }
  if (B.Actions.front().IsInSlot && B.Actions.front().Copy)
    state(L, MBB, Before, /*IsKnown=*/false);
  if (IsTerminator)
    L.IsUnstated = true;
  else if (!IsLost)
    state(L, MBB, std::next(Head));
  return !IsLost;
}

void Follower::execute(State &S, MachineInstr &Head) {
  Bundle B{Head, {}};
  auto Add = [&](const MachineInstr &MI) {
    Action &A = B.Actions.emplace_back(Action{&MI, File.effects(MI).Defs,
                                              File.target().decode(MI),
                                              MI.isInsideBundle()});
    B.Written |= A.Defs;
    B.Copied |= A.Copy ? File.set(*A.Copy) : 0;
  };
  // A call clobbers after its delay slot has run.
  for (const MachineInstr &InSlot : make_range(
           std::next(Head.getIterator()), getBundleEnd(Head.getIterator())))
    Add(InSlot);
  Add(Head);
  if (B.Written != 0)
    erase_if(S, [&](Location &L) { return !follow(L, B); });
}

/// Narrows \p L to what also holds on another way in. Returns whether anything
/// is left.
static bool meet(Location &L, const State &Other, bool &Changed) {
  const Location *Same = find_if(
      Other, [&](const Location &O) { return isSameButForPlaces(L, O); });
  if (Same == Other.end())
    return false;
  PERM_ASSERT(L.Places.size() == Same->Places.size(),
              "locations that meet must have the same operands");
  bool IsUnstated = L.IsUnstated || Same->IsUnstated;
  for (auto [P, O] : zip(L.Places, Same->Places)) {
    if (P.Stated == 0)
      continue;
    Changed |= (P.Holders & ~O.Holders) != 0;
    P.Holders &= O.Holders;
    if (P.Holders == 0)
      return false;
    IsUnstated |= P.Stated != O.Stated;
    if (!(P.Stated & P.Holders))
      P.Stated = lowestOf(P.Holders);
  }
  Changed |= IsUnstated != L.IsUnstated;
  L.IsUnstated = IsUnstated;
  return true;
}

void Follower::flowTo(const MachineBasicBlock &Successor, const State &S) {
  if (IsLastRound)
    return;
  std::optional<State> &Known = Entry[Successor.getNumber()];
  bool Changed = !Known;
  if (Known) {
    size_t Size = Known->size();
    erase_if(*Known, [&](Location &L) { return !meet(L, S, Changed); });
    Changed |= Known->size() != Size;
  } else {
    Known = S;
  }
  if (Changed)
    IsPending.set(Successor.getNumber());
}

void Follower::walk(MachineBasicBlock &MBB) {
  const std::optional<State> &Known = Entry[MBB.getNumber()];
  if (!Known)
    return;
  State S = *Known;
  MachineBasicBlock::iterator Start = MBB.begin();
  for (Location &L : S)
    if (std::exchange(L.IsUnstated, false))
      state(L, MBB, Start);

  SmallPtrSet<const MachineBasicBlock *, 2> Taken;
  for (MachineInstr &MI : make_early_inc_range(make_range(Start, MBB.end()))) {
    if (MI.isDebugValue()) {
      define(S, MI);
      continue;
    }
    std::optional<State> NotTaken;
    if (File.target().annulsSlot(MI))
      NotTaken = S;
    execute(S, MI);
    if (MI.isBranch(MachineInstr::IgnoreBundle) && MI.getOperand(0).isMBB()) {
      flowTo(*MI.getOperand(0).getMBB(), S);
      Taken.insert(MI.getOperand(0).getMBB());
    }
    if (NotTaken) {
      // The slot may have ended or moved locations that hold on this way.
      S = std::move(*NotTaken);
      RegSet Written = File.effects(*MI.getNextNode()).Defs;
      for (Location &L : S)
        L.IsUnstated |=
            any_of(L.Places, [&](Place P) { return P.Stated & Written; });
    }
  }
  for (const MachineBasicBlock *Successor : MBB.successors())
    if (!Taken.contains(Successor) || MBB.isLayoutSuccessor(Successor))
      flowTo(*Successor, S);
}

void Follower::run() {
  flowTo(MF.front(), {});
  ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  while (IsPending.any()) {
    for (MachineBasicBlock *MBB : Order) {
      if (IsPending.test(MBB->getNumber())) {
        IsPending.reset(MBB->getNumber());
        walk(*MBB);
      }
    }
  }
  IsLastRound = true;
  for (MachineBasicBlock *MBB : Order)
    walk(*MBB);
}

bool FollowValuesPass::appliesTo(const MachineFunction &MF) const {
  const DISubprogram *Subprogram = MF.getFunction().getSubprogram();
  return Target.supports(MF) && Subprogram &&
         Subprogram->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
}

bool FollowValuesPass::run(MachineFunction &MF) {
  Follower(MF, Target).run();
  return true;
}
