//===- CodeCache.h - One core's decoded instructions ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_CODECACHE_H
#define PERM_CORE_CODECACHE_H

#include "Arch/Instruction.h"
#include "Memory/Port.h"
#include "Shuffle/InstructionSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>

namespace perm::model {

/// What is known of one word of RAM as an instruction.
struct CodeEntry {
  Instruction Inst;
  /// How often Inst has completed. All instruction counts derive from this.
  uint64_t Executions = 0;
};

/// Each word is decoded when it is first fetched, and again after a write to
/// it. The guest cannot tell that this cache exists.
class CodeCache final : private CodeWatcher {
public:
  /// Reserves the \p Pages that the constructor needs.
  static llvm::Expected<ZeroPages> reserve(uint32_t RamSize);
  CodeCache(MemoryPort &Port, ZeroPages Pages);
  CodeCache(const CodeCache &) = delete;
  CodeCache &operator=(const CodeCache &) = delete;
  ~CodeCache() override { Port.removeWatcher(*this); }

  /// The entries of all words, then a few more that always stay undecoded.
  CodeEntry *entries() const { return Pages.as<CodeEntry>(); }

  /// The decoded entry for \p PC, which lies in RAM.
  CodeEntry &inRam(uint32_t PC) {
    CodeEntry &Entry = entries()[(PC - RamBase) / 4];
    return LLVM_LIKELY(Entry.Inst.Opcode != Op::Undecoded) ? Entry
                                                           : decodeAt(PC);
  }
  /// The same for any \p PC.
  CodeEntry &at(uint32_t PC) { return Port.isRam(PC) ? inRam(PC) : Outside; }

  /// A permi of more registers decodes as illegal. Set it before any fetch.
  unsigned PermiWidth = InstructionSet::PermiWidth;
  /// Whether the word at \p PC is such a permi.
  bool isTooWide(uint32_t PC) const;

  /// Changes whenever a decoded word is overwritten.
  uint64_t version() const { return Version; }
  /// Has the word at \p PC decoded again when it is next fetched.
  void forget(uint32_t PC);

  /// Reports each instruction that has completed. An address comes more than
  /// once if its word has changed.
  void forEachExecuted(
      llvm::function_ref<void(uint32_t PC, Op, uint64_t Count)> Visit) const;

private:
  CodeEntry &decodeAt(uint32_t PC);
  void overwriting(uint32_t Begin, uint32_t End) override;

  MemoryPort &Port;
  ZeroPages Pages;
  uint64_t Version = 0;
  CodeEntry Outside{{Op::FetchError}};
  std::vector<bool> PageHasCode;
  /// The counts of instructions that were overwritten.
  std::map<std::pair<uint32_t, Op>, uint64_t> Forgotten;
};

} // namespace perm::model

#endif
