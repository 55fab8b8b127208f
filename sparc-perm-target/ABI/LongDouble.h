//===- LongDouble.h - Finds GCC's 128-bit long double -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Our long double has 64 bits, and GCC's has 128 unless it is given
// -mlong-double-64. An object's header does not say which it uses, but its
// debug information does. The runtime catches more cases without any: see
// runtime/abi/.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_ABI_LONGDOUBLE_H
#define PERM_TARGET_ABI_LONGDOUBLE_H

#include "llvm/Support/Error.h"

namespace perm::sparc {

/// Fails if the debug information in the ELF file \p Path describes a function
/// or a variable whose type holds or points to a 128-bit long double. A file
/// in any other format passes.
llvm::Error checkLongDouble(llvm::StringRef Path);

} // namespace perm::sparc

#endif
