//===- Symbols.cpp - The functions of an ELF file -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Binary/Symbols.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace perm;
using binary::Function;

using ElfFile = object::ELF32BEFile;

namespace {
struct CodeSymbol {
  StringRef Name;
  uint32_t Address;
  uint32_t Size;
  uint32_t SectionEnd;
  bool IsGlobal;
};
} // namespace

static Error readCodeSymbols(const ElfFile &File,
                             std::vector<CodeSymbol> &Found) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  const auto *Table = find_if(*Sections, [](const ElfFile::Elf_Shdr &Section) {
    return Section.sh_type == ELF::SHT_SYMTAB;
  });
  if (Table == Sections->end())
    return Error::success();
  auto Symbols = File.symbols(Table);
  if (!Symbols)
    return Symbols.takeError();
  auto Strings = File.getStringTableForSymtab(*Table);
  if (!Strings)
    return Strings.takeError();
  for (const ElfFile::Elf_Sym &Symbol : *Symbols) {
    if ((Symbol.getType() != ELF::STT_FUNC &&
         Symbol.getType() != ELF::STT_NOTYPE) ||
        Symbol.st_shndx >= Sections->size())
      continue;
    const ElfFile::Elf_Shdr &Section = (*Sections)[Symbol.st_shndx];
    if (!(Section.sh_flags & ELF::SHF_EXECINSTR) ||
        Symbol.st_value - Section.sh_addr >= Section.sh_size)
      continue;
    auto Name = Symbol.getName(*Strings);
    if (!Name)
      return Name.takeError();
    if (!Name->empty())
      Found.push_back({*Name, Symbol.st_value, Symbol.st_size,
                       Section.sh_addr + Section.sh_size,
                       Symbol.getBinding() == ELF::STB_GLOBAL});
  }
  return Error::success();
}

/// A symbol with a size hides those within it. One without reaches to the next.
static std::vector<Function> toFunctions(std::vector<CodeSymbol> Symbols) {
  sort(Symbols, [](const CodeSymbol &A, const CodeSymbol &B) {
    return std::tie(A.Address, B.Size, B.IsGlobal, A.Name) <
           std::tie(B.Address, A.Size, A.IsGlobal, B.Name);
  });
  std::vector<Function> Functions;
  uint64_t FirstFree = 0;
  for (const CodeSymbol &S : Symbols) {
    std::string Name =
        json::isUTF8(S.Name) ? S.Name.str() : json::fixUTF8(S.Name);
    if (!Functions.empty() && S.Address == Functions.back().Address)
      Functions.back().Aliases.push_back(Name);
    if (S.Address < FirstFree)
      continue;
    if (!Functions.empty()) {
      Function &Last = Functions.back();
      Last.Size = std::min(Last.Size, S.Address - Last.Address);
    }
    Functions.push_back(
        {Name, S.Address, S.Size ? S.Size : S.SectionEnd - S.Address});
    FirstFree = uint64_t(S.Address) + std::max(S.Size, 1U);
  }
  return Functions;
}

Expected<std::vector<Function>> binary::readFunctions(StringRef Image) {
  Expected<ElfFile> File = ElfFile::create(Image);
  if (!File)
    return File.takeError();
  std::vector<CodeSymbol> Symbols;
  if (Error E = readCodeSymbols(*File, Symbols))
    return createStringError("cannot read the symbols: " +
                             toString(std::move(E)));
  return toFunctions(std::move(Symbols));
}

const Function *binary::functionAt(ArrayRef<Function> Functions, uint32_t PC) {
  const auto *After = partition_point(
      Functions, [PC](const Function &F) { return F.Address <= PC; });
  if (After == Functions.begin())
    return nullptr;
  const Function &F = *std::prev(After);
  return PC - F.Address < F.Size ? &F : nullptr;
}
