//===- HardFloat.cpp - Finds hard-float code in a soft-float link ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ABI/HardFloat.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::object;

static bool usesFpu(uint32_t Word) {
  unsigned Op3 = Word >> 19 & 0x3f;
  switch (Word >> 30) {
  case 0:
    return Op3 >> 3 == 6; // A branch on its flags.
  case 2:
    return Op3 == 0x34 || Op3 == 0x35; // An operation.
  case 3:
    return Op3 >> 3 == 4; // A load or a store.
  default:
    return false;
  }
}

static Error mixed(const Twine &Culprit) {
  return createStringError(Culprit + ", but this link is for -msoft-float: "
                                     "compile it with that option too");
}

static StringRef contentsOf(const SectionRef &Section) {
  return expectedToOptional(Section.getContents()).value_or("");
}

/// The first error of \p Check on the ELF file \p Path, if it is one.
static Error checkFile(StringRef Path,
                       function_ref<Error(const ELFObjectFileBase &)> Check) {
  auto File = expectedToOptional(ObjectFile::createObjectFile(Path));
  auto *Elf = File ? dyn_cast<ELFObjectFileBase>(File->getBinary()) : nullptr;
  return Elf ? Check(*Elf) : Error::success();
}

static bool isFunction(ELFSymbolRef Symbol) {
  return Symbol.getELFType() == ELF::STT_FUNC && Symbol.getSize();
}

Error perm::sparc::checkNoFpuCode(StringRef Path) {
  return checkFile(Path, [](const ELFObjectFileBase &Elf) -> Error {
    for (ELFSymbolRef Symbol : Elf.symbols()) {
      auto Section = expectedToOptional(Symbol.getSection());
      auto Address = expectedToOptional(Symbol.getValue());
      if (!isFunction(Symbol) || !Section || *Section == Elf.section_end() ||
          !Address)
        continue;
      StringRef Code = contentsOf(**Section).substr(
          *Address - (*Section)->getAddress(), Symbol.getSize());
      for (; Code.size() >= 4; Code = Code.drop_front(4))
        if (usesFpu(support::endian::read32be(Code.data())))
          return mixed("'" + expectedToOptional(Symbol.getName()).value_or("") +
                       "' uses the FPU");
    }
    return Error::success();
  });
}

Error perm::sparc::checkSoftFloatMark(StringRef Path) {
  return checkFile(Path, [&](const ELFObjectFileBase &Elf) -> Error {
    bool FromClang = false;
    for (const SectionRef &Section : Elf.sections()) {
      StringRef Name = expectedToOptional(Section.getName()).value_or("");
      if (Name == ".note.sparc-perm.soft-float")
        return Error::success();
      FromClang |= Name == ".comment" && contentsOf(Section).contains("clang");
    }
    if (FromClang && any_of(Elf.symbols(), isFunction))
      return mixed(Path + " has the hard-float ABI");
    return Error::success();
  });
}
