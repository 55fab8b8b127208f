//===- RewriteChecker.cpp - Symbolic check of machine code ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A region is a block, cut after each call and each instruction with side
// effects. It is executed on symbols, before the rewrite and after. Copies and
// xors are computed; any other instruction is opaque, and gives new symbols to
// what it writes. The two runs agree if
//
//  - they have the same opaque instructions in the same order,
//  - each of those reads the same values, and
//  - each register that a later region needs ends with the same value.
//
// What is needed follows from the first run alone: a symbol that an opaque
// instruction reads, or that ends in a needed register. So the check relies
// neither on live-in lists nor on the liveness that the pass computed.

#include "Verify/Machine/RewriteChecker.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace perm;
using namespace perm::verify;

namespace {

/// Register R's value on entry to a region is the symbol R. What the Nth opaque
/// instruction leaves in it is N * (number of registers) + R.
using Symbol = uint64_t;
constexpr Symbol Anything = MCRegister::NoRegister;

/// The xor of these symbols, which are sorted.
using Term = SmallVector<Symbol, 1>;

struct Read {
  MCRegister Reg;
  Term Seen;
};

struct Opaque {
  const MachineInstr *MI;
  SmallVector<Read, 2> Reads;
};

struct Run {
  const MachineBasicBlock *Block = nullptr;
  bool EndsBlock = false;
  std::vector<Opaque> Instrs;
  SmallDenseMap<unsigned, Term, 8> Written;

  Term held(MCRegister Reg) const {
    auto Found = Written.find(Reg);
    return Found == Written.end() ? Term{Reg} : Found->second;
  }
};

bool isAnything(const Term &V) { return is_contained(V, Anything); }

Term xorOf(const Term &A, const Term &B) {
  if (isAnything(A) || isAnything(B))
    return {Anything};
  Term Xor;
  std::set_symmetric_difference(A.begin(), A.end(), B.begin(), B.end(),
                                std::back_inserter(Xor));
  return Xor;
}

} // namespace

class RewriteChecker::Impl {
public:
  Impl(const MachineFunction &MF, const MachineSemantics &Semantics,
       const TargetRegisterClass &Registers, BitVector Writable)
      : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()), Semantics(Semantics),
        Registers(Registers), Writable(std::move(Writable)),
        Before(execute(/*TrustUndef=*/true)) {
    findNeeded();
  }

  Error check() const;

private:
  bool executeCopy(const MachineInstr &MI, Run &R, bool TrustUndef) const;
  SmallVector<MCRegister, 2> touched(const MachineOperand &MO) const;
  void executeOpaque(const MachineInstr &MI, Run &R) const;
  std::vector<Run> execute(bool TrustUndef) const;
  void findNeeded();
  BitVector neededAfter(size_t Index) const;
  std::string describe(const Term &V, const Run &R) const;
  Error compare(const Run &Old, const Run &New, const BitVector &Needed) const;

  const MachineFunction &MF;
  const TargetRegisterInfo &TRI;
  const MachineSemantics &Semantics;
  const TargetRegisterClass &Registers;
  BitVector Writable;
  std::vector<Run> Before; ///< One for each region.
  DenseMap<const MachineBasicBlock *, size_t> FirstRegion;
  std::vector<BitVector> NeededOnEntry;
};

/// A copy that writes a register that is not ours counts as opaque, so it can
/// be neither added nor removed.
bool RewriteChecker::Impl::executeCopy(const MachineInstr &MI, Run &R,
                                       bool TrustUndef) const {
  auto Operand = [&](unsigned N) {
    const MachineOperand &MO = MI.getOperand(N);
    return TrustUndef && MO.isUndef() ? Term{Anything} : R.held(MO.getReg());
  };
  SmallVector<Read, 5> Results;
  for (const Assignment &A : Semantics.assignments(MI)) {
    const MachineOperand &To = MI.getOperand(A.To);
    if (!Writable[To.getReg()])
      return false;
    Term V = Operand(A.From);
    if (A.XorWith)
      V = xorOf(V, Operand(*A.XorWith));
    Results.push_back({To.getReg(), To.isDead() ? Term{Anything} : V});
  }
  for (Read &Result : Results)
    R.Written[Result.Reg] = std::move(Result.Seen);
  return !Results.empty();
}

