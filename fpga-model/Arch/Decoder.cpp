//===- Decoder.cpp - From instruction words to operations -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arch/Fpu.h"
#include "Arch/Instruction.h"
#include "Arch/Spaces.h"
#include "Encoding/Permi.h"
#include <algorithm>

using namespace perm;
using namespace perm::encoding;
using namespace perm::model;

namespace {

/// The fields of an instruction word, named as in the SPARC V8 manual.
struct Fields {
  uint32_t Word;

  uint8_t bits(unsigned Low, unsigned Count) const {
    return (Word >> Low) & ((1U << Count) - 1);
  }
  uint32_t signExtended(unsigned Count) const {
    return uint32_t(int32_t(Word << (32 - Count)) >> (32 - Count));
  }
  uint8_t op2() const { return bits(22, 3); }
  uint8_t op3() const { return bits(19, 6); }
  uint8_t rd() const { return bits(25, 5); }
  uint8_t rs1() const { return bits(14, 5); }
  uint8_t rs2() const { return bits(0, 5); }
  uint8_t asi() const { return bits(5, 8); }
  bool hasImmediate() const { return bits(13, 1); }
  uint8_t destination() const { return rd() ? rd() : DiscardReg; }

  Instruction format3(Op O) const {
    if (hasImmediate())
      return {O, destination(), rs1(), 0, signExtended(13)};
    return {O, destination(), rs1(), rs2(), 0};
  }
};

constexpr Op Bad = Op::Illegal;
constexpr Op Cop = Op::Coprocessor;

// clang-format off
constexpr Op ArithmeticOps[64] = {
    Op::Add,    Op::And,    Op::Or,       Op::Xor,
    Op::Sub,    Op::AndN,   Op::OrN,      Op::XNor,
    Op::AddX,   Bad,        Op::UMul,     Op::SMul,
    Op::SubX,   Bad,        Op::UDiv,     Op::SDiv,
    Op::AddCC,  Op::AndCC,  Op::OrCC,     Op::XorCC,
    Op::SubCC,  Op::AndNCC, Op::OrNCC,    Op::XNorCC,
    Op::AddXCC, Bad,        Op::UMulCC,   Op::SMulCC,
    Op::SubXCC, Bad,        Op::UDivCC,   Op::SDivCC,
    Op::TAddCC, Op::TSubCC, Op::TAddCCTV, Op::TSubCCTV,
    Op::MulSCC, Op::Sll,    Op::Srl,      Op::Sra,
    Op::RdY,    Op::RdPsr,  Op::RdWim,    Op::RdTbr,
    Bad,        Bad,        Bad,          Bad,
    Op::WrY,    Op::WrPsr,  Op::WrWim,    Op::WrTbr,
    Op::FpOp,   Op::FpOp,   Cop,          Cop,
    Op::Jmpl,   Op::Rett,   Op::Ticc,     Op::Flush,
    Op::Save,   Op::Restore, Bad,         Bad};

constexpr Op MemoryOps[64] = {
    Op::Ld,   Op::LdUB,    Op::LdUH,  Op::Ldd,
    Op::St,   Op::StB,     Op::StH,   Op::Std,
    Bad,      Op::LdSB,    Op::LdSH,  Bad,
    Bad,      Op::LdStUB,  Bad,       Op::Swap,
    Op::LdA,  Op::LdUBA,   Op::LdUHA, Op::LddA,
    Op::StA,  Op::StBA,    Op::StHA,  Op::StdA,
    Bad,      Op::LdSBA,   Op::LdSHA, Bad,
    Bad,      Op::LdStUBA, Bad,       Op::SwapA,
    Op::LdF,  Op::LdFsr,   Bad,       Op::LddF,
    Op::StF,  Op::StFsr,   Op::StdFq, Op::StdF,
    Bad,      Bad,         Bad,       Bad,
    Bad,      Bad,         Bad,       Bad,
    Cop,      Cop,         Bad,       Cop,
    Cop,      Cop,         Cop,       Cop,
    Bad,      Bad,         Bad,       Bad,
    Op::CasA, Bad,         Bad,       Bad};

constexpr Op BranchOps[16] = {
    Op::BN,   Op::BE,  Op::BLE,  Op::BL,
    Op::BLEU, Op::BCS, Op::BNeg, Op::BVS,
    Op::BA,   Op::BNE, Op::BG,   Op::BGE,
    Op::BGU,  Op::BCC, Op::BPos, Op::BVC};
// clang-format on

constexpr unsigned PowerDownAsr = 19;

Instruction fromPermi(const Permi &P) {
  Instruction I{P.Op == Permi::Permi5 ? Op::Permi5 : Op::Permi23, P.Regs[0]};
  for (unsigned K = 1; K < Permi::MaxSize; ++K)
    I.Imm |= uint32_t(P.Regs[std::min(K, P.Size - 1U)]) << (8 * (K - 1));
  return I;
}

Instruction decodeFormat2(Fields F, uint32_t PC) {
  uint32_t Target = PC + (F.signExtended(22) << 2);
  switch (F.op2()) {
  case 0:
    if (std::optional<Permi> P = decodePermi(F.Word))
      return fromPermi(*P);
    return {Bad};
  case 2:
    return {BranchOps[F.bits(25, 4)], F.rd(), 0, 0, Target};
  case 4:
    if (F.Word == 0x01000000)
      return {Op::Nop};
    return {Op::Set, F.destination(), 0, 0, F.Word << 10};
  case 6:
    return {Op::FBranch, F.rd(), 0, 0, Target};
  case 7:
    return {Cop};
  default:
    return {Bad};
  }
}

Instruction decodeArithmetic(Fields F) {
  Instruction I = F.format3(ArithmeticOps[F.op3()]);
  switch (I.Opcode) {
  case Op::Or:
    if (I.Rs1 == 0 && I.Rs2 == 0)
      I.Opcode = Op::Set;
    else if (I.Rs1 == 0 && F.rd() != 0)
      I.Opcode = Op::Mov;
    return I;
  case Op::RdY:
    return {F.rs1() ? Op::RdAsr : Op::RdY, I.Rd, 0, 0, F.rs1()};
  case Op::RdPsr:
  case Op::RdWim:
  case Op::RdTbr:
    return {I.Opcode, I.Rd};
  case Op::WrY:
    if (F.rd() != 0)
      I.Opcode = F.rd() == PowerDownAsr ? Op::PowerDown : Op::WrAsr;
    return I;
  case Op::Ticc:
    I.Rd = F.rd();
    return I;
  case Op::FpOp:
    return decodeFpOp(F.Word);
  default:
    return I;
  }
}

Instruction decodeMemory(Fields F) {
  Instruction I = F.format3(MemoryOps[F.op3()]);
  OpClass Class = classOf(I.Opcode);
  if (Class == OpClass::FpLoad || Class == OpClass::FpStore) {
    I.Rd = fpAccessWidth(I.Opcode) == 2 ? F.rd() & ~1 : F.rd();
    return I;
  }
  if ((Class == OpClass::LoadDouble || Class == OpClass::StoreDouble) &&
      F.rd() % 2)
    return {Bad};
  if (!has(I.Opcode, traits::Alternate))
    return I;

  if (F.hasImmediate())
    return {Bad};
  if (I.Opcode == Op::CasA && F.asi() == asi::UserData) {
    I.Opcode = Op::Cas;
    return I;
  }
  I.Imm = F.asi() & asi::Mask;
  if (asi::isMemory(I.asi()))
    return I;
  if (Class == OpClass::Store || Class == OpClass::StoreDouble)
    I.Opcode = Op::StControl;
  else
    I.Opcode = Class == OpClass::LoadDouble ? Op::LddControl : Op::LdControl;
  return I;
}

} // namespace

Instruction model::decode(uint32_t Word, uint32_t PC) {
  Fields F{Word};
  switch (Word >> 30) {
  case 0:
    return decodeFormat2(F, PC);
  case 1:
    return {Op::Call, 15, 0, 0, PC + (Word << 2)};
  case 2:
    return decodeArithmetic(F);
  default:
    return decodeMemory(F);
  }
}
