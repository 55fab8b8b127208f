//===- Sandbox.cpp - The one host folder that a guest can reach -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Sandbox.h"
#include "Host/Protocol.h"
#include "llvm/ADT/STLExtras.h"
#include <climits>
#include <cstdio>
#include <dirent.h>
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

ErrorOr<std::vector<FolderEntry>> Descriptor::list() const {
  struct stat Status;
  DIR *Folder = fstat(Fd, &Status) ? nullptr : opendir(alias().c_str());
  if (!Folder)
    return errnoAsErrorCode();
  std::vector<FolderEntry> Entries;
  errno = 0;
  while (const dirent *Entry = readdir(Folder))
    Entries.push_back(
        {Entry->d_name, {Status.st_dev, Entry->d_ino}, Entry->d_type});
  std::error_code Code = errnoAsErrorCode();
  closedir(Folder);
  if (Code)
    return Code;
  sort(Entries, [](const auto &A, const auto &B) { return A.Name < B.Name; });
  return Entries;
}

Expected<Sandbox> Sandbox::create(StringRef Folder) {
  Sandbox S;
  S.Root = Descriptor(
      ::open(Folder.str().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  if (std::error_code Code =
          S.Root ? S.open(".", O_PATH).getError() : errnoAsErrorCode())
    return createStringError("cannot open the folder '" + Folder +
                             "': " + Code.message());
  return S;
}

/// Takes the folder \p Prefix off \p Path, if that is it or lies below it.
static bool consumeFolder(StringRef &Path, StringRef Prefix) {
  return Path.consume_front(Prefix.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

static ErrorOr<std::string> hostNameOf(const Descriptor &File) {
  struct stat Status;
  if (fstat(File.get(), &Status))
    return errnoAsErrorCode();
  if (Status.st_nlink == 0)
    return std::errc::no_such_file_or_directory;
  char Name[PATH_MAX];
  ssize_t Size = readlink(File.alias().c_str(), Name, sizeof(Name));
  if (Size < 0)
    return errnoAsErrorCode();
  return std::string(Name, Size);
}

ErrorOr<std::string> Sandbox::nameOf(const Descriptor &File) const {
  ErrorOr<std::string> Prefix = hostNameOf(Root), Name = hostNameOf(File);
  if (!Prefix || !Name)
    return Prefix ? Name : Prefix;
  StringRef Rest = *Name;
  if (!consumeFolder(Rest, *Prefix))
    return std::errc::permission_denied;
  return PERM_HOST_ROOT + Rest.rtrim('/').str();
}

std::error_code Sandbox::enter(const Descriptor &Folder) {
  Descriptor Copy(fcntl(Folder.get(), F_DUPFD_CLOEXEC, 0));
  if (!Copy)
    return errnoAsErrorCode();
  Working = std::move(Copy);
  return {};
}

ErrorOr<std::string> Sandbox::fromRoot(StringRef Path) const {
  if (Path.starts_with("/")) {
    if (!consumeFolder(Path, PERM_HOST_ROOT))
      return std::errc::permission_denied;
    return "." + Path.str();
  }
  if (!Working || Path.empty())
    return Path.str();
  ErrorOr<std::string> Start = nameOf(Working);
  return Start ? fromRoot(*Start + "/" + Path.str()) : Start;
}

ErrorOr<Descriptor> Sandbox::open(StringRef Path, int Flags,
                                  unsigned Permissions) const {
  if (!Root)
    return std::errc::permission_denied;
  ErrorOr<std::string> Relative = fromRoot(Path);
  if (!Relative)
    return Relative.getError();
  open_how How = {};
  How.flags = Flags | O_CLOEXEC;
  How.mode = Flags & O_CREAT ? Permissions : 0;
  How.resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS;
  // The kernel gives up on ".." if any process renames a file meanwhile.
  Descriptor File;
  do
    File = Descriptor(int(syscall(SYS_openat2, Root.get(), Relative->c_str(),
                                  &How, sizeof(How))));
  while (!File && errno == EAGAIN && Path.contains(".."));
  if (File)
    return File;
  if (errno == EXDEV)
    return std::errc::permission_denied;
  return errnoAsErrorCode();
}

ErrorOr<std::pair<Descriptor, std::string>>
Sandbox::split(StringRef Path) const {
  // Slashes at the end stay with the name, where they ask for a folder.
  StringRef Trimmed = Path.rtrim('/');
  StringRef Name = Path.substr(Trimmed.rfind('/') + 1);
  if (Trimmed == PERM_HOST_ROOT)
    return split(PERM_HOST_ROOT "/.");
  if (Name.starts_with("/") || Name.rtrim('/') == "..")
    return std::errc::permission_denied;
  ErrorOr<Descriptor> Parent =
      open(Path.drop_back(Name.size()).str() + ".", O_PATH | O_DIRECTORY);
  if (!Parent)
    return Parent.getError();
  return std::pair(std::move(*Parent), Name.str());
}

std::error_code Sandbox::unlink(StringRef Path, int Flags) const {
  auto Place = split(Path);
  if (Place && unlinkat(Place->first.get(), Place->second.c_str(), Flags))
    return errnoAsErrorCode();
  return Place.getError();
}

std::error_code Sandbox::makeFolder(StringRef Path,
                                    unsigned Permissions) const {
  auto Place = split(Path);
  if (Place && mkdirat(Place->first.get(), Place->second.c_str(), Permissions))
    return errnoAsErrorCode();
  return Place.getError();
}

std::error_code Sandbox::rename(StringRef From, StringRef To) const {
  auto Old = split(From), New = split(To);
  if (!Old || !New)
    return Old ? New.getError() : Old.getError();
  if (renameat(Old->first.get(), Old->second.c_str(), New->first.get(),
               New->second.c_str()))
    return errnoAsErrorCode();
  return {};
}
