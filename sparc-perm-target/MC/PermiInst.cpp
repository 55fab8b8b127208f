//===- PermiInst.cpp - Permis in the MC layer -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MC/PermiInst.h"
#include "Encoding/Permi.h"
#include "MC/PermiWidth.h"
#include "MCTargetDesc/SparcMCTargetDesc.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCParsedAsmOperand.h"
#include "llvm/MC/MCRegister.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace perm;
using namespace perm::encoding;

namespace {

struct Form {
  unsigned Opcode;
  Permi::Kind Op;
  uint8_t Size;
};

constexpr Form Forms[] = {
    {SP::PERMI5_2, Permi::Permi5, 2},   {SP::PERMI5_3, Permi::Permi5, 3},
    {SP::PERMI5_4, Permi::Permi5, 4},   {SP::PERMI5_5, Permi::Permi5, 5},
    {SP::PERMI23_4, Permi::Permi23, 4}, {SP::PERMI23_5, Permi::Permi23, 5}};

/// The integer registers by their hardware numbers.
constexpr MCPhysReg Registers[] = {
    SP::G0, SP::G1, SP::G2, SP::G3, SP::G4, SP::G5, SP::G6, SP::G7,
    SP::O0, SP::O1, SP::O2, SP::O3, SP::O4, SP::O5, SP::O6, SP::O7,
    SP::L0, SP::L1, SP::L2, SP::L3, SP::L4, SP::L5, SP::L6, SP::L7,
    SP::I0, SP::I1, SP::I2, SP::I3, SP::I4, SP::I5, SP::I6, SP::I7};

} // namespace

static const Form *findForm(unsigned Opcode) {
  const Form *F =
      find_if(Forms, [&](const Form &F) { return F.Opcode == Opcode; });
  return F == std::end(Forms) ? nullptr : F;
}

static Permi toPermi(const MCInst &MI) {
  const Form *F = findForm(MI.getOpcode());
  assert(F && "not a permi");
  Permi P{F->Op, F->Size};
  for (unsigned I = 0; I < P.Size; ++I)
    P.Regs[I] = find(Registers, MI.getOperand(I).getReg()) - Registers;
  // The assembler has checked its input, but hand-written MIR gets here too.
  if (!isLegal(P))
    report_fatal_error("a permi's operands must be distinct integer registers "
                       "other than %g0",
                       /*gen_crash_diag=*/false);
  return P;
}

static MCInst toInst(const Permi &P) {
  MCInst MI;
  for (const Form &F : Forms)
    if (F.Op == P.Op && F.Size == P.Size)
      MI.setOpcode(F.Opcode);
  // The defs, then the tied uses.
  for (unsigned I = 0; I < 2U * P.Size; ++I)
    MI.addOperand(MCOperand::createReg(Registers[P.Regs[I % P.Size]]));
  return MI;
}

bool perm::sparc::isPermiOpcode(unsigned Opcode) {
  return findForm(Opcode) != nullptr;
}

MCInst perm::sparc::canonicalPermiInst(const MCInst &MI) {
  return toInst(canonicalize(toPermi(MI)));
}

uint64_t perm::sparc::encodePermiInst(const MCInst &MI, uint64_t FixedBits,
                                      const MCSubtargetInfo &STI) {
  return FixedBits | encodePermi(toPermi(MI));
}

MCDisassembler::DecodeStatus
perm::sparc::decodePermiInst(MCInst &MI, uint32_t Word, uint64_t Address,
                             const MCDisassembler *Decoder) {
  std::optional<Permi> P = decodePermi(Word);
  if (!P)
    return MCDisassembler::Fail;
  MI = toInst(*P);
  return MCDisassembler::Success;
}

bool perm::sparc::diagnosePermi(MCTargetAsmParser &Parser, StringRef Mnemonic,
                                const OperandVector &Operands) {
  if (Mnemonic != "permi5" && Mnemonic != "permi23")
    return false;
  auto Refuse = [&](size_t Operand, const Twine &Why) {
    return Parser.Error(Operands[Operand]->getStartLoc(), Mnemonic + Why);
  };
  if (Parser.getSTI().getTargetTriple().getArch() != Triple::sparc)
    return Refuse(0, " exists only on 32-bit big-endian SPARC");

  SmallVector<MCRegister, Permi::MaxSize> Seen;
  for (size_t I = 1; I < Operands.size(); ++I) {
    if (!Operands[I]->isReg() ||
        !is_contained(Registers, Operands[I]->getReg().id()))
      return Refuse(I, " takes only integer registers");
    MCRegister Reg = Operands[I]->getReg();
    if (Reg == SP::G0)
      return Refuse(I, " cannot permute %g0");
    if (is_contained(Seen, Reg))
      return Refuse(I, " names this register twice");
    Seen.push_back(Reg);
  }

  bool IsPermi5 = Mnemonic == "permi5";
  size_t Least = IsPermi5 ? 2 : 4;
  if (Seen.size() < Least || Seen.size() > Permi::MaxSize)
    return Refuse(Seen.size() < Least ? 0 : Permi::MaxSize + 1,
                  Twine(IsPermi5 ? " takes 2 to 5" : " takes 4 or 5") +
                      " registers, not " + Twine(Seen.size()));
  unsigned Width = instructionSet(Parser.getSTI()).width();
  return Seen.size() > Width &&
         Refuse(Width + 1, " names " + Twine(Seen.size()) +
                               " registers, but the width is " + Twine(Width));
}
