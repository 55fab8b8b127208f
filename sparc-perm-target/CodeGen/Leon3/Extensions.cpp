//===- Extensions.cpp - Extensions that change nothing --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Extensions.h"
#include "CodeGen/Leon3/Parts.h"
#include "SparcSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace perm::sparc;

namespace {

/// The values that fit so many bits, with or without a sign.
struct Width {
  unsigned Bits;
  bool IsSigned;

  bool holds(int32_t Value) const {
    return IsSigned ? isIntN(Bits, Value) : Value >= 0 && isUIntN(Bits, Value);
  }
  bool holds(Width Other) const {
    return (IsSigned || !Other.IsSigned) &&
           Other.Bits + (IsSigned != Other.IsSigned) <= Bits;
  }
};

struct Extension {
  Register Source;
  Width To;
};

/// How many definitions are visited for one extension.
constexpr unsigned SearchLimit = 32;

} // namespace

char ExtensionsPass::ID = 0;

/// The instruction that defines the whole of \p MO, if there is one.
static const MachineInstr *makerOf(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg()
             ? MO.getParent()->getMF()->getRegInfo().getVRegDef(MO.getReg())
             : nullptr;
}

/// The value of an immediate, or of a register that is set to a constant.
static std::optional<int32_t> constantOf(const MachineOperand &MO) {
  if (MO.isImm())
    return static_cast<int32_t>(MO.getImm());
  if (MO.isReg() && MO.getReg() == SP::G0)
    return 0;
  const MachineInstr *MI = makerOf(MO);
  if (!MI || MI->getNumOperands() < 2 || !MI->getOperand(1).isImm())
    return std::nullopt;
  auto First = static_cast<uint32_t>(MI->getOperand(1).getImm());
  switch (MI->getOpcode()) {
  case SP::L3_SETLO:
    return First;
  case SP::L3_SETHI:
    return First << 10;
  case SP::L3_SET:
    return (First << 10) | MI->getOperand(2).getImm();
  default:
    return std::nullopt;
  }
}

static std::optional<Extension> asExtension(const MachineInstr &MI) {
  unsigned Opcode = MI.getOpcode();
  if (!is_contained({SP::ANDri, SP::ANDrr, SP::ANDNrr, SP::SRLri, SP::SRAri},
                    Opcode))
    return std::nullopt;
  const MachineInstr *Maker = makerOf(MI.getOperand(1));
  std::optional<int32_t> Constant = constantOf(MI.getOperand(2));
  if (!Maker || !Constant)
    return std::nullopt;
  if (Opcode == SP::SRLri || Opcode == SP::SRAri) {
    if (Maker->getOpcode() != SP::SLLri || !makerOf(Maker->getOperand(1)) ||
        constantOf(Maker->getOperand(2)) != Constant)
      return std::nullopt;
    return Extension{Maker->getOperand(1).getReg(),
                     {32U - *Constant, Opcode == SP::SRAri}};
  }
  uint32_t Mask = Opcode == SP::ANDNrr ? ~*Constant : *Constant;
  if (!isMask_32(Mask))
    return std::nullopt;
  return Extension{MI.getOperand(1).getReg(),
                   {static_cast<unsigned>(popcount(Mask)), false}};
}

/// What \p MI's result fits, whatever its inputs are.
static std::optional<Width> widthOf(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case SP::LDUBri:
  case SP::LDUBrr:
    return Width{8, false};
  case SP::LDUHri:
  case SP::LDUHrr:
    return Width{16, false};
  case SP::LDSBri:
  case SP::LDSBrr:
    return Width{8, true};
  case SP::LDSHri:
  case SP::LDSHrr:
    return Width{16, true};
  case SP::SRLri:
  case SP::SRAri:
    return Width{static_cast<unsigned>(32 - MI.getOperand(2).getImm()),
                 MI.getOpcode() == SP::SRAri};
  case SP::ANDri:
  case SP::ANDrr:
    if (std::optional<int32_t> Mask = constantOf(MI.getOperand(2)))
      return Width{static_cast<unsigned>(bit_width<uint32_t>(*Mask)), false};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

static bool changesNothing(const Extension &E, const MachineRegisterInfo &MRI) {
  SmallSetVector<const MachineInstr *, 8> Makers;
  Makers.insert(MRI.getVRegDef(E.Source));
  for (unsigned I = 0; I != Makers.size(); ++I) {
    const MachineInstr *MI = Makers[I];
    if (!MI || I == SearchLimit)
      return false;
    if (std::optional<Width> Fits = widthOf(*MI); Fits && E.To.holds(*Fits))
      continue;
    // The result of these fits a width if each input does.
    if (!MI->isPHI() && !MI->isCopy() &&
        !is_contained({SP::ORrr, SP::ORri, SP::XORrr, SP::XORri, SP::ANDrr},
                      MI->getOpcode()))
      return false;
    for (const MachineOperand &MO : MI->explicit_uses()) {
      if (MO.isMBB())
        continue;
      if (std::optional<int32_t> Constant = constantOf(MO)) {
        if (!E.To.holds(*Constant))
          return false;
      } else {
        Makers.insert(makerOf(MO));
      }
    }
  }
  return true;
}

void ExtensionsPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.setPreservesCFG();
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool ExtensionsPass::runOnMachineFunction(MachineFunction &MF) {
  if (!isWanted(Part::Extensions, MF))
    return false;
  MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (std::optional<Extension> E = asExtension(MI);
          E && changesNothing(*E, MRI)) {
        MRI.clearKillFlags(E->Source);
        BuildMI(MBB, MI, MI.getDebugLoc(),
                MF.getSubtarget().getInstrInfo()->get(TargetOpcode::COPY),
                MI.getOperand(0).getReg())
            .addReg(E->Source);
        MI.eraseFromParent();
        Changed = true;
      }
  return Changed;
}
