//===- Host.cpp - Serves the requests of Protocol.h -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Host.h"
#include "Host/Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace perm::model;

using Result = ErrorOr<uint32_t>;

static constexpr size_t MaxOpenFiles = 256;
static constexpr size_t MaxPath = 4096;

static uint32_t toNewlibErrno(std::error_code Code) {
  switch (Code.value()) {
  case ENOSYS:
    return 88;
  case ENOTEMPTY:
    return 90;
  case ENAMETOOLONG:
    return 91;
  case ELOOP:
    return 92;
  case EOVERFLOW:
    return 139;
  default: // Linux and newlib agree up to ERANGE.
    return Code.value() <= ERANGE ? Code.value() : EIO;
  }
}

static ErrorOr<StringRef> pathAt(const GuestMemory &Ram, uint32_t Address) {
  StringRef Text = toStringRef(Ram.bytesFrom(Address)).take_front(MaxPath);
  size_t End = Text.find('\0');
  if (End != StringRef::npos)
    return Text.take_front(End);
  return Text.size() == MaxPath ? std::errc::filename_too_long
                                : std::errc::bad_address;
}

static Result fromSystemCall(int64_t Value) {
  if (Value < 0)
    return errnoAsErrorCode();
  if (Value > INT32_MAX)
    return std::errc::value_too_large;
  return uint32_t(Value);
}

static Result fromStatus(std::error_code Code) {
  return Code ? Result(Code) : Result(0U);
}

static Result seek(int Fd, int32_t Offset, uint32_t Whence) {
  static constexpr int Origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
  if (Whence >= std::size(Origins))
    return std::errc::invalid_argument;
  return fromSystemCall(lseek(Fd, Offset, Origins[Whence]));
}

static Result sizeOf(int Fd) {
  struct stat Status;
  return fromSystemCall(fstat(Fd, &Status) ? -1 : Status.st_size);
}

Host::Host(HostOptions Options, Sandbox Folder)
    : Options(std::move(Options)), Folder(std::move(Folder)),
      Files(MaxOpenFiles) {
  Files[0].Kind = OpenFile::Input;
  Files[1].Kind = OpenFile::Output;
  Files[2].Kind = OpenFile::Errors;
}

Expected<Host> Host::create(HostOptions Options) {
  if (Options.Folder.empty())
    return Host(std::move(Options), Sandbox());
  Expected<Sandbox> Folder = Sandbox::create(Options.Folder);
  if (!Folder)
    return Folder.takeError();
  return Host(std::move(Options), std::move(*Folder));
}

void Host::putConsole(char C) {
  *Options.Output << C;
  if (C == '\n')
    Options.Output->flush();
  if (std::error_code Code = Options.TakeWriteError(/*OfErrors=*/false)) {
    OutputError = Code;
    ExitStatus = 0;
  }
}

std::optional<uint8_t> Host::pollConsole() {
  if (hasInputEnded())
    return std::nullopt;
  // Waiting for a pipe's writer keeps the counts the same in each run. Waiting
  // for ever would hang a guest that only asks whether it may transmit.
  constexpr int PatienceMilliseconds = 1000;
  Options.Output->flush();
  pollfd Request = {Options.Input, POLLIN, 0};
  int Timeout = InputIsIdle || isatty(Options.Input) ? 0 : PatienceMilliseconds;
  InputIsIdle = sys::RetryAfterSignal(-1, poll, &Request, 1, Timeout) == 0;
  if (InputIsIdle)
    return std::nullopt;
  uint8_t Byte;
  InputEnded = sys::RetryAfterSignal(-1, ::read, Options.Input, &Byte, 1) != 1;
  return InputEnded ? std::nullopt : std::optional(Byte);
}

bool Host::serve(GuestMemory &Ram, uint32_t Address) {
  using namespace support::endian;
  ArrayRef<uint8_t> Request = Ram.bytesFrom(Address);
  if (Request.size() < 24)
    return false;
  Result R = dispatch(Ram, read32be(&Request[0]), read32be(&Request[4]),
                      read32be(&Request[8]), read32be(&Request[12]));
  uint8_t Reply[8];
  write32be(&Reply[0], R ? *R : UINT32_MAX);
  write32be(&Reply[4], R ? 0 : toNewlibErrno(R.getError()));
  Ram.copyTo(Address + 16, Reply);
  return true;
}

