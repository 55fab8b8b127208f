//===- Inputs.h - What a trial makes up -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_TRIAL_INPUTS_H
#define PERM_VERIFY_TRIAL_INPUTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/ValueHandle.h"
#include <vector>

namespace perm::verify::trial {

/// Each object has a region of addresses to itself, and starts in its middle.
constexpr unsigned RegionBits = 20;
constexpr uint32_t regionOf(uint32_t Address) { return Address >> RegionBits; }

/// Mixes \p Parts into one number, which is the same in each compilation.
uint64_t digest(llvm::ArrayRef<uint64_t> Parts);

/// The arguments, the results of calls and the contents of memory. Each is made
/// up when it is first asked for, and then stays. A pointer is an i32.
class Inputs {
public:
  /// Many integers will lie near one of \p Numbers.
  Inputs(llvm::LLVMContext &Context, unsigned Seed,
         std::vector<uint64_t> Numbers)
      : Context(&Context), Seed(Seed), Numbers(std::move(Numbers)) {}

  /// The input \p Key, or null if it cannot have type \p T. A pointer may lead
  /// into the object of an earlier one, unless either \p IsAlone.
  llvm::Constant *value(llvm::Type *T, uint64_t Key, bool IsAlone = false);

  /// The address of a global or local variable, or of a function.
  uint32_t addressOf(llvm::Value &Object);
  /// The inverse of that, for any address in the region. Otherwise null.
  llvm::Value *objectAt(uint32_t Address) const;
  bool exists(uint32_t Address) const {
    return regionOf(Address) - FirstRegion < Objects.size();
  }
  uint32_t startOf(uint32_t Address) const {
    return regionOf(Address) << RegionBits | 1U << (RegionBits - 1);
  }

  /// What memory held before the function wrote it, by epoch and address.
  llvm::DenseMap<std::pair<unsigned, uint32_t>, uint8_t> Bytes;

private:
  /// Small numbers that are taken for pointers lead nowhere.
  static constexpr uint32_t FirstRegion = 0x500;
  static constexpr uint32_t MaxRegions = 0xa00;

  uint32_t newObject(llvm::Value *Object);
  uint64_t newInteger(uint64_t Dice) const;
  uint32_t newPointer(uint64_t Dice, bool IsAlone);
  llvm::Constant *newValue(llvm::Type *T, uint64_t Dice, bool IsAlone);

  llvm::LLVMContext *Context;
  unsigned Seed;
  std::vector<uint64_t> Numbers;
  llvm::DenseMap<std::pair<llvm::Type *, uint64_t>, llvm::Constant *> Values;
  /// By region. What a made-up pointer leads to has no name.
  std::vector<llvm::WeakVH> Objects;
  llvm::DenseMap<llvm::Value *, uint32_t> Addresses;
  std::vector<uint32_t> SharedPointers;
};

} // namespace perm::verify::trial

#endif
