//===- Trap.cpp - The names of traps --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arch/Trap.h"
#include "Arch/Hex.h"
#include "llvm/ADT/StringExtras.h"

using namespace perm;
using namespace perm::model;

static std::string nameOf(Trap T) {
  switch (T) {
  case Trap::InstructionAccess:
    return "instruction_access_exception";
  case Trap::IllegalInstruction:
    return "illegal_instruction";
  case Trap::PrivilegedInstruction:
    return "privileged_instruction";
  case Trap::FpDisabled:
    return "fp_disabled";
  case Trap::WindowOverflow:
    return "window_overflow";
  case Trap::WindowUnderflow:
    return "window_underflow";
  case Trap::NotAligned:
    return "mem_address_not_aligned";
  case Trap::FpException:
    return "fp_exception";
  case Trap::DataAccess:
    return "data_access_exception";
  case Trap::TagOverflow:
    return "tag_overflow";
  case Trap::CoprocessorDisabled:
    return "cp_disabled";
  case Trap::DivisionByZero:
    return "division_by_zero";
  default:
    if (isInterrupt(T))
      return "interrupt_level_" + llvm::utostr(interruptLevel(T));
    return "trap_instruction " + llvm::utostr(unsigned(T) & 0x7f);
  }
}

std::string model::describe(Trap T) {
  return nameOf(T) + " (trap " + hex(unsigned(T), 2) + ")";
}
