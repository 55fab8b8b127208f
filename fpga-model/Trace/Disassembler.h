//===- Disassembler.h - Instruction words as text ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TRACE_DISASSEMBLER_H
#define PERM_TRACE_DISASSEMBLER_H

#include <cstdint>
#include <memory>
#include <string>

namespace perm::model {

/// LLVM's SPARC disassembler, with permis added and branch targets resolved.
class Disassembler {
public:
  Disassembler();
  ~Disassembler();

  std::string text(uint32_t Word, uint32_t PC) const;

private:
  struct Llvm;
  std::unique_ptr<Llvm> MC;
};

} // namespace perm::model

#endif
