//===- Checker.h - What -perm-verify runs around a pass ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_MACHINE_CHECKER_H
#define PERM_VERIFY_MACHINE_CHECKER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace perm::verify {

/// Made before a pass runs, it takes the function as it is then for the
/// specification.
class Checker {
public:
  virtual ~Checker() = default;

  /// What it judges, to follow the word "wrong" in a message.
  virtual llvm::StringRef subject() const = 0;

  /// Fails, naming a difference, unless the function still does the same.
  virtual llvm::Error check() const = 0;
};

} // namespace perm::verify

#endif
