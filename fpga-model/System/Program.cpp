//===- Program.cpp - Loads ELF files --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/Program.h"
#include "Arch/Hex.h"
#include "Binary/Digest.h"
#include "Support/Names.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace perm;
using namespace perm::model;

using ElfFile = object::ELF32BEFile;

static Expected<ElfFile> open(StringRef Image) {
  if (!Image.starts_with(ELF::ElfMagic))
    return createStringError("not an ELF file");
  if (object::getElfArchType(Image) !=
      std::pair<uint8_t, uint8_t>(ELF::ELFCLASS32, ELF::ELFDATA2MSB))
    return createStringError("not a 32-bit big-endian ELF file, so not a "
                             "SPARC V8 program");
  Expected<ElfFile> File = ElfFile::create(Image);
  if (!File)
    return File;
  const ElfFile::Elf_Ehdr &Header = File->getHeader();
  if (Header.e_machine == ELF::EM_SPARC32PLUS)
    return createStringError("a SPARC V8+ program, but LEON3 is SPARC V8");
  if (Header.e_machine != ELF::EM_SPARC)
    return createStringError("not a SPARC program (ELF machine " +
                             Twine(Header.e_machine) + ")");
  if (Header.e_type != ELF::ET_EXEC)
    return createStringError("not an executable; link it statically first");
  if (Header.e_phoff % 4 || Header.e_shoff % 4)
    return createStringError("the ELF file's header tables are misaligned");
  return File;
}

static Error
loadSegments(const ElfFile &File, Memory &Ram,
             std::vector<std::pair<uint32_t, uint32_t>> &Contents) {
  auto Segments = File.program_headers();
  if (!Segments)
    return Segments.takeError();
  uint64_t Total = 0;
  for (const ElfFile::Elf_Phdr &Segment : *Segments) {
    if (Segment.p_type != ELF::PT_LOAD || Segment.p_memsz == 0)
      continue;
    std::string Name = "the segment at " + hex(Segment.p_paddr);
    if (Segment.p_filesz > Segment.p_memsz)
      return createStringError(Name + " has more data than its size");
    Total += Segment.p_memsz;
    if (!Ram.contains(Segment.p_paddr, Segment.p_memsz) || Total > Ram.size())
      return createStringError(Name + " (" + Twine(Segment.p_memsz) +
                               " bytes) does not fit in RAM, " + hex(RamBase) +
                               " to " + hex(RamBase + Ram.size() - 1));
    if (uint64_t(Segment.p_offset) + Segment.p_filesz > File.getBufSize())
      return createStringError("the file is truncated: it ends within " + Name);
    Ram.write(Segment.p_paddr,
              {File.base() + Segment.p_offset, Segment.p_filesz});
    Contents.emplace_back(Segment.p_paddr, Segment.p_filesz);
  }
  return Total ? Error::success()
               : createStringError("the ELF file has no segment to load");
}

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

Expected<Program> Program::load(StringRef Image, Memory &Ram) {
  Expected<ElfFile> File = open(Image);
  if (!File)
    return File.takeError();
  Program P;
  if (Error E = loadSegments(*File, Ram, P.Contents))
    return E;
  P.Entry = File->getHeader().e_entry;
  if (!Ram.contains(P.Entry) || P.Entry % 4)
    return createStringError("the entry point " + hex(P.Entry) +
                             " is not an aligned address in RAM");
  std::vector<CodeSymbol> Symbols;
  if (Error E = readCodeSymbols(*File, Symbols))
    return createStringError("cannot read the symbols: " +
                             toString(std::move(E)));
  P.Functions = toFunctions(std::move(Symbols));
  if (Error E = binary::digestOf(*File).moveInto(P.Digest))
    return E;
  return P;
}

const model::Function *Program::functionAt(uint32_t PC) const {
  auto After = partition_point(
      Functions, [PC](const model::Function &F) { return F.Address <= PC; });
  if (After == Functions.begin())
    return nullptr;
  const model::Function &F = *std::prev(After);
  return PC - F.Address < F.Size ? &F : nullptr;
}

std::string Program::describe(uint32_t PC) const {
  const model::Function *F = functionAt(PC);
  if (!F)
    return hex(PC);
  return hex(PC) + " in " + demangled(F->Name) + "+" + hex(PC - F->Address, 1);
}
