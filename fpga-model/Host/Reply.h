//===- Reply.h - The results of host calls ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_HOST_REPLY_H
#define PERM_HOST_REPLY_H

#include "Host/Host.h"
#include "llvm/ADT/StringExtras.h"

namespace perm::model {

inline llvm::ErrorOr<uint32_t> fromSystemCall(int64_t Value) {
  if (Value < 0)
    return llvm::errnoAsErrorCode();
  if (Value > INT32_MAX)
    return std::errc::value_too_large;
  return uint32_t(Value);
}

inline llvm::ErrorOr<uint32_t> fromStatus(std::error_code Code) {
  if (Code)
    return Code;
  return 0U;
}

/// Copies \p Data to the guest if it fits in \p Size bytes, and gives its size.
inline llvm::ErrorOr<uint32_t> offer(GuestMemory &Ram, uint32_t Buffer,
                                     uint32_t Size, llvm::StringRef Data) {
  if (!Data.empty() && Data.size() <= Size) {
    if (Ram.bytesFrom(Buffer).size() < Data.size())
      return std::errc::bad_address;
    Ram.copyTo(Buffer, llvm::arrayRefFromStringRef(Data));
  }
  return uint32_t(Data.size());
}

} // namespace perm::model

#endif
