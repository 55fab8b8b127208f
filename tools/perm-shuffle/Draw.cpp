//===- Draw.cpp - Runs Graphviz -------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Draw.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace perm;
using sys::fs::TempFile;

static Error write(const TempFile &File, StringRef Bytes) {
  raw_fd_ostream OS(File.FD, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Bytes;
  std::error_code EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

/// Graphviz reports no failure to write, so this looks for the format's end.
static bool isComplete(StringRef Image, StringRef Format) {
  if (Format == "png")
    return Image.drop_back(std::min<size_t>(Image.size(), 4)).ends_with("IEND");
  return Image.rtrim().ends_with(Format == "svg" ? "</svg>" : "%%EOF");
}

static Error runGraphviz(StringRef Source, StringRef Format,
                         const TempFile &Image) {
  ErrorOr<std::string> Program = sys::findProgramByName("dot");
  if (!Program)
    return createStringError("--draw needs dot (Debian: graphviz)");

  Expected<TempFile> Input = TempFile::create(Image.TmpName + ".dot");
  if (!Input)
    return Input.takeError();
  auto Remove = make_scope_exit([&] { consumeError(Input->discard()); });
  if (Error Err = write(*Input, Source))
    return Err;
  if (sys::ExecuteAndWait(
          *Program, {"dot", "-T", Format}, /*Env=*/std::nullopt,
          {StringRef(Input->TmpName), StringRef(Image.TmpName), std::nullopt}))
    return createStringError("dot failed to draw the graphs");

  auto Bytes = MemoryBuffer::getFile(Image.TmpName);
  if (!Bytes)
    return errorCodeToError(Bytes.getError());
  if (!isComplete((*Bytes)->getBuffer(), Format))
    return createStringError("dot wrote only a part of the picture");
  return Error::success();
}

static Error replace(StringRef Picture, StringRef Source, StringRef Format) {
  // Unlike other temporary files, a TempFile is also removed on a signal.
  Expected<TempFile> Image = TempFile::create(Picture + ".%%%%%%.tmp");
  if (!Image)
    return Image.takeError();
  if (Error Err = runGraphviz(Source, Format, *Image))
    return joinErrors(std::move(Err), Image->discard());
  return Image->keep(Picture);
}

Error tool::draw(StringRef Source, StringRef Format, StringRef Picture) {
  if (Error Err = replace(Picture, Source, Format))
    return createFileError(Picture, std::move(Err));
  return Error::success();
}
