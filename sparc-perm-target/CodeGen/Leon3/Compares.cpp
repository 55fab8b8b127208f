//===- Compares.cpp - Flags from the instruction that computes ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   add %o0, -1, %o0          addcc %o0, -1, %o0
//   cmp %o0, 0         =>     bne .Lloop
//   bne .Lloop
//
// LLVM's peephole pass asks for this, in SSA form. After a logical operation,
// all four flags are those of the compare. After an addition or a subtraction,
// only the zero and the sign flag are, so only some conditions survive.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Leon3/InstrInfo.h"
#include "CodeGen/Leon3/Parts.h"
#include "Sparc.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace perm::sparc;

namespace {

struct FlagSetter {
  unsigned Plain;
  unsigned WithFlags;
  /// Whether it clears the overflow and carry flags, as `cmp x, 0` does.
  bool IsLogical;
};

constexpr FlagSetter Setters[] = {
    {SP::ADDrr, SP::ADDCCrr, false},    {SP::ADDri, SP::ADDCCri, false},
    {SP::SUBrr, SP::SUBCCrr, false},    {SP::SUBri, SP::SUBCCri, false},
    {SP::ANDrr, SP::L3_ANDCCrr, true},  {SP::ANDri, SP::L3_ANDCCri, true},
    {SP::ORrr, SP::L3_ORCCrr, true},    {SP::ORri, SP::L3_ORCCri, true},
    {SP::XORrr, SP::L3_XORCCrr, true},  {SP::XORri, SP::L3_XORCCri, true},
    {SP::ANDNrr, SP::L3_ANDNCCrr, true}};

/// How far above a compare to look.
constexpr unsigned SearchLimit = 32;

} // namespace

/// Null unless \p MI has a form that sets the flags.
static const FlagSetter *setterFor(const MachineInstr &MI) {
  const FlagSetter *Found = find_if(
      Setters, [&](const FlagSetter &S) { return S.Plain == MI.getOpcode(); });
  bool IsPlain = Found != std::end(Setters) && MI.getOperand(1).isReg() &&
                 (MI.getOperand(2).isReg() || MI.getOperand(2).isImm());
  return IsPlain ? Found : nullptr;
}

static bool touchesFlags(const MachineInstr &MI) {
  return MI.isCall() || MI.isInlineAsm() ||
         MI.readsRegister(SP::ICC, nullptr) ||
         MI.definesRegister(SP::ICC, nullptr);
}

/// The condition that means after an addition what \p Code means after a
/// compare of its result with \p Limit.
static std::optional<unsigned> bySignOrZero(unsigned Code, int64_t Limit) {
  if (Limit == -1) {
    if (Code != SPCC::ICC_G && Code != SPCC::ICC_LE)
      return std::nullopt;
    return Code == SPCC::ICC_G ? SPCC::ICC_POS : SPCC::ICC_NEG;
  }
  switch (Code) {
  case SPCC::ICC_E:
  case SPCC::ICC_NE:
    return Code;
  case SPCC::ICC_L:
    return SPCC::ICC_NEG;
  case SPCC::ICC_GE:
    return SPCC::ICC_POS;
  default:
    return std::nullopt;
  }
}

/// Lets whatever reads the flags of \p Compare do without overflow and carry.
/// Changes nothing if that fails.
static bool useSignAndZeroOnly(MachineInstr &Compare, int64_t Limit) {
  MachineBasicBlock &MBB = *Compare.getParent();
  SmallVector<std::pair<MachineOperand *, unsigned>, 2> Changes;
  bool IsLiveOut = any_of(MBB.successors(), [](const MachineBasicBlock *Next) {
    return Next->isLiveIn(SP::ICC);
  });
  for (MachineInstr &MI :
       make_range(std::next(Compare.getIterator()), MBB.instr_end())) {
    if (MI.readsRegister(SP::ICC, nullptr)) {
      std::optional<unsigned> Code =
          MI.getOpcode() == SP::BCOND
              ? bySignOrZero(MI.getOperand(1).getImm(), Limit)
              : std::nullopt;
      if (!Code)
        return false;
      Changes.emplace_back(&MI.getOperand(1), *Code);
    }
    if (MI.definesRegister(SP::ICC, nullptr)) {
      IsLiveOut = false;
      break;
    }
  }
  if (IsLiveOut)
    return false;
  for (auto [Operand, Code] : Changes)
    Operand->setImm(Code);
  return true;
}

/// Whether \p MI is the subtraction that \p Compare makes and throws away.
static bool subtractsTheSame(const MachineInstr &MI,
                             const MachineInstr &Compare) {
  return MI.getOpcode() == SP::SUBrr && Compare.getOpcode() == SP::L3_CMPrr &&
         MI.getOperand(1).isIdenticalTo(Compare.getOperand(0)) &&
         MI.getOperand(2).isIdenticalTo(Compare.getOperand(1)) &&
         MI.getOperand(1).getReg().isVirtual() &&
         MI.getOperand(2).getReg().isVirtual();
}

bool Leon3InstrInfo::analyzeCompare(const MachineInstr &MI, Register &Left,
                                    Register &Right, int64_t &Mask,
                                    int64_t &Value) const {
  const MachineOperand &Second = MI.getOperand(1);
  if (MI.getOperand(0).getSubReg() || (Second.isReg() && Second.getSubReg()))
    return false;
  Left = MI.getOperand(0).getReg();
  Right = Second.isReg() ? Second.getReg() : Register();
  Mask = ~0;
  Value = Second.isImm() ? SignExtend64<32>(Second.getImm()) : 0;
  return true;
}

bool Leon3InstrInfo::optimizeCompareInstr(MachineInstr &Compare, Register Left,
                                          Register Right, int64_t,
                                          int64_t Value,
                                          const MachineRegisterInfo *) const {
  if ((Value != 0 && Value != -1) || !isWanted(Part::Compares))
    return false;
  MachineBasicBlock &MBB = *Compare.getParent();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();

  // Find the instruction whose flags would do.
  MachineInstr *Source = nullptr;
  unsigned Seen = 0;
  for (MachineInstr &MI :
       make_range(std::next(Compare.getReverseIterator()), MBB.instr_rend())) {
    if (MI.isDebugInstr())
      continue;
    if (Right ? subtractsTheSame(MI, Compare)
              : MI.definesRegister(Left, nullptr)) {
      Source = &MI;
      break;
    }
    if (touchesFlags(MI) || ++Seen == SearchLimit)
      return false;
  }
  const FlagSetter *Setter = Source ? setterFor(*Source) : nullptr;
  if (!Setter)
    return false;
  bool GivesSameFlags = Right || (Setter->IsLogical && Value == 0);
  if (!GivesSameFlags && !useSignAndZeroOnly(Compare, Value))
    return false;

  Compare.eraseFromParent();
  Source->setDesc(get(Setter->WithFlags));
  Source->addImplicitDefUseOperands(*MBB.getParent());
  MachineOperand &Result = Source->getOperand(0);
  if (MRI.use_nodbg_empty(Result.getReg())) {
    MRI.markUsesInDebugValueAsUndef(Result.getReg());
    Result.setReg(SP::G0);
  }
  return true;
}
