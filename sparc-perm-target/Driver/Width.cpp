//===- Width.cpp - -mperm-width in clang's driver -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/Width.h"
#include "Driver/PermOptions.h"
#include "Encoding/Permi.h"
#include "Shuffle/InstructionSet.h"
#include "clang/Driver/Options.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang::driver;
using namespace llvm;
using namespace llvm::object;
using namespace llvm::opt;

namespace perm::sparc {

static std::optional<unsigned> parseWidth(StringRef Text) {
  unsigned Width = 0;
  if (Text.getAsInteger(10, Width) || Width < InstructionSet::MinWidth ||
      Width > InstructionSet::PermiWidth)
    return std::nullopt;
  return Width;
}

void checkWidthOption(const Driver &D, const ArgList &Args) {
  for (const std::string &Text :
       Args.getAllArgValues(options::OPT_mperm_width_EQ))
    if (!parseWidth(Text))
      refuse(D, formatv("-mperm-width takes a number from {0} to {1}, and not "
                        "'{2}'",
                        InstructionSet::MinWidth, InstructionSet::PermiWidth,
                        Text));
  if (Args.hasArg(options::OPT_mperm_width_EQ) &&
      !Args.hasArgNoClaim(options::OPT_mperm, options::OPT_mno_perm))
    warn(D, "-mperm-width has no effect without -mperm");
}

std::optional<unsigned> narrowWidth(const ArgList &Args) {
  std::optional<unsigned> Width =
      parseWidth(Args.getLastArgValue(options::OPT_mperm_width_EQ));
  if (Width == InstructionSet::PermiWidth ||
      !Args.hasFlag(options::OPT_mperm, options::OPT_mno_perm, false))
    return std::nullopt;
  return Width;
}

/// The address, with the function that holds it if there is a symbol for that.
static std::string describe(const ELFObjectFileBase &File, uint64_t Address) {
  std::string Text = formatv("{0:x}", Address);
  for (ELFSymbolRef Symbol : File.symbols()) {
    auto Start = expectedToOptional(Symbol.getAddress());
    auto Name = expectedToOptional(Symbol.getName());
    if (Start && Name && Address - *Start < Symbol.getSize())
      return Text + " in '" + Name->str() + "'";
  }
  return Text;
}

Error checkProgramWidth(StringRef Path, unsigned Width) {
  // A link to /dev/null, or to raw binary, leaves nothing to read.
  auto Binary = expectedToOptional(ObjectFile::createObjectFile(Path));
  const auto *File =
      Binary ? dyn_cast<ELFObjectFileBase>(Binary->getBinary()) : nullptr;
  if (!File)
    return Error::success();
  for (SectionRef Section : File->sections()) {
    if (!Section.isText())
      continue;
    Expected<StringRef> Code = Section.getContents();
    if (!Code)
      return Code.takeError();
    for (size_t At = 0; At + 4 <= Code->size(); At += 4) {
      std::optional<encoding::Permi> P = encoding::decodePermi(
          llvm::support::endian::read32be(Code->data() + At));
      if (P && P->Size > Width)
        return createStringError(formatv(
            "the permi at {0} names {1} registers: compile each object and "
            "library of this program with -mperm-width={2}",
            describe(*File, Section.getAddress() + At), +P->Size, Width));
    }
  }
  return Error::success();
}

} // namespace perm::sparc
