//===- Slide.h - Windows that slide through an array ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   ld [%o0-12], %o4
//   ld [%o0-8], %o3              ld [%o0], %o1
//   ld [%o0-4], %o2      =>      ...
//   ld [%o0], %o1                permi5 %o1, %o2, %o3, %o4
//   ...
//
// A loop often loads what an earlier round has loaded or stored. This pass
// keeps those values in registers, and hands each on to the next register at
// the end of a round. It does so where that parallel copy is shorter than the
// loads, so it depends on the width of a permi, and movs never pay. At -O3 the
// loop is unrolled until no copy is left, with or without permis.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_PERM_SLIDE_H
#define PERM_SPARC_CODEGEN_PERM_SLIDE_H

#include "CodeGen/Leon3/IRPass.h"

namespace perm::sparc {

class SlidePass : public IRPass {
public:
  static char ID;
  SlidePass() : IRPass(ID, Part::Slide) {}

protected:
  bool mayChange(const llvm::Function &F) const override;
  bool run(llvm::Function &F) override;
};

} // namespace perm::sparc

#endif
