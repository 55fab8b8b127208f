//===- Disassembler.cpp - Instruction words as text -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Trace/Disassembler.h"
#include "Arch/Hex.h"
#include "Core/Retirement.h"
#include "Encoding/Permi.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace perm::encoding;
using namespace perm::model;

static constexpr char TripleName[] = "sparc-unknown-elf";

static const Target &sparcTarget() {
  LLVMInitializeSparcTargetInfo();
  LLVMInitializeSparcTargetMC();
  LLVMInitializeSparcDisassembler();
  std::string Ignored;
  return *TargetRegistry::lookupTarget(TripleName, Ignored);
}

struct Disassembler::Llvm {
  const Target &Sparc = sparcTarget();
  std::unique_ptr<MCRegisterInfo> Regs{Sparc.createMCRegInfo(TripleName)};
  std::unique_ptr<MCAsmInfo> Asm{
      Sparc.createMCAsmInfo(*Regs, TripleName, MCTargetOptions())};
  std::unique_ptr<MCInstrInfo> Instrs{Sparc.createMCInstrInfo()};
  std::unique_ptr<MCSubtargetInfo> Subtarget{
      Sparc.createMCSubtargetInfo(TripleName, "leon3", "+hasleoncasa")};
  MCContext Context{Triple(TripleName), Asm.get(), Regs.get(), Subtarget.get()};
  std::unique_ptr<MCDisassembler> Decoder{
      Sparc.createMCDisassembler(*Subtarget, Context)};
  std::unique_ptr<MCInstPrinter> Printer{
      Sparc.createMCInstPrinter(Triple(TripleName), 0, *Asm, *Instrs, *Regs)};
};

Disassembler::Disassembler() : MC(std::make_unique<Llvm>()) {}
Disassembler::~Disassembler() = default;

std::string Disassembler::text(uint32_t Word, uint32_t PC) const {
  std::string Text;
  raw_string_ostream OS(Text);
  if (std::optional<Permi> P = decodePermi(Word)) {
    OS << (P->Op == Permi::Permi5 ? "permi5 " : "permi23 ");
    interleaveComma(ArrayRef(P->Regs).take_front(P->Size), OS,
                    [&](unsigned R) { OS << regName(R); });
    return Text;
  }

  // LLVM also knows V9, whose instructions are illegal here.
  Instruction Decoded = decode(Word, PC);
  uint8_t Bytes[4];
  support::endian::write32be(Bytes, Word);
  MCInst Inst;
  uint64_t Size;
  if ((Decoded.Opcode == Op::Illegal && Word >> 22) ||
      MC->Decoder->getInstruction(Inst, Size, Bytes, PC, nulls()) !=
          MCDisassembler::Success)
    return ".word " + hex(Word);
  // LLVM 19 leaves the offset of an address without its sign.
  bool HasOffset = accessesMemory(Decoded.Opcode) ||
                   isAny(Decoded.Opcode, Op::Jmpl, Op::Rett, Op::Flush);
  for (MCOperand &Operand : Inst)
    if (HasOffset && Operand.isImm())
      Operand.setImm(SignExtend64<13>(Operand.getImm()));
  MC->Printer->printInst(&Inst, PC, "", *MC->Subtarget, OS);
  auto [Mnemonic, Operands] = getToken(Text, " \t");
  if (transfersControl(Decoded.Opcode) &&
      !isAny(Decoded.Opcode, Op::Jmpl, Op::Rett))
    return Mnemonic.str() + " " + hex(Decoded.Imm);
  return StringRef((Mnemonic + " " + Operands.trim()).str()).rtrim().str();
}