Result Host::dispatch(GuestMemory &Ram, uint32_t Operation, uint32_t A,
                      uint32_t B, uint32_t C) {
  switch (Operation) {
  case PERM_HOST_EXIT:
    ExitStatus = A;
    return 0U;
  case PERM_HOST_ARGS:
    return copyArguments(Ram, A, B);
  case PERM_HOST_OPEN:
  case PERM_HOST_UNLINK:
  case PERM_HOST_RENAME: {
    ErrorOr<StringRef> Path = pathAt(Ram, A);
    if (!Path)
      return Path.getError();
    if (Operation == PERM_HOST_OPEN)
      return open(*Path, B);
    if (Operation == PERM_HOST_UNLINK)
      return fromStatus(Folder.unlink(*Path));
    ErrorOr<StringRef> To = pathAt(Ram, B);
    return fromStatus(To ? Folder.rename(*Path, *To) : To.getError());
  }
  case PERM_HOST_CLOSE:
  case PERM_HOST_READ:
  case PERM_HOST_WRITE:
  case PERM_HOST_SEEK:
  case PERM_HOST_SIZE:
    break;
  default:
    return std::errc::function_not_supported;
  }

  if (A >= Files.size() || Files[A].Kind == OpenFile::Closed)
    return std::errc::bad_file_descriptor;
  OpenFile &F = Files[A];
  if (Operation == PERM_HOST_CLOSE) {
    F = OpenFile();
    return 0U;
  }
  if (Operation == PERM_HOST_READ || Operation == PERM_HOST_WRITE) {
    ArrayRef<uint8_t> Buffer = Ram.bytesFrom(B);
    if (Buffer.size() < C)
      return std::errc::bad_address;
    return Operation == PERM_HOST_READ ? read(Ram, F, B, C)
                                       : write(F, Buffer.take_front(C));
  }
  // The standard streams look the same wherever the host has sent them.
  if (F.Kind != OpenFile::Regular)
    return std::errc::invalid_seek;
  return Operation == PERM_HOST_SEEK ? seek(F.File.get(), int32_t(B), C)
                                     : sizeOf(F.File.get());
}

Result Host::copyArguments(GuestMemory &Ram, uint32_t Buffer,
                           uint32_t Size) const {
  std::string Strings;
  for (const std::string &Argument : Options.Arguments)
    Strings += Argument + '\0';
  if (!Strings.empty() && Strings.size() <= Size) {
    if (Ram.bytesFrom(Buffer).size() < Strings.size())
      return std::errc::bad_address;
    Ram.copyTo(Buffer, arrayRefFromStringRef(Strings));
  }
  return uint32_t(Strings.size());
}

Result Host::open(StringRef Path, uint32_t Flags) {
  auto Free = find_if(
      Files, [](const OpenFile &F) { return F.Kind == OpenFile::Closed; });
  if (Free == Files.end())
    return std::errc::too_many_files_open;
  int HostFlags = O_RDONLY;
  if (Flags & PERM_OPEN_WRITE)
    HostFlags = Flags & PERM_OPEN_READ ? O_RDWR : O_WRONLY;
  HostFlags |= (Flags & PERM_OPEN_CREATE ? O_CREAT : 0) |
               (Flags & PERM_OPEN_TRUNCATE ? O_TRUNC : 0) |
               (Flags & PERM_OPEN_APPEND ? O_APPEND : 0) |
               (Flags & PERM_OPEN_EXCLUSIVE ? O_EXCL : 0);
  ErrorOr<Descriptor> File = Folder.open(Path, HostFlags);
  if (!File)
    return File.getError();
  *Free = {OpenFile::Regular, std::move(*File)};
  return uint32_t(Free - Files.begin());
}

Result Host::read(GuestMemory &Ram, OpenFile &F, uint32_t Buffer,
                  uint32_t Size) const {
  if (F.Kind != OpenFile::Input && F.Kind != OpenFile::Regular)
    return std::errc::bad_file_descriptor;
  int Fd = F.Kind == OpenFile::Input ? Options.Input : F.File.get();
  Options.Output->flush();
  // Fill the buffer, so that counts do not depend on how a pipe delivers its
  // data. Only a terminal gives a line at a time.
  uint32_t Done = 0;
  while (Fd >= 0 && Done < Size) {
    uint8_t Chunk[16384];
    ssize_t Count =
        sys::RetryAfterSignal(-1, ::read, Fd, &Chunk[0],
                              std::min<size_t>(sizeof(Chunk), Size - Done));
    if (Count <= 0)
      return Done ? Done : fromSystemCall(Count);
    Ram.copyTo(Buffer + Done, {Chunk, size_t(Count)});
    Done += Count;
    if (isatty(Fd))
      break;
  }
  return Done;
}

Result Host::write(OpenFile &F, ArrayRef<uint8_t> Data) {
  if (F.Kind == OpenFile::Regular)
    return fromSystemCall(sys::RetryAfterSignal(-1, ::write, F.File.get(),
                                                Data.data(), Data.size()));
  if (F.Kind == OpenFile::Input)
    return std::errc::bad_file_descriptor;
  raw_ostream &Stream =
      F.Kind == OpenFile::Output ? *Options.Output : *Options.Errors;
  Stream << toStringRef(Data);
  Stream.flush();
  if (std::error_code Code =
          Options.TakeWriteError(F.Kind == OpenFile::Errors)) {
    if (F.Kind == OpenFile::Output)
      OutputError = Code;
    return Code;
  }
  return uint32_t(Data.size());
}
