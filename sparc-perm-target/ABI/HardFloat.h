//===- HardFloat.h - Finds hard-float code in a soft-float link -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A hard-float object has no mark, since it must stay what stock clang makes.
// So these look for signs of one. Files in any other format pass.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_ABI_HARDFLOAT_H
#define PERM_TARGET_ABI_HARDFLOAT_H

#include "llvm/Support/Error.h"

namespace perm::sparc {

/// Fails if a function of the program \p Path has an instruction of the FPU.
llvm::Error checkNoFpuCode(llvm::StringRef Path);

/// Fails if \p Path is an object with functions from clang but without the
/// soft-float mark. It could pass a result on in %f0 with no such instruction.
llvm::Error checkSoftFloatMark(llvm::StringRef Path);

} // namespace perm::sparc

#endif
