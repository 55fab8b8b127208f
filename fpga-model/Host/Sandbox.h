//===- Sandbox.h - The one host folder that a guest can reach ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_HOST_SANDBOX_H
#define PERM_HOST_SANDBOX_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/ErrorOr.h"
#include <utility>

namespace perm::model {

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

private:
  int Fd;
};

/// The kernel resolves each path beneath the folder, so neither "..", an
/// absolute path nor a symbolic link leads out of it.
class Sandbox {
public:
  /// Refuses every path.
  Sandbox() = default;
  static llvm::Expected<Sandbox> create(llvm::StringRef Folder);

  /// Opens a regular file with open(2)'s \p Flags.
  llvm::ErrorOr<Descriptor> open(llvm::StringRef Path, int Flags) const;
  std::error_code unlink(llvm::StringRef Path) const;
  std::error_code rename(llvm::StringRef From, llvm::StringRef To) const;

private:
  llvm::ErrorOr<Descriptor> resolve(llvm::StringRef Path, int Flags) const;
  llvm::ErrorOr<Descriptor> parentOf(llvm::StringRef Path) const;

  Descriptor Root;
};

} // namespace perm::model

#endif
