//===- SparcPermTarget.h - SPARC as a PermTarget ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_SPARCPERMTARGET_H
#define PERM_SPARC_CODEGEN_SPARCPERMTARGET_H

#include "CodeGen/PermTarget.h"

namespace perm::sparc {

const codegen::PermTarget &sparcTarget();

} // namespace perm::sparc

#endif
