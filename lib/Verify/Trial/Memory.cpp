//===- Memory.cpp - The memory of one run of a trial ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Trial/Memory.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perm::verify;
using namespace perm::verify::trial;

std::optional<APInt> trial::bitsOf(Constant *C, const DataLayout &DL) {
  if (!C ||
      !(C->getType()->isIntOrIntVectorTy() || C->getType()->isFPOrFPVectorTy()))
    return std::nullopt;
  Type *T = C->getType();
  auto *Bits = dyn_cast_or_null<ConstantInt>(
      T->isIntegerTy()
          ? C
          : ConstantFoldCastOperand(
                Instruction::BitCast, C,
                Type::getIntNTy(C->getContext(), DL.getTypeSizeInBits(T)), DL));
  if (!Bits)
    return std::nullopt;
  return Bits->getValue().zext(DL.getTypeStoreSizeInBits(T));
}

bool Memory::isExposed(uint32_t Address) const {
  return !isa_and_nonnull<AllocaInst>(Given.objectAt(Address)) ||
         Escaped.contains(regionOf(Address));
}

bool Memory::expose(uint32_t Address) {
  return !isExposed(Address) && Escaped.insert(regionOf(Address)).second;
}

/// The byte at \p Offset of the \p T at \p Address.
uint8_t Memory::initialByte(uint32_t Address, unsigned Offset, Type *T) {
  Value *Object = Given.objectAt(Address);
  auto *Global = dyn_cast_or_null<GlobalVariable>(Object);
  bool IsConstant =
      Global && Global->isConstant() && Global->hasDefinitiveInitializer();
  unsigned Since = IsConstant ? 0
                   : isa_and_nonnull<AllocaInst>(Object)
                       ? LocalEpochs.lookup(regionOf(Address))
                       : Epoch;
  auto [Known, IsNew] = Given.Bytes.try_emplace({Since, Address + Offset});
  if (!IsNew)
    return Known->second;

  std::optional<APInt> Bits;
  if (IsConstant) {
    Constant *Part = ConstantFoldLoadFromConst(
        Global->getInitializer(), T,
        APInt(32, Address - Given.startOf(Address)), DL);
    if (auto *Target = dyn_cast_or_null<GlobalObject>(Part))
      Bits = APInt(32, Given.addressOf(*Target));
    else
      Bits = isa_and_nonnull<ConstantPointerNull>(Part) ? APInt(32, 0)
                                                        : bitsOf(Part, DL);
  }
  if (!Bits)
    Bits = bitsOf(Given.value(T, digest({Since, Address})), DL);
  return Known->second = Bits->extractBitsAsZExtValue(8, Bits->getBitWidth() -
                                                             8 * (Offset + 1));
}

APInt Memory::read(uint32_t Address, Type *T) {
  unsigned Size = DL.getTypeStoreSize(T);
  APInt Bits(8 * Size, 0);
  for (unsigned Offset = 0; Offset != Size; ++Offset) {
    auto Found = Written.find(Address + Offset);
    Bits <<= 8;
    Bits |= Found != Written.end() ? Found->second.Bits
                                   : initialByte(Address, Offset, T);
  }
  return Bits;
}

void Memory::write(uint32_t Address, const APInt &Bits, MDNode *Tag) {
  for (unsigned Left = Bits.getBitWidth(); Left != 0; Left -= 8)
    Written[Address++] = {uint8_t(Bits.extractBitsAsZExtValue(8, Left - 8)),
                          Tag};
}

bool Memory::breaksTypes(uint32_t Address, unsigned Size, MDNode *Tag) const {
  auto Located = [](MDNode *Of) {
    AAMDNodes Tags;
    Tags.TBAA = Of;
    return MemoryLocation::getAfter(nullptr, Tags);
  };
  static const TargetLibraryInfoImpl NoLibrary;
  auto Differs = [&](const std::pair<const uint32_t, Byte> &Old) {
    if (!Tag || !Old.second.Tag || Old.second.Tag == Tag)
      return false;
    TargetLibraryInfo Library(NoLibrary);
    AAResults Nothing(Library);
    SimpleAAQueryInfo Query(Nothing);
    return TypeBasedAAResult().alias(Located(Old.second.Tag), Located(Tag),
                                     Query, nullptr) == AliasResult::NoAlias;
  };
  return std::any_of(Written.lower_bound(Address),
                     Written.lower_bound(Address + Size), Differs);
}

void Memory::clear(uint32_t Address) {
  if (Given.exists(Address))
    Written.erase(Written.lower_bound(regionOf(Address) << RegionBits),
                  Written.lower_bound((regionOf(Address) + 1) << RegionBits));
}

uint64_t Memory::exposedDigest() const {
  SmallVector<uint64_t, 64> Parts = {Epoch};
  for (const auto &[Address, Content] : Written)
    if (isExposed(Address))
      Parts.push_back(uint64_t(Address) << 8 | Content.Bits);
  return digest(Parts);
}

void Memory::startEpoch() {
  ++Epoch;
  for (uint32_t Region : Escaped)
    LocalEpochs[Region] = Epoch;
  for (auto It = Written.begin(); It != Written.end();)
    It = isExposed(It->first) ? Written.erase(It) : std::next(It);
}
