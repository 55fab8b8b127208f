//===- Digest.cpp - Tells one build of a program from another -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Binary/Digest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace perm;

Expected<std::string> binary::digestOf(const object::ELF32BEFile &File) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  std::string Parts;
  for (const auto &Section : *Sections) {
    // A build's id is a note, and depends on the debug information.
    if (!(Section.sh_flags & ELF::SHF_ALLOC) ||
        Section.sh_type == ELF::SHT_NOBITS || Section.sh_type == ELF::SHT_NOTE)
      continue;
    Expected<ArrayRef<uint8_t>> Bytes = File.getSectionContents(Section);
    if (!Bytes)
      return Bytes.takeError();
    Parts += utohexstr(Section.sh_addr) + ":" + utohexstr(xxh3_64bits(*Bytes));
    Parts += ' ';
  }
  std::string Digits = utohexstr(xxh3_64bits(Parts), /*LowerCase=*/true);
  return std::string(16 - Digits.size(), '0') + Digits;
}
