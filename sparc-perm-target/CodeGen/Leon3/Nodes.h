//===- Nodes.h - Selection nodes of the LEON3 tuning ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_LEON3_NODES_H
#define PERM_SPARC_CODEGEN_LEON3_NODES_H

#include "llvm/CodeGen/ISDOpcodes.h"

namespace perm::sparc::L3ISD {

/// Each takes two words, and the flags of a compare as glue.
enum NodeType : unsigned {
  /// A + B + carry. The numbers leave room for SPARC's own nodes.
  ADDX = llvm::ISD::BUILTIN_OP_END + 64,
  /// A - B - carry.
  SUBX,
  /// The flags of A - B - carry, which complete a compare of 64 bits.
  CMPX,
};

} // namespace perm::sparc::L3ISD

#endif