/// The registers that the hardware reads or writes for \p MO.
SmallVector<MCRegister, 2>
RewriteChecker::Impl::touched(const MachineOperand &MO) const {
  SmallVector<MCRegister, 2> Regs;
  if (MO.isRegMask())
    copy_if(Registers, std::back_inserter(Regs),
            [&](MCPhysReg Reg) { return MO.clobbersPhysReg(Reg); });
  if (!MO.isReg() || !MO.getReg())
    return Regs;
  const MachineInstr &MI = *MO.getParent();
  bool TakesImplicitPairs = MI.isCall() || MI.isReturn() || MI.isInlineAsm();
  if (MO.isImplicit() && !TakesImplicitPairs &&
      !Registers.contains(MO.getReg()))
    return Regs;
  for (MCPhysReg Part : TRI.subregs_inclusive(MO.getReg()))
    if (Registers.contains(Part))
      Regs.push_back(Part);
  return Regs;
}

void RewriteChecker::Impl::executeOpaque(const MachineInstr &MI, Run &R) const {
  Symbol Base = 0;
  if (!MI.isImplicitDef()) {
    Opaque &Instr = R.Instrs.emplace_back(Opaque{&MI, {}});
    Base = R.Instrs.size() * TRI.getNumRegs();
    for (const MachineOperand &MO : MI.all_uses())
      if (!MO.isUndef())
        for (MCRegister Reg : touched(MO))
          Instr.Reads.push_back({Reg, R.held(Reg)});
  }
  for (const MachineOperand &MO : MI.operands())
    if (MO.isRegMask() || (MO.isReg() && MO.isDef()))
      for (MCRegister Reg : touched(MO))
        R.Written[Reg] = {MI.isImplicitDef() ? Anything : Base + Reg};
}

/// The old code's undef flags and IMPLICIT_DEFs leave the new code free. The
/// new code's own are only claims: the register holds what it held.
std::vector<Run> RewriteChecker::Impl::execute(bool TrustUndef) const {
  std::vector<Run> Regions;
  for (const MachineBasicBlock &MBB : MF) {
    Regions.emplace_back().Block = &MBB;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (MI.isDebugInstr() || MI.isKill() ||
          (MI.isImplicitDef() && !TrustUndef) ||
          executeCopy(MI, Regions.back(), TrustUndef))
        continue;
      executeOpaque(MI, Regions.back());
      if (MI.isCall() || MI.isInlineAsm() || MI.hasUnmodeledSideEffects())
        Regions.emplace_back().Block = &MBB;
    }
    Regions.back().EndsBlock = true;
  }
  return Regions;
}

BitVector RewriteChecker::Impl::neededAfter(size_t Index) const {
  const Run &R = Before[Index];
  BitVector Needed(TRI.getNumRegs());
  bool MayJump = false;
  if (!R.EndsBlock) {
    Needed |= NeededOnEntry[Index + 1];
    const MachineInstr &Last = *R.Instrs.back().MI;
    MayJump = Last.isCall() || Last.isInlineAsm();
  }
  for (const MachineBasicBlock *Successor : R.Block->successors())
    if (R.EndsBlock || (MayJump && (Successor->isEHPad() ||
                                    Successor->isInlineAsmBrIndirectTarget())))
      Needed |= NeededOnEntry[FirstRegion.lookup(Successor)];
  return Needed;
}

