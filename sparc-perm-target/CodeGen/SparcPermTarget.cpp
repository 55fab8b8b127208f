//===- SparcPermTarget.cpp - SPARC as a PermTarget ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/SparcPermTarget.h"
#include "CodeGen/Debug/DebugValues.h"
#include "CodeGen/FillerHooks.h"
#include "CodeGen/Perm/PermiInstrs.h"
#include "CodeGen/SparcSemantics.h"
#include "MC/PermiWidth.h"
#include "MCTargetDesc/SparcInstPrinter.h"
#include "SparcSubtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;
using namespace perm::sparc;

namespace {

class SparcPermTarget final : public PermTarget {
public:
  SparcPermTarget() : ShuffleOpcodes(SP::INSTRUCTION_LIST_END) {
    for (unsigned Op = 0; Op != SP::INSTRUCTION_LIST_END; ++Op)
      ShuffleOpcodes[Op] = Op == SP::ORrr || Op == SP::XORrr || isPermi(Op);
  }

  const BitVector &shuffleOpcodes() const override { return ShuffleOpcodes; }

  bool supports(const MachineFunction &MF) const override {
    return !MF.getSubtarget<SparcSubtarget>().is64Bit();
  }

  bool hasPermi(const MachineFunction &MF) const override {
    return MF.getSubtarget<SparcSubtarget>().hasPerm();
  }

  InstructionSet instructionSet(const MachineFunction &MF) const override {
    return sparc::instructionSet(MF.getSubtarget());
  }

  bool isTuned(const MachineFunction &MF) const override {
    return MF.getSubtarget<SparcSubtarget>().hasLeon3Tune();
  }

  const TargetRegisterClass &registers() const override {
    return SP::IntRegsRegClass;
  }

  bool changesWindow(const MachineInstr &MI) const override {
    return is_contained({SP::SAVErr, SP::SAVEri, SP::RESTORErr, SP::RESTOREri},
                        MI.getOpcode());
  }

  ArrayRef<MCPhysReg> exceptionRegisters() const override {
    static constexpr MCPhysReg PointerAndSelector[] = {SP::I0, SP::I1};
    return PointerAndSelector;
  }

  Reg renamedBy(const MachineInstr &MI, Reg R) const override {
    bool IsRenamed = MI.getOpcode() == SP::SAVEri && R >= SP::O0 &&
                     R <= SP::O5 && MI.readsRegister(R, nullptr);
    return IsRenamed ? R - SP::O0 + SP::I0 : 0;
  }

  bool annulsSlot(const MachineInstr &Branch) const override {
    return is_contained({SP::BCONDA, SP::FBCONDA, SP::FBCONDA_V9, SP::BPICCA,
                         SP::BPICCANT, SP::BPFCCA, SP::BPFCCANT},
                        Branch.getOpcode());
  }

  std::string name(Reg R) const override {
    return "%" + StringRef(SparcInstPrinter::getRegisterName(R)).lower();
  }

  const verify::MachineSemantics &semantics() const override {
    return Semantics;
  }

  BitVector writable(const MachineFunction &MF) const override;
  std::optional<perm::Instruction>
  decode(const MachineInstr &MI) const override;
  std::optional<perm::Instruction>
  decodeXor(const MachineInstr &MI) const override;
  bool foldsIntoRestore(const MachineInstr &MI) const override;
  std::optional<unsigned> size(const MachineInstr &MI) const override;
  MachineInstr &emit(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                     const DebugLoc &DL,
                     const perm::Instruction &I) const override;

private:
  BitVector ShuffleOpcodes;
  SparcSemantics Semantics;
};

} // namespace

static bool isInRegister(Reg R) { return R >= SP::I0 && R <= SP::I7; }
static bool isLocalRegister(Reg R) { return R >= SP::L0 && R <= SP::L7; }

static Reg operand(const MachineInstr &MI, unsigned N) {
  return MI.getOperand(N).getReg();
}

/// The code tells, since MIR files do not record which functions are leaves.
static bool hasWindow(const MachineFunction &MF) {
  // Leon3/Window.h may have moved the save to the top of a later block.
  return any_of(MF.front().instrs(), isSave) ||
         any_of(MF, [&](const MachineBasicBlock &MBB) {
           auto First = MBB.getFirstNonDebugInstr();
           return First != MBB.end() && isSave(*First);
         });
}

BitVector SparcPermTarget::writable(const MachineFunction &MF) const {
  bool HasWindow = hasWindow(MF);
  BitVector Writable(SP::NUM_TARGET_REGS);
  for (MCPhysReg R : registers()) {
    // Without a window, %o7 is the return address, which retl does not list.
    bool IsCallers = isInRegister(R) || isLocalRegister(R) || R == SP::O7;
    if (!MF.getRegInfo().isReserved(R) && (HasWindow || !IsCallers))
      Writable.set(R);
  }
  return Writable;
}

