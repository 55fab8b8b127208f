//===- Memory.h - The memory of one run of a trial --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_TRIAL_MEMORY_H
#define PERM_VERIFY_TRIAL_MEMORY_H

#include "Verify/Trial/Inputs.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DataLayout.h"
#include <map>

namespace perm::verify::trial {

/// Big-endian bytes. A local variable is private until its address escapes. All
/// else is *exposed*: a call can read it, and can start a new *epoch* in which
/// it has other contents.
class Memory {
public:
  Memory(Inputs &Given, const llvm::DataLayout &DL) : Given(Given), DL(DL) {}

  bool holds(uint32_t Address, uint64_t Size) const {
    return Given.exists(Address) && Size <= MaxAccess &&
           regionOf(Address + Size) == regionOf(Address);
  }

  /// \p T guides what is made up for bytes that nobody has yet read or written.
  llvm::APInt read(uint32_t Address, llvm::Type *T);
  void write(uint32_t Address, const llvm::APInt &Bits, llvm::MDNode *Tag);
  /// Whether C's types forbid an access with \p Tag to see what is there.
  bool breaksTypes(uint32_t Address, unsigned Size, llvm::MDNode *Tag) const;

  /// Returns whether the object at \p Address was private.
  bool expose(uint32_t Address);
  void hide(uint32_t Address) { Escaped.erase(regionOf(Address)); }
  /// Forgets all that was written to the object at \p Address.
  void clear(uint32_t Address);
  /// Stands for all that was written to exposed memory in this epoch.
  uint64_t exposedDigest() const;
  void startEpoch();

private:
  static constexpr uint64_t MaxAccess = 4096;

  struct Byte {
    uint8_t Bits;
    /// The type of the store, for type-based alias analysis.
    llvm::MDNode *Tag;
  };

  bool isExposed(uint32_t Address) const;
  uint8_t initialByte(uint32_t Address, unsigned Offset, llvm::Type *T);

  Inputs &Given;
  const llvm::DataLayout &DL;
  std::map<uint32_t, Byte> Written;
  llvm::DenseSet<uint32_t> Escaped;
  unsigned Epoch = 0;
  /// By region, the last epoch that began while a local variable was exposed.
  llvm::DenseMap<uint32_t, unsigned> LocalEpochs;
};

/// The bits of a number or of a vector of numbers, as many as a store writes.
std::optional<llvm::APInt> bitsOf(llvm::Constant *C,
                                  const llvm::DataLayout &DL);

} // namespace perm::verify::trial

#endif
