//===- Host.h - Serves the requests of Protocol.h ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_HOST_HOST_H
#define PERM_HOST_HOST_H

#include "Host/Sandbox.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace perm::model {

/// The guest's RAM, as the host needs it.
class GuestMemory {
public:
  virtual ~GuestMemory() = default;
  /// All bytes from \p Address to the end of RAM; none if it is outside.
  virtual llvm::ArrayRef<uint8_t> bytesFrom(uint32_t Address) const = 0;
  virtual void copyTo(uint32_t Address, llvm::ArrayRef<uint8_t> Data) = 0;
};

/// What the guest sees of the world. The default is nothing at all.
struct HostOptions {
  /// argv, from argv[0] on.
  std::vector<std::string> Arguments;
  /// The folder that paths are relative to; if empty, no file can be opened.
  std::string Folder;
  /// The descriptor that is the guest's stdin, or -1 for an empty one.
  int Input = -1;
  llvm::raw_ostream *Output = &llvm::nulls();
  llvm::raw_ostream *Errors = &llvm::nulls();
  /// Returns and forgets the error of a failed write to Errors, or to Output.
  std::function<std::error_code(bool OfErrors)> TakeWriteError = [](bool) {
    return std::error_code();
  };
  /// The strings NAME=VALUE.
  std::vector<std::string> Environment = {};
};

class Host {
public:
  static llvm::Expected<Host> create(HostOptions Options);

  /// Serves the request at \p Address. False if RAM does not hold one there.
  bool serve(GuestMemory &Ram, uint32_t Address);
  /// Writes a character of the UART to the guest's stdout. The guest cannot be
  /// told of a failure, so that ends the run.
  void putConsole(char C);
  /// Takes the next byte of the guest's stdin for the UART, if it has come.
  std::optional<uint8_t> pollConsole();
  bool hasInputEnded() const { return InputEnded || Options.Input < 0; }
  /// Why output to stdout was lost, if any was.
  std::error_code outputError() const { return OutputError; }
  const std::optional<uint32_t> &exitStatus() const { return ExitStatus; }

private:
  using Result = llvm::ErrorOr<uint32_t>;

  /// What the duplicates of one descriptor share.
  struct OpenFile {
    enum { Input, Output, Errors, Regular, Folder, NameOnly } Kind;
    uint32_t Flags;
    Descriptor File = Descriptor();
    uint32_t Serial = 0;
    std::vector<FolderEntry> Entries = {};
  };

  Host(HostOptions Options, Sandbox Folder);
  Result dispatch(GuestMemory &Ram, uint32_t Operation, uint32_t A, uint32_t B,
                  uint32_t C);
  Result read(GuestMemory &Ram, OpenFile &F, uint32_t Buffer,
              uint32_t Size) const;
  Result write(OpenFile &F, llvm::ArrayRef<uint8_t> Data);
  Result duplicate(uint32_t Old, uint32_t Least, bool Exactly);
  Result freeDescriptor(uint32_t Least) const;

  // The rest are in Files.cpp.
  Result servePath(GuestMemory &Ram, uint32_t Operation, uint32_t A, uint32_t B,
                   uint32_t C);
  Result serveFile(GuestMemory &Ram, uint32_t Operation, OpenFile &F,
                   uint32_t B, uint32_t C);
  Result open(llvm::StringRef Path, uint32_t Flags, uint32_t Permissions);
  Result status(GuestMemory &Ram, const OpenFile &F, uint32_t Buffer) const;
  Result readFolder(GuestMemory &Ram, OpenFile &F, uint32_t Buffer,
                    uint32_t Index);
  uint32_t serialOf(FileId File);
  /// Runs \p Change, which takes the name \p Path from its file.
  Result removeName(llvm::StringRef Path,
                    llvm::function_ref<std::error_code()> Change);

  HostOptions Options;
  Sandbox Folder;
  /// By descriptor; null if it is closed.
  std::vector<std::shared_ptr<OpenFile>> Files;
  std::map<FileId, uint32_t> Serials;
  uint32_t LastSerial = 0;
  std::optional<uint32_t> ExitStatus;
  std::error_code OutputError;
  bool InputEnded = false;
  /// The latest look for a byte of input found none.
  bool InputIsIdle = false;
};

} // namespace perm::model

#endif
