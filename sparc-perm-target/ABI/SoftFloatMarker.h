//===- SoftFloatMarker.h - Keeps float ABIs from mixing ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SPARC's ELF header does not record the float ABI, so a linker would join a
// soft-float object and our hard-float libraries, and results would be read
// from the wrong registers. A bare-metal object with soft-float code therefore
// refers to a symbol that nothing defines, and whose name says why.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_ABI_SOFTFLOATMARKER_H
#define PERM_TARGET_ABI_SOFTFLOATMARKER_H

namespace llvm {
class AsmPrinter;
class Module;
} // namespace llvm

namespace perm::sparc {

/// Emits the reference if \p M needs it. It changes no code and no data.
void emitSoftFloatMarker(llvm::AsmPrinter &Printer, const llvm::Module &M);

} // namespace perm::sparc

#endif
