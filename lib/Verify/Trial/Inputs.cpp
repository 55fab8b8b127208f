//===- Inputs.cpp - What a trial makes up ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Trial/Inputs.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace perm::verify;
using namespace perm::verify::trial;

/// Counts and indices below this keep loops short.
static constexpr unsigned Small = 20;

uint64_t trial::digest(ArrayRef<uint64_t> Parts) {
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Parts.data()),
                              Parts.size() * sizeof(uint64_t)));
}

/// Takes a number below \p Sides off \p Dice.
static unsigned roll(uint64_t &Dice, unsigned Sides) {
  return std::exchange(Dice, Dice / Sides) % Sides;
}

/// With no region left, the object lies where no access succeeds.
uint32_t Inputs::newObject(Value *Object) {
  if (Objects.size() == MaxRegions)
    return startOf(0);
  Objects.emplace_back(Object);
  return startOf((FirstRegion + Objects.size() - 1) << RegionBits);
}

uint32_t Inputs::addressOf(Value &Object) {
  auto [Known, IsNew] = Addresses.try_emplace(&Object);
  if (IsNew)
    Known->second = newObject(&Object);
  return Known->second;
}

Value *Inputs::objectAt(uint32_t Address) const {
  if (!exists(Address))
    return nullptr;
  return Objects[regionOf(Address) - FirstRegion];
}

/// One trial in four has only small numbers, and so seldom overflows.
uint64_t Inputs::newInteger(uint64_t Dice) const {
  unsigned Kind = Seed % 4 == 0 ? 0 : roll(Dice, 8);
  if (Kind < 3 || (Kind < 7 && Numbers.empty()))
    return roll(Dice, Small);
  if (Kind == 7)
    return digest(Dice);
  uint64_t Number = Numbers[roll(Dice, Numbers.size())];
  return Kind == 6 ? Number + roll(Dice, 3) - 1 : Number;
}

uint32_t Inputs::newPointer(uint64_t Dice, bool IsAlone) {
  if (IsAlone)
    return newObject(nullptr);
  unsigned Kind = roll(Dice, 8);
  if (Kind == 0)
    return 0;
  if (Kind < 4 && !SharedPointers.empty()) {
    uint32_t Earlier = SharedPointers[roll(Dice, SharedPointers.size())];
    return Earlier + 4 * roll(Dice, Small);
  }
  return SharedPointers.emplace_back(newObject(nullptr));
}

Constant *Inputs::newValue(Type *T, uint64_t Dice, bool IsAlone) {
  if (T->isPointerTy())
    return ConstantInt::get(Type::getInt32Ty(*Context),
                            newPointer(Dice, IsAlone));
  if (T->isIntOrIntVectorTy())
    return ConstantInt::get(
        T, APInt(64, newInteger(Dice)).sextOrTrunc(T->getScalarSizeInBits()));
  if (T->isFPOrFPVectorTy())
    return ConstantFP::get(T, (roll(Dice, 1024) - 256.0) / 16);
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct)
    return nullptr;
  SmallVector<Constant *> Fields;
  for (Type *Field : Struct->elements())
    if (!Fields.emplace_back(newValue(Field, Dice = digest(Dice), IsAlone)))
      return nullptr;
  return ConstantStruct::getAnon(*Context, Fields);
}

Constant *Inputs::value(Type *T, uint64_t Key, bool IsAlone) {
  Constant *&Known = Values[{T, Key}];
  if (!Known)
    Known = newValue(T, digest({Seed, Key}), IsAlone);
  return Known;
}
