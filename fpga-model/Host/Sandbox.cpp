//===- Sandbox.cpp - The one host folder that a guest can reach -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Sandbox.h"
#include <cstdio>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace llvm;
using namespace perm::model;

Descriptor::~Descriptor() {
  if (Fd >= 0)
    close(Fd);
}

Expected<Sandbox> Sandbox::create(StringRef Folder) {
  Sandbox S;
  S.Root = Descriptor(
      ::open(Folder.str().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  if (std::error_code Code =
          S.Root ? S.resolve(".", O_PATH).getError() : errnoAsErrorCode())
    return createStringError("cannot open the folder '" + Folder +
                             "': " + Code.message());
  return S;
}

ErrorOr<Descriptor> Sandbox::resolve(StringRef Path, int Flags) const {
  if (!Root)
    return std::errc::permission_denied;
  open_how How = {};
  How.flags = Flags | O_CLOEXEC;
  How.mode = Flags & O_CREAT ? 0666 : 0;
  How.resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS;
  Descriptor File(int(
      syscall(SYS_openat2, Root.get(), Path.str().c_str(), &How, sizeof(How))));
  if (File)
    return File;
  if (errno == EXDEV)
    return std::errc::permission_denied;
  return errnoAsErrorCode();
}

ErrorOr<Descriptor> Sandbox::open(StringRef Path, int Flags) const {
  // Without O_NONBLOCK, opening a named pipe would wait for its other end.
  ErrorOr<Descriptor> File = resolve(Path, Flags | O_NONBLOCK | O_NOCTTY);
  if (!File)
    return File;
  struct stat Status;
  if (fstat(File->get(), &Status))
    return errnoAsErrorCode();
  if (S_ISREG(Status.st_mode))
    return File;
  return S_ISDIR(Status.st_mode) ? std::errc::is_a_directory
                                 : std::errc::permission_denied;
}

/// What follows the last slash; all of \p Path if it has none.
static StringRef lastName(StringRef Path) {
  return Path.substr(Path.rfind('/') + 1);
}

ErrorOr<Descriptor> Sandbox::parentOf(StringRef Path) const {
  StringRef Name = lastName(Path);
  if (Name == "..")
    return std::errc::permission_denied;
  return resolve(Path.drop_back(Name.size()).str() + ".", O_PATH | O_DIRECTORY);
}

std::error_code Sandbox::unlink(StringRef Path) const {
  ErrorOr<Descriptor> Parent = parentOf(Path);
  if (!Parent)
    return Parent.getError();
  if (unlinkat(Parent->get(), lastName(Path).str().c_str(), 0))
    return errnoAsErrorCode();
  return {};
}

std::error_code Sandbox::rename(StringRef From, StringRef To) const {
  ErrorOr<Descriptor> Old = parentOf(From), New = parentOf(To);
  if (!Old || !New)
    return Old ? New.getError() : Old.getError();
  if (renameat(Old->get(), lastName(From).str().c_str(), New->get(),
               lastName(To).str().c_str()))
    return errnoAsErrorCode();
  return {};
}
