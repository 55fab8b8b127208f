//===- Listing.h - A function's code with all that is known -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_LISTING_H
#define PERM_ANNOTATE_LISTING_H

#include "Annotate/Movs.h"
#include <functional>

namespace perm::annotate {

/// The sums over some instructions.
struct Totals {
  int64_t Cycles = 0, Instructions = 0, Moves = 0, Permis = 0;
  std::map<std::string, int64_t> Stalls;
};

/// As in "icache 12, jump 2", with the most cycles first.
std::string describeStalls(const std::map<std::string, int64_t> &Stalls);

struct SourcePlace {
  /// The name of the file, without its folder.
  std::string File;
  unsigned Line = 0;
  /// Empty if the file is gone or has changed.
  std::string Text;

  std::string label() const { return File + ":" + std::to_string(Line); }
};

struct ListingRow {
  uint32_t Address = 0;
  std::string Instruction;
  const stats::Profile::Site *Counts = nullptr;
  /// Code without a line of its own has that of the code above it.
  const SourcePlace *Place = nullptr;
  /// Of a mov.
  std::optional<MovClass> Class;
  std::string Why;
  /// The graph whose code starts here, and its name as in "main:1".
  const stats::GraphRecord *Graph = nullptr;
  std::string GraphName;
};

struct Listing {
  /// Demangled.
  std::string Name;
  Totals Sum;
  /// Of the whole run.
  int64_t RunCycles = 0;
  bool HasCycles = false;
  std::vector<ListingRow> Rows;

  bool hasSource() const;
};

using Disassemble = std::function<std::string(uint32_t Word, uint32_t PC)>;

/// Its listings point into it, and into its build.
class Lister {
public:
  Lister(const Build &B, Disassemble Text)
      : B(B), Text(std::move(Text)), Readers(B.Program) {}

  const Build &build() const { return B; }
  /// One listing of all \p Parts, under the name of the first.
  Listing list(llvm::ArrayRef<const Function *> Parts);
  /// A sentence for each source file that a listing could not show.
  llvm::ArrayRef<std::string> problems() const { return Problems; }

private:
  const std::vector<std::string> &linesOf(unsigned File);
  const SourcePlace *placeAt(uint32_t PC);
  std::string instructionAt(uint32_t PC) const;
  std::string mention(uint32_t PC);
  std::string describe(unsigned R, const Reader &By, bool Again);
  std::string explain(const Function &F, size_t At, const Mov &M);
  void append(const Function &F, Listing &L);

  const Build &B;
  Disassemble Text;
  ReaderSearch Readers;
  std::map<unsigned, std::vector<std::string>> Files;
  std::map<std::pair<unsigned, unsigned>, SourcePlace> Places;
  std::vector<std::string> Problems;
};

} // namespace perm::annotate

#endif
