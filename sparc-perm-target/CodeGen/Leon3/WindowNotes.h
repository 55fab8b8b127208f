//===- WindowNotes.h - Call-frame notes for a moved save --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Call-frame information describes a function in the order of its addresses. So
// where Window.h has left some blocks without a window, each change between the
// two kinds of block must be noted.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_SPARC_CODEGEN_LEON3_WINDOWNOTES_H
#define PERM_SPARC_CODEGEN_LEON3_WINDOWNOTES_H

#include "CodeGen/PermPass.h"

namespace perm::sparc {

class WindowNotesPass : public codegen::PermPass {
public:
  static char ID;
  explicit WindowNotesPass(const codegen::PermTarget &Target)
      : PermPass(ID, Target) {}

protected:
  bool appliesTo(const llvm::MachineFunction &MF) const override;
  bool run(llvm::MachineFunction &MF) override;
};

} // namespace perm::sparc

#endif
