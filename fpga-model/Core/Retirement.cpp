//===- Retirement.cpp - What each instruction has done --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Retirement.h"
#include "Arch/Fpu.h"

using namespace perm;
using namespace perm::model;

bool model::isStore(Op O) {
  OpClass C = classOf(O);
  return C == OpClass::Store || C == OpClass::StoreDouble ||
         C == OpClass::FpStore;
}

RegList model::affectedGroup(Instruction I) {
  RegList List;
  auto Add = [&](unsigned First, unsigned Count) {
    for (unsigned R = First; R < First + Count; ++R)
      if (R != 0)
        List.append(R);
  };
  switch (classOf(I.Opcode)) {
  case OpClass::LoadDouble:
  case OpClass::StoreDouble:
    Add(I.Rd % DiscardReg, 2);
    break;
  case OpClass::Permi:
    for (unsigned R : I.permiRegs())
      if (!List.size() || R != List[List.size() - 1])
        Add(R, 1);
    break;
  case OpClass::Fp:
    Add(RegList::FirstFpReg + I.Rd, FpOpInfos[I.Imm].RdWidth);
    break;
  case OpClass::FpLoad:
  case OpClass::FpStore:
    Add(RegList::FirstFpReg + I.Rd, fpAccessWidth(I.Opcode));
    break;
  default:
    break;
  }
  return List;
}

std::string model::regName(unsigned R) {
  if (R >= RegList::FirstFpReg)
    return "%f" + std::to_string(R - RegList::FirstFpReg);
  if (R == RegSP || R == RegFP)
    return R == RegSP ? "%sp" : "%fp";
  return {'%', "goli"[R / 8], char('0' + R % 8)};
}
