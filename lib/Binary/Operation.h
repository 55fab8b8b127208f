//===- Operation.h - What a word does to the registers ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_BINARY_OPERATION_H
#define PERM_BINARY_OPERATION_H

#include "Support/RegSet.h"

namespace perm::binary {

/// The numbers of the registers that the calling convention names.
enum : unsigned { G5 = 5, O0 = 8, SP = 14, O7 = 15, L0 = 16, I0 = 24, I7 = 31 };

/// A SPARC V8 instruction, as far as the flow of integer values is concerned.
struct Operation {
  enum Kind : uint8_t {
    Other,
    Mov,       ///< "or %g0, rs, rd", which is what the model counts as one.
    OtherCopy, ///< An add, or or xor of a register and zero.
    Constant,  ///< The mov of a number or of %g0.
    Permi,
    Xor,
    Save,
    Restore,
    Trap,
    // These have a delay slot.
    Branch,
    Call,   ///< Also a jmpl that writes %o7.
    Return, ///< A jmpl to just behind a call.
    Jump,
  };

  Kind What = Other;
  /// Of a branch.
  bool Annuls = false, MayBeTaken = true, MayFallThrough = false;
  /// Of a branch or of a direct call, and otherwise 0.
  uint32_t Target = 0;
  uint32_t Word = 0;
  /// Neither has %g0. A save or restore writes in its new window.
  RegSet Uses = 0, Defs = 0;

  bool hasSlot() const { return What >= Branch; }
  /// Of a mov.
  unsigned from() const { return first(Uses); }
  unsigned to() const { return first(Defs); }
  /// Where a permi puts the value of \p R, which is one of its registers.
  unsigned permuted(unsigned R) const;
  /// Whether the order of the two matters to some register.
  bool conflictsWith(const Operation &O) const {
    return (Defs & (O.Uses | O.Defs)) || (Uses & O.Defs);
  }
};

Operation decodeOperation(uint32_t Word, uint32_t PC);

} // namespace perm::binary

#endif
