//===- Files.cpp - Serves the requests on files and folders ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Protocol.h"
#include "Host/Reply.h"
#include "llvm/Support/Endian.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::support::endian;
using namespace perm::model;

using Result = ErrorOr<uint32_t>;

static constexpr size_t MaxPath = 4096;
/// A guest sets no bit that would lend its user's rights to others.
static constexpr uint32_t PermissionBits = 0777;

static ErrorOr<StringRef> pathAt(const GuestMemory &Ram, uint32_t Address) {
  StringRef Text = toStringRef(Ram.bytesFrom(Address)).take_front(MaxPath);
  size_t End = Text.find('\0');
  if (End != StringRef::npos)
    return Text.take_front(End);
  return Text.size() == MaxPath ? std::errc::filename_too_long
                                : std::errc::bad_address;
}

static std::string bigEndian(ArrayRef<uint32_t> Words) {
  std::string Bytes(4 * Words.size(), 0);
  for (auto [I, Word] : enumerate(Words))
    write32be(&Bytes[4 * I], Word);
  return Bytes;
}

static Result seek(int Fd, int32_t Offset, uint32_t Whence) {
  static constexpr int Origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
  if (Whence >= std::size(Origins))
    return std::errc::invalid_argument;
  return fromSystemCall(lseek(Fd, Offset, Origins[Whence]));
}

static Result setTimes(const Descriptor &File, ArrayRef<uint8_t> Words) {
  if (Words.size() < 24)
    return std::errc::bad_address;
  timespec Times[2];
  for (size_t I : {0, 1}) {
    int32_t Fraction = read32be(&Words[12 * I + 8]);
    Times[I] = {int64_t(read64be(&Words[12 * I])),
                Fraction == PERM_TIME_NOW    ? UTIME_NOW
                : Fraction == PERM_TIME_KEEP ? UTIME_OMIT
                                             : Fraction};
  }
  return fromSystemCall(utimensat(AT_FDCWD, File.alias().c_str(), Times, 0));
}

static int toHostFlags(uint32_t Flags) {
  int Lookup = (Flags & PERM_OPEN_ONLY_FOLDER ? O_DIRECTORY : 0) |
               (Flags & PERM_OPEN_NO_FOLLOW ? O_NOFOLLOW : 0);
  if (Flags & PERM_OPEN_NAME_ONLY)
    return Lookup | O_PATH;
  int Access = O_RDONLY;
  if (Flags & PERM_OPEN_WRITE)
    Access = Flags & PERM_OPEN_READ ? O_RDWR : O_WRONLY;
  // Without O_NONBLOCK, opening a named pipe would wait for its other end.
  return Lookup | Access | O_NONBLOCK | O_NOCTTY |
         (Flags & PERM_OPEN_CREATE ? O_CREAT : 0) |
         (Flags & PERM_OPEN_TRUNCATE ? O_TRUNC : 0) |
         (Flags & PERM_OPEN_APPEND ? O_APPEND : 0) |
         (Flags & PERM_OPEN_EXCLUSIVE ? O_EXCL : 0);
}

uint32_t Host::serialOf(FileId File) {
  uint32_t &Serial = Serials[File];
  return Serial ? Serial : Serial = ++LastSerial;
}

Result Host::open(StringRef Path, uint32_t Flags, uint32_t Permissions) {
  Result Free = freeDescriptor(0);
  if (!Free)
    return Free;
  ErrorOr<Descriptor> File = Folder.open(
      Path, toHostFlags(Flags),
      Flags & PERM_OPEN_PERMISSIONS ? Permissions & PermissionBits : 0666);
  if (!File)
    return File.getError();
  struct stat Status;
  if (fstat(File->get(), &Status))
    return errnoAsErrorCode();
  auto Kind = S_ISDIR(Status.st_mode) ? OpenFile::Folder : OpenFile::Regular;
  if (Flags & PERM_OPEN_NAME_ONLY)
    Kind = OpenFile::NameOnly;
  else if (Kind == OpenFile::Regular && !S_ISREG(Status.st_mode))
    return std::errc::permission_denied;
  else if (Kind == OpenFile::Folder &&
           !(Flags & (PERM_OPEN_ALLOW_FOLDER | PERM_OPEN_ONLY_FOLDER)))
    return std::errc::is_a_directory;
  Files[*Free] = std::make_shared<OpenFile>(OpenFile{
      Kind, Flags, std::move(*File), serialOf({Status.st_dev, Status.st_ino})});
  return Free;
}

/// Whether the host gives the inode to a later file must not show in its
/// serial.
Result Host::removeName(StringRef Path,
                        function_ref<std::error_code()> Change) {
  ErrorOr<Descriptor> File = Folder.open(Path, O_PATH | O_NOFOLLOW);
  std::error_code Code = Change();
  struct stat Status;
  if (File && !fstat(File->get(), &Status) && Status.st_nlink == 0)
    Serials.erase({Status.st_dev, Status.st_ino});
  return fromStatus(Code);
}

