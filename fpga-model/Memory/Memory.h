//===- Memory.h - The guest's RAM -------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_MEMORY_H
#define PERM_MEMORY_MEMORY_H

#include "Memory/ZeroPages.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Endian.h"
#include <vector>

namespace perm::model {

constexpr uint32_t RamBase = 0x40000000;
constexpr uint32_t MaxRamSize = 0x40000000;

/// Keeps something that it has derived from instructions in RAM.
class CodeWatcher {
public:
  virtual ~CodeWatcher() = default;
  /// The words from \p Begin up to \p End are about to change.
  virtual void overwriting(uint32_t Begin, uint32_t End) = 0;
};

/// Bytes, which any number of cores may share.
class Memory {
public:
  static llvm::Expected<std::unique_ptr<Memory>> create(uint32_t Size);
  explicit Memory(ZeroPages Pages)
      : Pages(std::move(Pages)), Size(this->Pages.size()) {}

  uint32_t size() const { return Size; }
  bool contains(uint32_t Address) const { return Address - RamBase < Size; }
  bool contains(uint32_t Address, uint32_t Length) const {
    return uint64_t(Address - RamBase) + Length <= Size;
  }

  /// Reads an aligned value; false if it is not in RAM.
  template <class T> bool load(uint32_t Address, T &Value) const {
    if (LLVM_UNLIKELY(!contains(Address)))
      return false;
    Value = llvm::support::endian::read<T, llvm::endianness::big>(at(Address));
    return true;
  }

  /// Writes an aligned value if it lies in RAM, away from the instructions.
  template <class T> bool storeData(uint32_t Address, T Value) {
    if (LLVM_UNLIKELY(!contains(Address) || Address - CodeBegin < CodeSize))
      return false;
    llvm::support::endian::write<T, llvm::endianness::big>(at(Address), Value);
    return true;
  }

  /// Writes an aligned value; false if it is not in RAM.
  template <class T> bool store(uint32_t Address, T Value) {
    if (!contains(Address))
      return false;
    warnWatchers(Address, sizeof(T));
    llvm::support::endian::write<T, llvm::endianness::big>(at(Address), Value);
    return true;
  }

  /// Both need a range that RAM contains.
  llvm::ArrayRef<uint8_t> read(uint32_t Address, uint32_t Length) const;
  void write(uint32_t Address, llvm::ArrayRef<uint8_t> Data);
  void prepareToReadAll() const { Pages.prepareToReadAll(); }

  /// Has the watchers told of each later write to the word at \p PC.
  void markAsCode(uint32_t PC);
  void addWatcher(CodeWatcher &W) { Watchers.push_back(&W); }
  void removeWatcher(CodeWatcher &W) { llvm::erase(Watchers, &W); }

private:
  uint8_t *at(uint32_t Address) const {
    return Pages.as<uint8_t>() + (Address - RamBase);
  }
  void warnWatchers(uint32_t Address, uint32_t Length);

  ZeroPages Pages;
  uint32_t Size;
  /// A range that holds all words that are marked as code.
  uint32_t CodeBegin = 0, CodeSize = 0;
  std::vector<CodeWatcher *> Watchers;
};

} // namespace perm::model

#endif
