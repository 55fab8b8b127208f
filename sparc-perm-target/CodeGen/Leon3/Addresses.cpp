//===- Addresses.cpp - Offsets and sums that cost nothing -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Addresses.h"
#include "CodeGen/Leon3/Parts.h"
#include "MCTargetDesc/SparcMCExpr.h"
#include "SparcSubtarget.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace perm::sparc;

namespace {

/// A load or store whose address is a register and a constant, and its twin
/// with two registers.
struct Access {
  unsigned WithOffset;
  unsigned WithIndex;
};

constexpr Access Accesses[] = {
    {SP::LDri, SP::LDrr},     {SP::LDUBri, SP::LDUBrr},
    {SP::LDUHri, SP::LDUHrr}, {SP::LDSBri, SP::LDSBrr},
    {SP::LDSHri, SP::LDSHrr}, {SP::LDDri, SP::LDDrr},
    {SP::LDFri, SP::LDFrr},   {SP::LDDFri, SP::LDDFrr},
    {SP::STri, SP::STrr},     {SP::STBri, SP::STBrr},
    {SP::STHri, SP::STHrr},   {SP::STDri, SP::STDrr},
    {SP::STFri, SP::STFrr},   {SP::STDFri, SP::STDFrr}};

class Folder {
public:
  Folder(MachineFunction &MF, const MachineLoopInfo &Loops)
      : MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
        Loops(Loops) {}

  void foldIntoSymbol(MachineInstr &Set) const;
  void foldIntoAccesses(MachineInstr &Add) const;
  void makeZeroConstant(MachineInstr &Copy) const;

private:
  std::optional<int64_t> commonOffset(Register Base) const;
  void moveSymbol(MachineInstr &Set, int64_t Offset) const;

  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  const MachineLoopInfo &Loops;
};

} // namespace

char AddressesPass::ID = 0;

static const Access *accessOf(const MachineInstr &MI) {
  return find_if(Accesses, [&](const Access &A) {
    return A.WithOffset == MI.getOpcode();
  });
}

static MachineOperand &offsetAfter(MachineOperand &Base) {
  return Base.getParent()->getOperand(Base.getOperandNo() + 1);
}

/// The offset, if \p Base serves only as an address, and always with that one.
std::optional<int64_t> Folder::commonOffset(Register Base) const {
  std::optional<int64_t> Common;
  for (MachineOperand &Use : MRI.use_nodbg_operands(Base)) {
    const MachineInstr &MI = *Use.getParent();
    if (accessOf(MI) == std::end(Accesses) ||
        Use.getOperandNo() != MI.getNumExplicitDefs() ||
        !offsetAfter(Use).isImm())
      return std::nullopt;
    int64_t Offset = SignExtend64<32>(offsetAfter(Use).getImm());
    if (std::exchange(Common, Offset).value_or(Offset) != Offset)
      return std::nullopt;
  }
  return Common;
}

void Folder::moveSymbol(MachineInstr &Set, int64_t Offset) const {
  MRI.markUsesInDebugValueAsUndef(Set.getOperand(0).getReg());
  for (MachineOperand &Part : Set.explicit_uses())
    Part.setOffset(SignExtend64<32>(Part.getOffset() + Offset));
}

void Folder::foldIntoSymbol(MachineInstr &Set) const {
  const MachineOperand &High = Set.getOperand(1);
  if (!High.isGlobal() || High.getTargetFlags() != SparcMCExpr::VK_Sparc_HI)
    return;
  Register Address = Set.getOperand(0).getReg();
  if (std::optional<int64_t> Offset = commonOffset(Address)) {
    moveSymbol(Set, *Offset);
    const MachineOperand &Low = Set.getOperand(2);
    for (MachineOperand &Use : MRI.use_nodbg_operands(Address))
      offsetAfter(Use).ChangeToGA(Low.getGlobal(), Low.getOffset(),
                                  Low.getTargetFlags());
    Set.removeOperand(2);
    Set.setDesc(TII.get(SP::L3_SETHI));
    return;
  }

  if (!MRI.hasOneNonDBGUse(Address))
    return;
  MachineInstr &Add = *MRI.use_instr_nodbg_begin(Address);
  if (!is_contained({SP::ADDri, SP::ADDrr}, Add.getOpcode()) ||
      !Add.getOperand(0).getReg().isVirtual())
    return;
  Register Sum = Add.getOperand(0).getReg();
  if (Add.getOperand(2).isImm()) {
    moveSymbol(Set, Add.getOperand(2).getImm());
    Add.eraseFromParent();
    Set.getOperand(0).setReg(Sum);
    MRI.clearKillFlags(Sum);
    foldIntoSymbol(Set);
    return;
  }
  // symbol + index, and an offset in each access.
  int64_t Offset = commonOffset(Sum).value_or(0);
  if (Offset == 0)
    return;
  moveSymbol(Set, Offset);
  MRI.markUsesInDebugValueAsUndef(Sum);
  for (MachineOperand &Use : MRI.use_nodbg_operands(Sum))
    offsetAfter(Use).setImm(0);
}