std::optional<perm::Instruction>
SparcPermTarget::decode(const MachineInstr &MI) const {
  if (!ShuffleOpcodes[MI.getOpcode()])
    return std::nullopt;
  if (MI.getOpcode() != SP::ORrr)
    return decodePermi(MI);
  // %g0 as the source is the constant zero, and as the destination a nop.
  Reg To = operand(MI, 0);
  Reg Left = operand(MI, 1);
  Reg Right = operand(MI, 2);
  if ((Left == SP::G0) == (Right == SP::G0) || To == SP::G0)
    return std::nullopt;
  return perm::Instruction{Opcode::Mov, {Left == SP::G0 ? Right : Left, To}};
}

std::optional<perm::Instruction>
SparcPermTarget::decodeXor(const MachineInstr &MI) const {
  if (MI.getOpcode() != SP::XORrr)
    return std::nullopt;
  Reg To = operand(MI, 0);
  Reg Left = operand(MI, 1);
  Reg Right = operand(MI, 2);
  if ((Left == To) == (Right == To))
    return std::nullopt;
  return perm::Instruction{Opcode::Xor, {Left == To ? Right : Left, To}};
}

/// The cases of tryCombineRestoreWithPrevInst in the delay-slot filler.
static bool restoreCanCompute(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case SP::ADDrr:
  case SP::ADDri:
    return true;
  case SP::ORrr:
    return operand(MI, 1) == SP::G0 || operand(MI, 2) == SP::G0;
  case SP::ORri:
    return operand(MI, 1) == SP::G0 ||
           (MI.getOperand(2).isImm() && MI.getOperand(2).getImm() == 0);
  case SP::SETHIi:
    return MI.getOperand(1).isImm() && isInt<3>(MI.getOperand(1).getImm());
  default:
    return false;
  }
}

/// The restore goes into the delay slot of \p Exit. By then a tail call has
/// written %o7, or read its target.
static bool mayRunInSlotOf(const MachineInstr &MI, const MachineInstr &Exit) {
  if (Exit.getOpcode() == SP::TAIL_CALL)
    return !MI.readsRegister(SP::O7, /*TRI=*/nullptr);
  return Exit.getOpcode() != SP::TAIL_CALLri ||
         operand(Exit, 0) != operand(MI, 0);
}

bool SparcPermTarget::foldsIntoRestore(const MachineInstr &MI) const {
  if (!restoreCanCompute(MI) || !isInRegister(operand(MI, 0)))
    return false;
  auto End = MI.getParent()->instr_end();
  auto Next = next_nodbg(MI.getIterator(), End);
  if (Next == End || Next->getOpcode() != SP::RESTORErr)
    return false;
  auto Exit = next_nodbg(Next, End);
  return Exit == End || mayRunInSlotOf(MI, *Exit);
}

std::optional<unsigned> SparcPermTarget::size(const MachineInstr &MI) const {
  constexpr unsigned Word = 4;
  if (MI.isMetaInstruction())
    return 0;
  if (MI.isInlineAsm()) {
    if (StringRef(MI.getOperand(0).getSymbolName()).trim().empty())
      return 0;
    return std::nullopt;
  }
  if (MI.getOpcode() == SP::GETPCX) {
    const TargetMachine &TM = MI.getMF()->getTarget();
    if (TM.isPositionIndependent())
      return 4 * Word;
    if (TM.getCodeModel() == CodeModel::Small)
      return 2 * Word;
  }
  if (MI.isPseudo(MachineInstr::IgnoreBundle) &&
      MI.getOpcode() <= TargetOpcode::GENERIC_OP_END)
    return std::nullopt;
  return MI.getOpcode() == SP::GETPCX ? std::nullopt : std::optional(Word);
}

MachineInstr &SparcPermTarget::emit(MachineBasicBlock &MBB,
                                    MachineBasicBlock::iterator At,
                                    const DebugLoc &DL,
                                    const perm::Instruction &I) const {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  auto Build = [&](unsigned Op) { return BuildMI(MBB, At, DL, TII.get(Op)); };

  if (I.Op == Opcode::Mov)
    return *Build(SP::ORrr).addDef(I.Regs[1]).addUse(SP::G0).addUse(I.Regs[0]);
  if (I.Op == Opcode::Xor)
    return *Build(SP::XORrr).addDef(I.Regs[1]).addUse(I.Regs[1]).addUse(
        I.Regs[0]);
  return emitPermi(MBB, At, DL, I);
}

const PermTarget &sparc::sparcTarget() {
  static const SparcPermTarget Target;
  return Target;
}

void sparc::beforeFillingSlot(MachineInstr &Filler, MachineInstr &Delayed) {
  prepareToFillSlot(Filler, Delayed, sparcTarget());
}

void sparc::beforeFoldingRestore(MachineInstr &Restore) {
  prepareToFoldRestore(Restore, sparcTarget());
}
