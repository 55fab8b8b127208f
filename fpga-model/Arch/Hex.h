//===- Hex.h - Numbers as hexadecimal text ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_HEX_H
#define PERM_ARCH_HEX_H

#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

namespace perm::model {

/// At least \p Digits digits. LLVM 19's utohexstr gives zero one too many.
inline std::string hexDigits(uint32_t Value, unsigned Digits = 8) {
  return llvm::to_string(llvm::format_hex_no_prefix(Value, Digits));
}

inline std::string hex(uint32_t Value, unsigned Digits = 8) {
  return "0x" + hexDigits(Value, Digits);
}

} // namespace perm::model

#endif