void Folder::foldIntoAccesses(MachineInstr &Add) const {
  // A sum that was hoisted out of a loop saves a register there.
  auto IsInSameLoop = [&](const MachineInstr &User) {
    return Loops.getLoopFor(User.getParent()) ==
           Loops.getLoopFor(Add.getParent());
  };
  Register Sum = Add.getOperand(0).getReg();
  if (!all_of(Add.explicit_operands(),
              [](const MachineOperand &MO) {
                return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg();
              }) ||
      commonOffset(Sum) != 0 ||
      !all_of(MRI.use_nodbg_instructions(Sum), IsInSameLoop))
    return;
  Register Base = Add.getOperand(1).getReg();
  Register Index = Add.getOperand(2).getReg();
  MRI.markUsesInDebugValueAsUndef(Sum);
  for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(Sum))) {
    MachineInstr &MI = *Use.getParent();
    MI.setDesc(TII.get(accessOf(MI)->WithIndex));
    offsetAfter(Use).ChangeToRegister(Index, /*isDef=*/false);
    Use.setReg(Base);
  }
  MRI.clearKillFlags(Base);
  MRI.clearKillFlags(Index);
  Add.eraseFromParent();
}

/// Where %g0 itself will not do, a constant is better than a copy of it: LLVM
/// removes the setting of a constant that a register already holds.
void Folder::makeZeroConstant(MachineInstr &Copy) const {
  Register Zero = Copy.getOperand(0).getReg();
  if (Copy.getOperand(1).getReg() != SP::G0 || !Zero.isVirtual() ||
      !all_of(MRI.use_nodbg_instructions(Zero), [](const MachineInstr &User) {
        return User.isPHI() || User.isCopy();
      }))
    return;
  Copy.setDesc(TII.get(SP::L3_SETLO));
  Copy.getOperand(1).ChangeToImmediate(0);
}

/// LLVM selects a lone register as that register plus %g0.
static void spellWithOffset(MachineInstr &MI, const TargetInstrInfo &TII) {
  const Access *Kind = find_if(
      Accesses, [&](const Access &A) { return A.WithIndex == MI.getOpcode(); });
  if (Kind == std::end(Accesses))
    return;
  MachineOperand &Index = offsetAfter(MI.getOperand(MI.getNumExplicitDefs()));
  if (Index.getReg() == SP::G0) {
    Index.ChangeToImmediate(0);
    MI.setDesc(TII.get(Kind->WithOffset));
  }
}

void AddressesPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.setPreservesCFG();
  AU.addRequired<MachineLoopInfoWrapperPass>();
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool AddressesPass::runOnMachineFunction(MachineFunction &MF) {
  if (!isWanted(Part::Addresses, MF))
    return false;
  auto Each = [&](unsigned Opcode) {
    SmallVector<MachineInstr *> Found;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.getOpcode() == Opcode)
          Found.push_back(&MI);
    return Found;
  };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      spellWithOffset(MI, *MF.getSubtarget().getInstrInfo());
  Folder Fold(MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI());
  for (MachineInstr *Set : Each(SP::L3_SET))
    Fold.foldIntoSymbol(*Set);
  for (MachineInstr *Add : Each(SP::ADDrr))
    Fold.foldIntoAccesses(*Add);
  for (MachineInstr *Copy : Each(TargetOpcode::COPY))
    Fold.makeZeroConstant(*Copy);
  return true;
}
