//===- Program.cpp - Loads ELF files --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/Program.h"
#include "Arch/Hex.h"
#include "Binary/Digest.h"
#include "Support/Names.h"
#include "llvm/Object/ELF.h"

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
  if (Error E = binary::readFunctions(Image).moveInto(P.Functions))
    return E;
  if (Error E = binary::digestOf(*File).moveInto(P.Digest))
    return E;
  return P;
}

const model::Function *Program::functionAt(uint32_t PC) const {
  return binary::functionAt(Functions, PC);
}

std::string Program::describe(uint32_t PC) const {
  const model::Function *F = functionAt(PC);
  if (!F)
    return hex(PC);
  return hex(PC) + " in " + demangled(F->Name) + "+" + hex(PC - F->Address, 1);
}
