//===- InputFile.cpp - Reads a tool's input, up to a limit ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/InputFile.h"
#include "llvm/Support/FileSystem.h"
#include <array>

using namespace llvm;
using namespace perm;
using namespace perm::notation;

static constexpr size_t MaxBytes = MaxInputMiB << 20;
static constexpr size_t MaxHeadBytes = 1 << 20;

static Error tooLarge(StringRef Name) {
  return createFileError(Name, createStringError("larger than the limit of " +
                                                 Twine(MaxInputMiB) +
                                                 " MiB; split it"));
}

static Error readChunks(std::FILE *File, StringRef Name,
                        function_ref<Error(StringRef)> Visit) {
  std::array<char, 65536> Chunk;
  for (size_t Total = 0; !std::feof(File);) {
    size_t Size = std::fread(Chunk.data(), 1, Chunk.size(), File);
    if (std::ferror(File))
      return createFileError(Name, errnoAsErrorCode());
    Total += Size;
    if (Total > MaxBytes)
      return tooLarge(Name);
    if (Error Err = Visit(StringRef(Chunk.data(), Size)))
      return Err;
  }
  return Error::success();
}

Error InputFile::append(StringRef Chunk) {
  if (Head.size() < MaxHeadBytes) {
    Head += Chunk;
    return Error::success();
  }
  if (!Tail)
    Tail.reset(std::tmpfile());
  if (Tail &&
      std::fwrite(Chunk.data(), 1, Chunk.size(), Tail.get()) == Chunk.size() &&
      std::fflush(Tail.get()) == 0)
    return Error::success();
  return createFileError(
      Name, createStringError("cannot keep the stream in a temporary file: " +
                              errnoAsErrorCode().message()));
}

Error InputFile::store(std::FILE *Stream) {
  return readChunks(Stream, Name,
                    [&](StringRef Chunk) { return append(Chunk); });
}

Expected<InputFile> InputFile::open(StringRef Name) {
  InputFile Result(Name, "");
  Handle File;
  if (Name != "-") {
    File.reset(std::fopen(Result.Name.c_str(), "rb"));
    if (!File)
      return createFileError(Name, errnoAsErrorCode());
  }

  sys::fs::file_status Status;
  if (File && !sys::fs::status(fileno(File.get()), Status) &&
      sys::fs::is_regular_file(Status)) {
    if (Status.getSize() > MaxBytes)
      return tooLarge(Name);
    Result.Tail = std::move(File);
  } else if (Error Err = Result.store(File ? File.get() : stdin)) {
    return Err;
  }
  return Result;
}

Error InputFile::forEachChunk(function_ref<Error(StringRef)> Visit) const {
  if (Error Err = Visit(Head))
    return Err;
  if (!Tail)
    return Error::success();
  if (std::fseek(Tail.get(), 0, SEEK_SET) != 0)
    return createFileError(Name, errnoAsErrorCode());
  return readChunks(Tail.get(), Name, Visit);
}

Error InputFile::forEachLine(
    function_ref<Error(StringRef, unsigned)> Visit) const {
  std::string Line;
  unsigned Number = 1;
  char Previous = 0;
  if (Error Err = forEachChunk([&](StringRef Chunk) -> Error {
        for (char C : Chunk) {
          if (std::exchange(Previous, C) == '\r' && C == '\n')
            continue;
          if (C != '\r' && C != '\n')
            Line += C;
          else if (Error Err = Visit(Line, Number++))
            return Err;
          else
            Line.clear();
        }
        return Error::success();
      }))
    return Err;
  return Line.empty() ? Error::success() : Visit(Line, Number);
}

Expected<std::string> notation::readInputFile(StringRef Name) {
  Expected<InputFile> File = InputFile::open(Name);
  if (!File)
    return File.takeError();
  std::string Text;
  if (Error Err = File->forEachChunk([&](StringRef Chunk) {
        Text += Chunk;
        return Error::success();
      }))
    return Err;
  return Text;
}
