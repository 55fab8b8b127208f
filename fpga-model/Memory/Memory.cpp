//===- Memory.cpp - The guest's RAM ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/Memory.h"

using namespace llvm;
using namespace perm::model;

Expected<std::unique_ptr<Memory>> Memory::create(uint32_t Size) {
  assert(Size % 4096 == 0 && Size <= MaxRamSize && "not a size of RAM");
  Expected<ZeroPages> Pages = ZeroPages::reserve(Size);
  if (!Pages)
    return Pages.takeError();
  return std::make_unique<Memory>(std::move(*Pages));
}

ArrayRef<uint8_t> Memory::read(uint32_t Address, uint32_t Length) const {
  assert(contains(Address, Length) && "the range is not in RAM");
  return {at(Address), Length};
}

void Memory::write(uint32_t Address, ArrayRef<uint8_t> Data) {
  assert(contains(Address, Data.size()) && "the range is not in RAM");
  warnWatchers(Address, Data.size());
  std::copy(Data.begin(), Data.end(), at(Address));
}

void Memory::markAsCode(uint32_t PC) {
  // Aligned, so that no doubleword store straddles an end of the range.
  uint32_t Begin = PC & ~7U, End = std::max(CodeBegin + CodeSize, Begin + 8);
  CodeBegin = CodeSize ? std::min(CodeBegin, Begin) : Begin;
  CodeSize = End - CodeBegin;
}

void Memory::warnWatchers(uint32_t Address, uint32_t Length) {
  uint32_t Begin = std::max(Address & ~3U, CodeBegin);
  uint32_t End = std::min(Address + Length, CodeBegin + CodeSize);
  if (Begin < End)
    for (CodeWatcher *W : Watchers)
      W->overwriting(Begin, End);
}
