//===- LineTable.cpp - The source line of each address --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Binary/LineTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace perm::binary;

static std::optional<SourceFile> fileOf(const DWARFDebugLine::LineTable &Table,
                                        DWARFUnit &Unit, unsigned Index) {
  std::string Path;
  if (!Table.getFileNameByIndex(
          Index, Unit.getCompilationDir(),
          DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, Path))
    return std::nullopt;
  SmallString<128> Plain(Path);
  sys::path::remove_dots(Plain);
  SourceFile File{Plain.str().str(), std::nullopt};
  if (Table.Prologue.ContentTypes.HasMD5)
    File.Checksum = Table.Prologue.getFileNameEntry(Index).Checksum;
  return File;
}

Expected<LineTable> LineTable::read(MemoryBufferRef Image) {
  auto Object = object::ObjectFile::createELFObjectFile(Image);
  if (!Object)
    return Object.takeError();
  std::string Problem;
  auto Note = [&](Error E) { Problem = toString(std::move(E)); };
  std::unique_ptr<DWARFContext> Dwarf = DWARFContext::create(
      **Object, DWARFContext::ProcessDebugRelocations::Ignore, /*L=*/nullptr,
      /*DWPName=*/"", Note, consumeError);

  LineTable Result;
  StringMap<unsigned> ByPath;
  for (const std::unique_ptr<DWARFUnit> &Unit : Dwarf->compile_units()) {
    const DWARFDebugLine::LineTable *Table =
        Dwarf->getLineTableForUnit(Unit.get());
    if (!Table)
      continue;
    DenseMap<unsigned, unsigned> ByIndex;
    for (size_t K = 0; K + 1 < Table->Rows.size(); ++K) {
      const DWARFDebugLine::Row &Row = Table->Rows[K];
      uint32_t Begin = Row.Address.Address;
      uint32_t End = Table->Rows[K + 1].Address.Address;
      if (Row.EndSequence || Row.Line == 0 || End <= Begin)
        continue;
      if (!ByIndex.contains(Row.File)) {
        std::optional<SourceFile> File = fileOf(*Table, *Unit, Row.File);
        if (!File)
          continue;
        auto [At, IsNew] = ByPath.try_emplace(File->Path, Result.Files.size());
        if (IsNew)
          Result.Files.push_back(std::move(*File));
        ByIndex[Row.File] = At->second;
      }
      Result.Ranges.push_back({Begin, End, {ByIndex[Row.File], Row.Line}});
    }
  }
  if (!Problem.empty())
    return createStringError("cannot read the debug information: " + Problem);
  sort(Result.Ranges, [](const Range &A, const Range &B) {
    return std::tie(A.Begin, A.Line.File, A.Line.Number) <
           std::tie(B.Begin, B.Line.File, B.Line.Number);
  });
  return Result;
}

SourceLine LineTable::at(uint32_t Address) const {
  auto After = partition_point(
      Ranges, [&](const Range &R) { return R.Begin <= Address; });
  if (After == Ranges.begin() || Address >= std::prev(After)->End)
    return {};
  return std::prev(After)->Line;
}
