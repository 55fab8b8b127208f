//===- InstrInfo.cpp - Instructions of a tuned function -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/InstrInfo.h"
#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace perm::sparc;

void Leon3InstrInfo::copyPhysReg(MachineBasicBlock &MBB,
                                 MachineBasicBlock::iterator At,
                                 const DebugLoc &DL, MCRegister To,
                                 MCRegister From, bool Kills) const {
  MachineInstrSpan Added(At, &MBB);
  SparcInstrInfo::copyPhysReg(MBB, At, DL, To, From, Kills);
  for (MachineInstr &MI : make_range(Added.begin(), At))
    if (MI.getOpcode() == SP::FMOVS)
      MI.setDesc(get(SP::L3_FMOVS));
    else if (MI.getOpcode() == SP::RDASR && From == SP::Y)
      MI.setDesc(get(SP::L3_RDY));
}

bool Leon3InstrInfo::expandPostRAPseudo(MachineInstr &MI) const {
  auto Emit = [&](unsigned Opcode) {
    return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), get(Opcode),
                   MI.getOperand(0).getReg());
  };
  MachineInstrBuilder Last;
  switch (MI.getOpcode()) {
  case SP::L3_SETLO:
    Last = Emit(SP::ORri).addReg(SP::G0).add(MI.getOperand(1));
    break;
  case SP::L3_SETHI:
    Last = Emit(SP::SETHIi).add(MI.getOperand(1));
    break;
  case SP::L3_SET:
    Emit(SP::SETHIi).add(MI.getOperand(1));
    Last =
        Emit(SP::ORri).addReg(MI.getOperand(0).getReg()).add(MI.getOperand(2));
    break;
  case SP::L3_FRAME:
    Last = Emit(SP::ADDri).add(MI.getOperand(1)).add(MI.getOperand(2));
    break;
  default:
    return SparcInstrInfo::expandPostRAPseudo(MI);
  }
  Last.copyImplicitOps(MI);
  MI.eraseFromParent();
  return true;
}

namespace {

/// An access to the bytes from Base + Begin up to Base + End.
struct Access {
  const MachineOperand *Base;
  int64_t Begin;
  int64_t End;
};

} // namespace

static std::optional<Access> accessOf(const MachineInstr &MI) {
  if (MI.getNumExplicitOperands() != 3 || !MI.hasOneMemOperand() ||
      MI.hasOrderedMemoryRef() || MI.hasUnmodeledSideEffects() || MI.isCall())
    return std::nullopt;
  // A load's address follows its result.
  unsigned Address = MI.getNumExplicitDefs();
  const MachineOperand &Offset = MI.getOperand(Address + 1);
  LocationSize Size = MI.memoperands().front()->getSize();
  if (!Offset.isImm() || !Size.hasValue())
    return std::nullopt;
  int64_t Begin = SignExtend64<32>(Offset.getImm());
  return Access{&MI.getOperand(Address), Begin,
                Begin + static_cast<int64_t>(Size.getValue())};
}

// If the base changes between the two, that already keeps them in order.
bool Leon3InstrInfo::areMemAccessesTriviallyDisjoint(
    const MachineInstr &A, const MachineInstr &B) const {
  std::optional<Access> First = accessOf(A);
  std::optional<Access> Second = accessOf(B);
  return First && Second && First->Base->isIdenticalTo(*Second->Base) &&
         (First->End <= Second->Begin || Second->End <= First->Begin);
}