void RewriteChecker::Impl::findNeeded() {
  NeededOnEntry.assign(Before.size(), BitVector(TRI.getNumRegs()));
  bool Changed = true;
  auto Need = [&](size_t Index, const Term &V) {
    for (Symbol S : V) {
      if (S != Anything && S < TRI.getNumRegs() && !NeededOnEntry[Index][S]) {
        NeededOnEntry[Index].set(S);
        Changed = true;
      }
    }
  };

  for (auto [Index, R] : enumerate(Before)) {
    FirstRegion.try_emplace(R.Block, Index);
    for (const Opaque &Instr : R.Instrs)
      for (const Read &Input : Instr.Reads)
        Need(Index, Input.Seen);
  }
  while (std::exchange(Changed, false)) {
    for (size_t Index = Before.size(); Index-- != 0;) {
      BitVector Needed = neededAfter(Index);
      for (unsigned Reg : Needed.set_bits())
        Need(Index, Before[Index].held(Reg));
    }
  }
}

static std::string text(const MachineInstr &MI) {
  std::string Text;
  raw_string_ostream OS(Text);
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return "'" + Text + "'";
}

std::string RewriteChecker::Impl::describe(const Term &V, const Run &R) const {
  if (isAnything(V))
    return "no value";
  std::string Text;
  raw_string_ostream OS(Text);
  for (Symbol S : V) {
    Symbol Maker = S / TRI.getNumRegs();
    OS << (Text.empty() ? "" : " xor ") << (Maker ? "the " : "the old ")
       << printReg(S % TRI.getNumRegs(), &TRI);
    if (Maker)
      OS << " of " << text(*R.Instrs[Maker - 1].MI);
  }
  return V.empty() ? "zero" : Text;
}

Error RewriteChecker::Impl::compare(const Run &Old, const Run &New,
                                    const BitVector &Needed) const {
  auto Fail = [&](const Twine &What) {
    return createStringError("in bb." + Twine(New.Block->getNumber()) + ", " +
                             What);
  };
  auto Differ = [](const Term &Wanted, const Term &Got) {
    return !isAnything(Wanted) && Wanted != Got;
  };
  auto Difference = [&](MCRegister Reg, const Term &Wanted, const Term &Got) {
    std::string Text;
    raw_string_ostream(Text)
        << printReg(Reg, &TRI) << " holds " << describe(Got, New)
        << " instead of " << describe(Wanted, New);
    return Text;
  };

  for (auto [N, Instr] : enumerate(New.Instrs))
    if (N == Old.Instrs.size() || Instr.MI != Old.Instrs[N].MI ||
        Instr.Reads.size() != Old.Instrs[N].Reads.size())
      return Fail(text(*Instr.MI) + " is new, changed or out of order");
  if (Old.Instrs.size() != New.Instrs.size() || Old.Block != New.Block)
    return Fail("an instruction that is no copy is missing");

  for (auto [OldInstr, NewInstr] : zip(Old.Instrs, New.Instrs))
    for (auto [Wanted, Got] : zip(OldInstr.Reads, NewInstr.Reads))
      if (Differ(Wanted.Seen, Got.Seen))
        return Fail(Difference(Got.Reg, Wanted.Seen, Got.Seen) + " before " +
                    text(*NewInstr.MI));

  for (unsigned Reg : Needed.set_bits())
    if (Differ(Old.held(Reg), New.held(Reg)))
      return Fail(Difference(Reg, Old.held(Reg), New.held(Reg)) +
                  ", and is read later");
  return Error::success();
}

Error RewriteChecker::Impl::check() const {
  std::vector<Run> After = execute(/*TrustUndef=*/false);
  for (size_t Index = 0; Index != std::min(Before.size(), After.size());
       ++Index)
    if (Error Fault = compare(Before[Index], After[Index], neededAfter(Index)))
      return Fault;
  if (Before.size() != After.size())
    return createStringError("the number of blocks has changed");
  return Error::success();
}

RewriteChecker::RewriteChecker(const MachineFunction &MF,
                               const MachineSemantics &Semantics,
                               const TargetRegisterClass &Registers,
                               BitVector Writable)
    : Self(std::make_unique<Impl>(MF, Semantics, Registers,
                                  std::move(Writable))) {}

RewriteChecker::~RewriteChecker() = default;

Error RewriteChecker::check() const { return Self->check(); }