Result Host::servePath(GuestMemory &Ram, uint32_t Operation, uint32_t A,
                       uint32_t B, uint32_t C) {
  ErrorOr<StringRef> Path = pathAt(Ram, A);
  if (!Path)
    return Path.getError();
  switch (Operation) {
  case PERM_HOST_OPEN:
    return open(*Path, B, C);
  case PERM_HOST_MAKE_FOLDER:
    return fromStatus(Folder.makeFolder(*Path, B & PermissionBits));
  case PERM_HOST_UNLINK:
    return removeName(*Path, [&] { return Folder.unlink(*Path, 0); });
  case PERM_HOST_REMOVE_FOLDER:
    return removeName(*Path,
                      [&] { return Folder.unlink(*Path, AT_REMOVEDIR); });
  default:
    assert(Operation == PERM_HOST_RENAME && "not an operation on a path");
    ErrorOr<StringRef> To = pathAt(Ram, B);
    if (!To)
      return To.getError();
    return removeName(*To, [&] { return Folder.rename(*Path, *To); });
  }
}

Result Host::status(GuestMemory &Ram, const OpenFile &F,
                    uint32_t Buffer) const {
  // The standard streams look the same wherever the host has sent them.
  struct stat Status = {};
  Status.st_mode = S_IFCHR | 0666;
  Status.st_nlink = 1;
  if (F.File && fstat(F.File.get(), &Status))
    return errnoAsErrorCode();
  // Each file system counts a folder's size in its own way.
  Result Size = fromSystemCall(S_ISDIR(Status.st_mode) ? 0 : Status.st_size);
  if (!Size)
    return Size;
  const timespec &Time = Status.st_mtim;
  return offer(Ram, Buffer, 4 * PERM_STATUS_WORDS,
               bigEndian({F.Serial, Status.st_mode, uint32_t(Status.st_nlink),
                          *Size, F.Flags, Hi_32(Time.tv_sec),
                          Lo_32(Time.tv_sec), uint32_t(Time.tv_nsec)}));
}

Result Host::readFolder(GuestMemory &Ram, OpenFile &F, uint32_t Buffer,
                        uint32_t Index) {
  if (F.Kind != OpenFile::Folder)
    return std::errc::not_a_directory;
  if (Index == 0) {
    ErrorOr<std::vector<FolderEntry>> Entries = F.File.list();
    if (!Entries)
      return Entries.getError();
    F.Entries = std::move(*Entries);
  }
  if (Index >= F.Entries.size())
    return 0U;
  const FolderEntry &Entry = F.Entries[Index];
  Result Size =
      offer(Ram, Buffer, PERM_ENTRY_BYTES,
            bigEndian({serialOf(Entry.Id), Entry.Type}) + Entry.Name + '\0');
  if (Size && *Size > PERM_ENTRY_BYTES)
    return std::errc::filename_too_long;
  return Size ? 1U : Size;
}

Result Host::serveFile(GuestMemory &Ram, uint32_t Operation, OpenFile &F,
                       uint32_t B, uint32_t C) {
  if (Operation == PERM_HOST_STATUS)
    return status(Ram, F, B);
  if (Operation == PERM_HOST_READ_FOLDER)
    return readFolder(Ram, F, B, C);
  if (!F.File)
    return Operation == PERM_HOST_SEEK || Operation == PERM_HOST_SIZE
               ? std::errc::invalid_seek
               : std::errc::invalid_argument;

  struct stat Status;
  if (fstat(F.File.get(), &Status))
    return errnoAsErrorCode();
  switch (Operation) {
  case PERM_HOST_SEEK:
    return seek(F.File.get(), int32_t(B), C);
  case PERM_HOST_SIZE:
    return fromSystemCall(Status.st_size);
  case PERM_HOST_TRUNCATE:
    return fromSystemCall(ftruncate(F.File.get(), int32_t(B)));
  case PERM_HOST_ENTER:
    if (!S_ISDIR(Status.st_mode))
      return std::errc::not_a_directory;
    return fromStatus(Folder.enter(F.File));
  case PERM_HOST_NAME: {
    ErrorOr<std::string> Name = Folder.nameOf(F.File);
    return Name ? offer(Ram, B, C, *Name + '\0') : Name.getError();
  }
  case PERM_HOST_READ_LINK: {
    if (!S_ISLNK(Status.st_mode))
      return std::errc::invalid_argument;
    char Target[MaxPath];
    Result Size =
        fromSystemCall(readlinkat(F.File.get(), "", Target, sizeof(Target)));
    return Size ? offer(Ram, B, C, StringRef(Target, *Size).take_front(C))
                : Size;
  }
  }

  // What is left goes by the alias, and must not meet a link or a device.
  if (!S_ISREG(Status.st_mode) && !S_ISDIR(Status.st_mode))
    return std::errc::permission_denied;
  if (Operation == PERM_HOST_ACCESS)
    return fromSystemCall(access(F.File.alias().c_str(), int(B)));
  if (Operation == PERM_HOST_SET_MODE)
    return fromSystemCall(chmod(F.File.alias().c_str(), B & PermissionBits));
  assert(Operation == PERM_HOST_SET_TIMES && "not an operation on a file");
  return setTimes(F.File, Ram.bytesFrom(B));
}
