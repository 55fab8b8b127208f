//===- SourceLines.cpp - The source line of an address --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "System/SourceLines.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

static std::string textOf(const DILineInfo &Place) {
  if (!Place.Line)
    return "";
  return (sys::path::filename(Place.FileName) + ":" + Twine(Place.Line)).str();
}

std::string perm::model::sourceLineAt(MemoryBufferRef Image, uint32_t PC) {
  auto File =
      expectedToOptional(object::ObjectFile::createELFObjectFile(Image));
  if (!File)
    return "";
  std::unique_ptr<DWARFContext> Dwarf = DWARFContext::create(
      **File, DWARFContext::ProcessDebugRelocations::Ignore, nullptr, "",
      consumeError, consumeError);
  DIInliningInfo Frames = Dwarf->getInliningInfoForAddress(
      {PC, object::SectionedAddress::UndefSection});
  unsigned Count = Frames.getNumberOfFrames();
  if (!Count)
    return "";
  std::string Inner = textOf(Frames.getFrame(0));
  std::string Outer = textOf(Frames.getFrame(Count - 1));
  if (Inner.empty() || Outer.empty() || Inner == Outer)
    return Inner.empty() ? Outer : Inner;
  return Inner + ", inlined at " + Outer;
}
