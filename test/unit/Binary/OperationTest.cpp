//===- OperationTest.cpp - Against the model's decoder --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Binary/Operation.h"
#include "Core/Retirement.h"
#include "gtest/gtest.h"
#include <random>

using namespace perm;
using namespace perm::binary;
using model::isAny;
using model::Op;
using model::OpClass;

namespace {

constexpr uint32_t PC = 0x40800000;

/// The integer registers that the model says \p I writes or stores.
RegSet affectedBy(model::Instruction I) {
  RegSet Set = 0;
  model::RegList List = model::affectedRegs(I);
  for (unsigned K = 0; K < List.size(); ++K)
    if (List[K] < NumRegs)
      Set |= regBit(List[K]);
  return Set & ~regBit(0);
}

void expectAgreement(uint32_t Word, model::Instruction I) {
  SCOPED_TRACE(Word);
  Operation O = decodeOperation(Word, PC);
  OpClass Class = model::classOf(I.Opcode);
  EXPECT_EQ(O.What == Operation::Mov, I.Opcode == Op::Mov);
  EXPECT_EQ(O.What == Operation::Permi, Class == OpClass::Permi);
  EXPECT_EQ(O.hasSlot(),
            model::transfersControl(I.Opcode) && I.Opcode != Op::Rett);
  if (O.Target != 0)
    EXPECT_EQ(O.Target, I.Imm);

  RegSet Operands = (regBit(I.Rs1) | regBit(I.Rs2)) & ~regBit(0);
  RegSet Affected = affectedBy(I);
  if (Class == OpClass::Permi)
    Operands = Affected;
  else if (Class == OpClass::Fp)
    Operands = 0;
  bool Stores = isAny(Class, OpClass::Store, OpClass::StoreDouble);
  bool Swaps = isAny(I.Opcode, Op::Swap, Op::SwapA, Op::Cas, Op::CasA);
  EXPECT_EQ(O.Defs, Stores ? 0 : Affected);
  EXPECT_EQ(O.Uses, Operands | (Stores || Swaps ? Affected : 0));
}

TEST(Operation, AgreesWithTheModel) {
  std::mt19937 Random(1);
  unsigned Movs = 0;
  for (unsigned K = 0; K < 300000 && !HasFailure(); ++K) {
    uint32_t Word = Random();
    // Half of the words have %g0 as their first operand.
    if (K % 2)
      Word &= ~(31U << 14);
    model::Instruction I = model::decode(Word, PC);
    // These trap, or have operands that the model does not read.
    if (isAny(I.Opcode, Op::Illegal, Op::Coprocessor, Op::Nop, Op::WrAsr,
              Op::PowerDown, Op::LdControl, Op::LddControl, Op::StControl))
      continue;
    expectAgreement(Word, I);
    Movs += I.Opcode == Op::Mov;
  }
  EXPECT_GT(Movs, 100U);
}

} // namespace
