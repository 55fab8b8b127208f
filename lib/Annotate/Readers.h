//===- Readers.h - Who next needs a register's value ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The search reads the program's code alone, so it serves any compiler's. It
// follows the value through saves, restores and permis, looks into a callee to
// see whether that takes an argument, and into the callers to see whether they
// take a result.

#ifndef PERM_ANNOTATE_READERS_H
#define PERM_ANNOTATE_READERS_H

#include "Binary/Executable.h"
#include "llvm/ADT/DenseMap.h"

namespace perm::annotate {

struct Reader {
  enum Kind : uint8_t { Operand, Argument, Result };
  Kind As;
  uint32_t Address;
  /// False for a call or return that is not known to pass the value on.
  bool IsCertain;
};

class ReaderSearch {
public:
  explicit ReaderSearch(const binary::Executable &Program) : Program(Program) {}

  /// The nearest certain reader of what register \p R holds after instruction
  /// \p Index of \p F. Failing that, the nearest possible one.
  std::optional<Reader> after(const binary::Function &F, size_t Index,
                              unsigned R);

private:
  class Walk;

  /// A deeper chain of calls leaves a reader uncertain.
  static constexpr unsigned MaxDepth = 64;

  bool isReadFrom(uint32_t PC, unsigned R);
  bool isReadByCaller(const binary::Function &F, unsigned R);

  const binary::Executable &Program;
  llvm::DenseMap<std::pair<uint32_t, unsigned>, bool> ReadFrom, ReadByCaller;
  /// The addresses of the direct calls of each function. Filled on demand.
  llvm::DenseMap<const binary::Function *, std::vector<uint32_t>> Calls;
  unsigned Depth = 0;
};

} // namespace perm::annotate

#endif
