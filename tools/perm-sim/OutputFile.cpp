//===- OutputFile.cpp - A report's file -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OutputFile.h"
#include "llvm/Support/Signals.h"
#include <csignal>

using namespace llvm;
using namespace perm::model;

/// Devices, pipes and links, /dev/stderr among them, must not be replaced.
static bool isWrittenInPlace(const std::string &Path) {
  sys::fs::file_status Status;
  return !sys::fs::status(Path, Status, /*follow=*/false) &&
         !sys::fs::is_regular_file(Status);
}

Expected<std::unique_ptr<OutputFile>>
OutputFile::create(const std::string &Path) {
  if (Path.empty())
    return nullptr;
  auto File = std::make_unique<OutputFile>();
  File->Path = Path;
  if (Path == "-")
    return File;
  if (isWrittenInPlace(Path)) {
    std::error_code Code;
    File->Stream.emplace(Path, Code);
    if (Code)
      return createFileError(Path, Code);
    return File;
  }
  auto Temporary = sys::fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!Temporary)
    return createFileError(Path, Temporary.takeError());
  File->Stream.emplace(Temporary->FD, /*shouldClose=*/false);
  File->Temporary = std::move(*Temporary);
  return File;
}

Error OutputFile::commit() {
  stream().flush();
  if (Stream && Stream->has_error())
    return createFileError(Path, Stream->error());
  if (!Temporary)
    return Error::success();
  Error E = Temporary->keep(Path);
  Temporary.reset();
  return E ? createFileError(Path, std::move(E)) : Error::success();
}

static constexpr int EndingSignals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE,
                                        SIGALRM, SIGTERM, SIGUSR1, SIGUSR2,
                                        SIGXCPU, SIGXFSZ};

SignalCleanup::SignalCleanup() {
  for (int Signal : EndingSignals) {
    struct sigaction Action;
    if (!sigaction(Signal, nullptr, &Action) && Action.sa_handler == SIG_IGN)
      Ignored.push_back(Signal);
  }
}

static void removeFilesAndEnd(int Signal) {
  sys::RunInterruptHandlers();
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

void SignalCleanup::install() const {
  for (int Signal : EndingSignals)
    std::signal(Signal,
                is_contained(Ignored, Signal) ? SIG_IGN : removeFilesAndEnd);
}

OutputFile::~OutputFile() {
  if (Stream) {
    Stream->flush();
    Stream->clear_error();
  }
  if (Temporary)
    consumeError(Temporary->discard());
}
