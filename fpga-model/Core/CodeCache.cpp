//===- CodeCache.cpp - One core's decoded instructions --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/CodeCache.h"
#include "Encoding/Permi.h"

using namespace llvm;
using namespace perm::model;

static constexpr uint32_t PageSize = 4096;

Expected<ZeroPages> CodeCache::reserve(uint32_t RamSize) {
  return ZeroPages::reserve(RamSize / 4 * sizeof(CodeEntry) + PageSize);
}

CodeCache::CodeCache(MemoryPort &Port, ZeroPages Pages)
    : Port(Port), Pages(std::move(Pages)),
      PageHasCode(Port.ramSize() / PageSize) {
  Port.addWatcher(*this);
}

CodeEntry &CodeCache::decodeAt(uint32_t PC) {
  uint32_t Word;
  if (!Port.fetch(PC, Word))
    return Outside;
  PageHasCode[(PC - RamBase) / PageSize] = true;
  CodeEntry &Entry = entries()[(PC - RamBase) / 4];
  Entry.Inst = isTooWide(PC) ? Instruction{Op::Illegal} : decode(Word, PC);
  return Entry;
}

bool CodeCache::isTooWide(uint32_t PC) const {
  uint32_t Word;
  if (!Port.fetch(PC, Word))
    return false;
  std::optional<encoding::Permi> P = encoding::decodePermi(Word);
  return P && P->Size > PermiWidth;
}

void CodeCache::forget(uint32_t PC) {
  CodeEntry &Entry = entries()[(PC - RamBase) / 4];
  if (!PageHasCode[(PC - RamBase) / PageSize] ||
      Entry.Inst.Opcode == Op::Undecoded)
    return;
  if (Entry.Executions)
    Forgotten[{PC, Entry.Inst.Opcode}] += Entry.Executions;
  Entry = {};
  ++Version;
}

void CodeCache::overwriting(uint32_t Begin, uint32_t End) {
  for (uint32_t PC = Begin; PC < End; PC += 4)
    forget(PC);
}

void CodeCache::forEachExecuted(
    function_ref<void(uint32_t, Op, uint64_t)> Visit) const {
  for (const auto &[Key, Count] : Forgotten)
    Visit(Key.first, Key.second, Count);
  for (uint32_t Page = 0; Page < PageHasCode.size(); ++Page) {
    if (!PageHasCode[Page])
      continue;
    for (uint32_t At = Page * PageSize; At < (Page + 1) * PageSize; At += 4)
      if (const CodeEntry &Entry = entries()[At / 4]; Entry.Executions)
        Visit(RamBase + At, Entry.Inst.Opcode, Entry.Executions);
  }
}
