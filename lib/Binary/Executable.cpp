//===- Executable.cpp - The code of a linked program ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Binary/Executable.h"
#include "Binary/Digest.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace perm::binary;

Error Executable::readSections(StringRef Image) {
  object::ELF32BEFile File = cantFail(object::ELF32BEFile::create(Image));
  Code.resize(Functions.size());
  for (const auto &Section : cantFail(File.sections())) {
    if (!(Section.sh_flags & ELF::SHF_ALLOC) ||
        Section.sh_type != ELF::SHT_PROGBITS || Section.sh_addr % 4)
      continue;
    Expected<ArrayRef<uint8_t>> Bytes = File.getSectionContents(Section);
    if (!Bytes)
      return Bytes.takeError();
    bool IsCode = Section.sh_flags & ELF::SHF_EXECINSTR;
    for (size_t Offset = 0; Offset + 4 <= Bytes->size(); Offset += 4) {
      uint32_t Word = llvm::support::endian::read32be(Bytes->data() + Offset);
      uint32_t Address = IsCode ? Section.sh_addr + Offset : Word;
      const Function *F = functionAt(Address);
      if (!F || Address % 4)
        continue;
      std::vector<Operation> &Words = Code[F - Functions.data()];
      if (!IsCode)
        Labels.push_back(Address);
      else if (Address == F->Address + 4 * Words.size())
        Words.push_back(decodeOperation(Word, Address));
    }
  }
  sort(Labels);
  Labels.erase(std::unique(Labels.begin(), Labels.end()), Labels.end());
  return Error::success();
}

Expected<Executable> Executable::read(StringRef Image) {
  if (!Image.starts_with(ELF::ElfMagic))
    return createStringError("not an ELF file");
  Expected<object::ELF32BEFile> File = object::ELF32BEFile::create(Image);
  if (!File)
    return File.takeError();
  const auto &Header = File->getHeader();
  if (Header.getFileClass() != ELF::ELFCLASS32 ||
      Header.getDataEncoding() != ELF::ELFDATA2MSB ||
      Header.e_machine != ELF::EM_SPARC)
    return createStringError("not a SPARC V8 program");
  if (Header.e_type != ELF::ET_EXEC)
    return createStringError("not a linked program");

  Executable Result;
  if (Error E = digestOf(*File).moveInto(Result.Digest))
    return E;
  if (Error E = readFunctions(Image).moveInto(Result.Functions))
    return E;
  if (Result.Functions.empty())
    return createStringError("the program has no symbols; use it as it was "
                             "before it was stripped");
  if (Error E = Result.readSections(Image))
    return E;
  return Result;
}

ArrayRef<uint32_t> Executable::labelsInData(const Function &F) const {
  ArrayRef<uint32_t> All = Labels;
  return {upper_bound(All, F.Address),
          lower_bound(All, uint64_t(F.Address) + std::max(F.Size, 1U))};
}
