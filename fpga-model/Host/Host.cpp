//===- Host.cpp - Serves the requests of Protocol.h -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Host.h"
#include "Host/Protocol.h"
#include "Host/Reply.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include <poll.h>
#include <unistd.h>

using namespace llvm;
using namespace perm::model;

using Result = ErrorOr<uint32_t>;

static constexpr size_t MaxOpenFiles = 256;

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

static std::string terminated(ArrayRef<std::string> Strings) {
  std::string Text;
  for (const std::string &String : Strings)
    Text += String + '\0';
  return Text;
}

Host::Host(HostOptions Options, Sandbox Folder)
    : Options(std::move(Options)), Folder(std::move(Folder)),
      Files(MaxOpenFiles) {
  for (auto Kind : {OpenFile::Input, OpenFile::Output, OpenFile::Errors})
    Files[Kind] = std::make_shared<OpenFile>(OpenFile{
        Kind,
        uint32_t(Kind == OpenFile::Input ? PERM_OPEN_READ : PERM_OPEN_WRITE)});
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
    return offer(Ram, A, B, terminated(Options.Arguments));
  case PERM_HOST_ENVIRONMENT:
    return offer(Ram, A, B, terminated(Options.Environment));
  case PERM_HOST_OPEN:
  case PERM_HOST_UNLINK:
  case PERM_HOST_RENAME:
  case PERM_HOST_MAKE_FOLDER:
  case PERM_HOST_REMOVE_FOLDER:
    return servePath(Ram, Operation, A, B, C);
  default:
    if (Operation == 0 || Operation > PERM_HOST_SET_TIMES)
      return std::errc::function_not_supported;
  }

  if (A >= Files.size() || !Files[A])
    return std::errc::bad_file_descriptor;
  OpenFile &F = *Files[A];
  switch (Operation) {
  case PERM_HOST_CLOSE:
    Files[A].reset();
    return 0U;
  case PERM_HOST_DUPLICATE:
    return duplicate(A, B, C);
  case PERM_HOST_READ:
  case PERM_HOST_WRITE: {
    ArrayRef<uint8_t> Buffer = Ram.bytesFrom(B);
    if (Buffer.size() < C)
      return std::errc::bad_address;
    return Operation == PERM_HOST_READ ? read(Ram, F, B, C)
                                       : write(F, Buffer.take_front(C));
  }
  default:
    return serveFile(Ram, Operation, F, B, C);
  }
}

Result Host::freeDescriptor(uint32_t Least) const {
  if (Least >= Files.size())
    return std::errc::invalid_argument;
  auto Free = std::find(Files.begin() + Least, Files.end(), nullptr);
  if (Free == Files.end())
    return std::errc::too_many_files_open;
  return uint32_t(Free - Files.begin());
}

Result Host::duplicate(uint32_t Old, uint32_t Least, bool Exactly) {
  if (Exactly && Least >= Files.size())
    return std::errc::bad_file_descriptor;
  Result New = Exactly ? Least : freeDescriptor(Least);
  if (New)
    Files[*New] = Files[Old];
  return New;
}

Result Host::read(GuestMemory &Ram, OpenFile &F, uint32_t Buffer,
                  uint32_t Size) const {
  if (F.Kind == OpenFile::Folder)
    return std::errc::is_a_directory;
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
  if (F.Kind != OpenFile::Output && F.Kind != OpenFile::Errors)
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
