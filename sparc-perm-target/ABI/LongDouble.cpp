//===- LongDouble.cpp - Finds GCC's 128-bit long double -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ABI/LongDouble.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

/// Whether a 128-bit long double is reachable from \p Die by types, members and
/// parameters. \p Seen holds the entries that need no second look.
static bool reachesWideFloat(DWARFDie Die, DenseSet<uint64_t> &Seen) {
  SmallVector<DWARFDie> Work = {Die};
  while (!Work.empty()) {
    Die = Work.pop_back_val();
    if (!Die || !Seen.insert(Die.getOffset()).second)
      continue;
    if (Die.getTag() == dwarf::DW_TAG_base_type) {
      uint64_t Size = dwarf::toUnsigned(Die.find(dwarf::DW_AT_byte_size), 0);
      StringRef Name = Die.getShortName();
      if ((Name == "long double" && Size == 16) ||
          (Name == "complex long double" && Size == 32))
        return true;
    }
    Work.push_back(Die.getAttributeValueAsReferencedDie(dwarf::DW_AT_type));
    for (DWARFDie Child : Die.children())
      if (is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance,
                        dwarf::DW_TAG_formal_parameter},
                       Child.getTag()))
        Work.push_back(Child);
  }
  return false;
}

/// GCC describes many a type that a file only includes, such as max_align_t, so
/// the search starts from the functions and variables.
static Error checkUnit(DWARFUnit &Unit) {
  DWARFDie Root = Unit.getUnitDIE();
  if (!dwarf::toStringRef(Root.find(dwarf::DW_AT_producer)).starts_with("GNU"))
    return Error::success();
  DenseSet<uint64_t> Seen;
  for (const DWARFDebugInfoEntry &Entry : Unit.dies()) {
    DWARFDie Die(&Unit, &Entry);
    if (is_contained({dwarf::DW_TAG_subprogram, dwarf::DW_TAG_variable},
                     Die.getTag()) &&
        reachesWideFloat(Die, Seen))
      return createStringError(
          "'" + StringRef(Die.getShortName()) + "' in " +
          StringRef(Unit.getUnitDIE().getShortName()) +
          " uses a 128-bit long double, but the runtime's has 64 bits: compile "
          "it with GCC's -mlong-double-64");
  }
  return Error::success();
}

Error perm::sparc::checkLongDouble(StringRef Path) {
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  if (!File)
    return Error::success();
  // Faults in the debug information are a debugger's business.
  auto Context = DWARFContext::create(
      *File->getBinary(), DWARFContext::ProcessDebugRelocations::Ignore,
      nullptr, "", consumeError, consumeError);
  for (const auto &Unit : Context->compile_units())
    if (Error E = checkUnit(*Unit))
      return E;
  return Error::success();
}
