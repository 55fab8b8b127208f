//===- TextTest.cpp - Words through the disassembler and assembler --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Encoding/Permi.h"
#include "Words.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <gtest/gtest.h>
#include <numeric>
#include <random>

using namespace llvm;

namespace {

/// Keeps the words of the instructions that the assembler emits.
class WordStreamer : public MCStreamer {
public:
  WordStreamer(MCContext &Context, const MCCodeEmitter &Emitter)
      : MCStreamer(Context), Emitter(Emitter) {}

  void emitInstruction(const MCInst &MI, const MCSubtargetInfo &STI) override {
    SmallVector<char, 4> Bytes;
    SmallVector<MCFixup, 1> Fixups;
    Emitter.encodeInstruction(MI, Bytes, Fixups, STI);
    Words.push_back(support::endian::read32be(Bytes.data()));
  }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
  void emitZerofill(MCSection *, MCSymbol *, uint64_t, Align, SMLoc) override {}

  std::vector<uint32_t> Words;

private:
  const MCCodeEmitter &Emitter;
};

const Target &sparc() {
  LLVMInitializeSparcTargetInfo();
  LLVMInitializeSparcTargetMC();
  LLVMInitializeSparcAsmParser();
  LLVMInitializeSparcDisassembler();
  std::string Error;
  return *TargetRegistry::lookupTarget("sparc", Error);
}

class PermiText : public testing::Test {
protected:
  template <class T> using Own = std::unique_ptr<T>;

  /// Expects that the disassembler takes just the legal ones of the words with
  /// these indices, and that their text assembles to them. Returns how many.
  size_t roundTrip(ArrayRef<uint32_t> Indices) {
    SourceMgr Sources;
    MCContext Context(Sparc, Asm.get(), Registers.get(), STI.get(), &Sources);
    Own<MCObjectFileInfo> File(T.createMCObjectFileInfo(Context, false));
    Context.setObjectFileInfo(File.get());

    Own<MCDisassembler> Disassembler(T.createMCDisassembler(*STI, Context));
    std::vector<uint32_t> Legal;
    std::string Text;
    raw_string_ostream Out(Text);
    for (uint32_t Index : Indices) {
      uint32_t Word = wordOfShape(Index);
      std::array<uint8_t, 4> Bytes;
      support::endian::write32be(Bytes.data(), Word);
      MCInst MI;
      uint64_t Size = 0;
      bool Decoded =
          Disassembler->getInstruction(MI, Size, Bytes, 0, nulls()) ==
          MCDisassembler::Success;
      EXPECT_EQ(Decoded, perm::encoding::decodePermi(Word).has_value()) << Word;
      if (!Decoded)
        continue;
      Legal.push_back(Word);
      Printer->printInst(&MI, 0, "", *STI, Out);
      Out << '\n';
    }

    Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
    Own<MCCodeEmitter> Emitter(T.createMCCodeEmitter(*Instructions, Context));
    WordStreamer Assembled(Context, *Emitter);
    Own<MCAsmParser> Parser(
        createMCAsmParser(Sources, Context, Assembled, *Asm));
    Own<MCTargetAsmParser> SparcParser(
        T.createMCAsmParser(*STI, *Parser, *Instructions, Options));
    Parser->setTargetParser(*SparcParser);
    EXPECT_FALSE(Parser->Run(/*NoInitialTextSection=*/false));
    EXPECT_EQ(Assembled.Words, Legal);
    return Legal.size();
  }

private:
  const Target &T = sparc();
  Triple Sparc{"sparc"};
  MCTargetOptions Options;
  Own<MCRegisterInfo> Registers{T.createMCRegInfo("sparc")};
  Own<MCAsmInfo> Asm{T.createMCAsmInfo(*Registers, "sparc", Options)};
  Own<MCInstrInfo> Instructions{T.createMCInstrInfo()};
  Own<MCSubtargetInfo> STI{T.createMCSubtargetInfo("sparc", "leon3", "+perm")};
  Own<MCInstPrinter> Printer{
      T.createMCInstPrinter(Sparc, 0, *Asm, *Instructions, *Registers)};
};

TEST_F(PermiText, SeededSample) {
  std::mt19937 Random(1);
  std::vector<uint32_t> Indices;
  for (unsigned I = 0; I < 200000; ++I) {
    uint32_t Index = Random() % ShapeCount;
    // Few random words have fewer than five operands, so pad some.
    for (unsigned Field = I % 4; Field-- > 0;)
      Index = (Index & ~(31U << 5 * Field)) | (Index >> 5 & 31U << 5 * Field);
    Indices.push_back(Index);
  }
  EXPECT_GT(roundTrip(Indices), Indices.size() / 2);
}

// The target check-every-word runs this.
TEST_F(PermiText, DISABLED_EveryWord) {
  std::vector<uint32_t> Indices(1U << 17);
  size_t Legal = 0;
  for (uint32_t At = 0; At < ShapeCount && !HasFailure();
       At += Indices.size()) {
    std::iota(Indices.begin(), Indices.end(), At);
    Legal += roundTrip(Indices);
  }
  EXPECT_EQ(Legal, LegalCount);
}

} // namespace
