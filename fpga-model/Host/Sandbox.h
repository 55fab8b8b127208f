//===- Sandbox.h - The one host folder that a guest can reach ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_HOST_SANDBOX_H
#define PERM_HOST_SANDBOX_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ErrorOr.h"
#include <string>
#include <utility>
#include <vector>

namespace perm::model {

/// A device and an inode.
using FileId = std::pair<uint64_t, uint64_t>;

struct FolderEntry {
  std::string Name;
  FileId Id;
  /// As d_type.
  uint32_t Type;
};

/// Owns a file descriptor of the host.
class Descriptor {
public:
  explicit Descriptor(int Fd = -1) : Fd(Fd) {}
  Descriptor(Descriptor &&Other) noexcept : Fd(std::exchange(Other.Fd, -1)) {}
  Descriptor &operator=(Descriptor &&Other) noexcept {
    std::swap(Fd, Other.Fd);
    return *this;
  }
  ~Descriptor();

  int get() const { return Fd; }
  explicit operator bool() const { return Fd >= 0; }
  /// A path that leads to this very file, whatever has become of its name.
  std::string alias() const { return "/proc/self/fd/" + std::to_string(Fd); }
  /// The entries of this folder, sorted by name.
  llvm::ErrorOr<std::vector<FolderEntry>> list() const;

private:
  int Fd;
};

/// The kernel resolves each path beneath the folder, so neither "..", an
/// absolute path nor a symbolic link leads out of it. The guest knows the
/// folder as PERM_HOST_ROOT.
class Sandbox {
public:
  /// Refuses every path.
  Sandbox() = default;
  static llvm::Expected<Sandbox> create(llvm::StringRef Folder);

  // These take the flags and permissions of openat, unlinkat and mkdirat.
  llvm::ErrorOr<Descriptor> open(llvm::StringRef Path, int Flags,
                                 unsigned Permissions = 0) const;
  std::error_code unlink(llvm::StringRef Path, int Flags) const;
  std::error_code makeFolder(llvm::StringRef Path, unsigned Permissions) const;
  std::error_code rename(llvm::StringRef From, llvm::StringRef To) const;

  /// The guest's absolute path of \p File, without links or dots.
  llvm::ErrorOr<std::string> nameOf(const Descriptor &File) const;
  /// Makes relative paths start at \p Folder.
  std::error_code enter(const Descriptor &Folder);

private:
  llvm::ErrorOr<std::string> fromRoot(llvm::StringRef Path) const;
  /// The folder that holds \p Path, and the name in it.
  llvm::ErrorOr<std::pair<Descriptor, std::string>>
  split(llvm::StringRef Path) const;

  Descriptor Root;
  /// None while that is the root.
  Descriptor Working;
};

} // namespace perm::model

#endif
