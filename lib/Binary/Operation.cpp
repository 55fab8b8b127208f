//===- Operation.cpp - What a word does to the registers ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Binary/Operation.h"
#include "Encoding/Permi.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm;
using namespace perm::binary;

namespace {

struct Fields {
  uint32_t Word;

  unsigned bits(unsigned Low, unsigned Count) const {
    return Word >> Low & ((1U << Count) - 1);
  }
  unsigned op3() const { return bits(19, 6); }
  unsigned rd() const { return bits(25, 5); }
  unsigned rs1() const { return bits(14, 5); }
  /// %g0 in an immediate form.
  unsigned rs2() const { return bits(13, 1) ? 0 : bits(0, 5); }
  unsigned immediate() const { return bits(13, 1) ? bits(0, 13) : 0; }
  RegSet operands() const { return regBit(rs1()) | regBit(rs2()); }
};

enum Op2 : uint8_t { Bicc = 2, Sethi = 4, FBfcc = 6, CBccc = 7 };

enum Op3 : uint8_t {
  Add = 0x00,
  Or = 0x02,
  Xor = 0x03,
  RdY = 0x28,
  WrY = 0x30,
  FpOp1 = 0x34,
  Jmpl = 0x38,
  Rett = 0x39,
  Ticc = 0x3a,
  Flush = 0x3b,
  Save = 0x3c,
  Restore = 0x3d,
};

} // namespace

static void decodeFormat2(Fields F, uint32_t PC, Operation &O) {
  unsigned Op = F.bits(22, 3);
  if (std::optional<encoding::Permi> P = encoding::decodePermi(F.Word)) {
    O.What = Operation::Permi;
    for (unsigned K = 0; K < P->Size; ++K)
      O.Defs = O.Uses |= regBit(P->Regs[K]);
  } else if (Op == Sethi) {
    O.Defs = regBit(F.rd());
  } else if (Op == Bicc || Op == FBfcc || Op == CBccc) {
    constexpr unsigned Never = 0, Always = 8;
    O.What = Operation::Branch;
    O.Annuls = F.bits(29, 1);
    O.MayBeTaken = F.bits(25, 4) != Never;
    O.MayFallThrough = F.bits(25, 4) != Always;
    O.Target = PC + 4 * uint32_t(SignExtend32<22>(F.Word));
  }
}

static Operation::Kind kindOfLogic(Fields F) {
  bool HasOneRegister = (F.rs1() == 0) != (F.rs2() == 0);
  if (F.rd() == 0)
    return Operation::Other;
  if (F.op3() == Or && F.rs1() == 0)
    return HasOneRegister ? Operation::Mov : Operation::Constant;
  if (HasOneRegister && F.immediate() == 0 &&
      F.operands() != (regBit(0) | regBit(F.rd())))
    return Operation::OtherCopy;
  return F.op3() == Xor ? Operation::Xor : Operation::Other;
}

static Operation::Kind kindOfJmpl(Fields F) {
  if (F.rd() == O7)
    return Operation::Call;
  // A function that returns a struct skips the unimp after its call.
  bool Returns = (F.rs1() == O7 || F.rs1() == I7) &&
                 (F.immediate() == 8 || F.immediate() == 12);
  return Returns ? Operation::Return : Operation::Jump;
}

static void decodeArithmetic(Fields F, Operation &O) {
  // Each of these starts a group of four operations.
  unsigned Group = F.op3() & ~3U;
  if (Group == FpOp1)
    return;
  if (Group != RdY)
    O.Uses = F.operands();
  if (Group != WrY && !is_contained({Rett, Ticc, Flush}, Op3(F.op3())))
    O.Defs = regBit(F.rd());
  switch (F.op3()) {
  case Add:
  case Or:
  case Xor:
    O.What = kindOfLogic(F);
    break;
  case Jmpl:
    O.What = kindOfJmpl(F);
    break;
  case Rett:
  case Ticc:
    O.What = Operation::Trap;
    break;
  case Save:
    O.What = Operation::Save;
    break;
  case Restore:
    O.What = Operation::Restore;
    break;
  }
}

static void decodeAccess(Fields F, Operation &O) {
  constexpr unsigned FirstFp = 0x20, Casa = 0x3c;
  constexpr unsigned Ldd = 3, St = 4, Std = 7, Swap = 15;
  O.Uses = F.operands();
  if (F.op3() >= FirstFp && F.op3() != Casa)
    return;
  // The low bits are the same in an alternate space.
  unsigned Op = F.op3() == Casa ? Swap : F.op3() % 16;
  RegSet Data = regBit(F.rd());
  if (Op == Ldd || Op == Std)
    Data |= otherHalves(Data);
  bool IsStore = Op >= St && Op <= Std;
  O.Uses |= IsStore || Op == Swap ? Data : 0;
  O.Defs = IsStore ? 0 : Data;
}

Operation binary::decodeOperation(uint32_t Word, uint32_t PC) {
  Operation O;
  O.Word = Word;
  switch (Word >> 30) {
  case 0:
    decodeFormat2({Word}, PC, O);
    break;
  case 1:
    O.What = Operation::Call;
    O.Target = PC + 4 * Word;
    O.Defs = regBit(O7);
    break;
  case 2:
    decodeArithmetic({Word}, O);
    break;
  default:
    decodeAccess({Word}, O);
  }
  O.Uses &= ~regBit(0);
  O.Defs &= ~regBit(0);
  return O;
}

unsigned Operation::permuted(unsigned R) const {
  encoding::Permi P = *encoding::decodePermi(Word);
  return P.Regs[P.next(find(P.Regs, R) - P.Regs.begin())];
}
