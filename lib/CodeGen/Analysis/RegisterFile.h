//===- RegisterFile.h - Machine operands as register sets -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_ANALYSIS_REGISTERFILE_H
#define PERM_CODEGEN_ANALYSIS_REGISTERFILE_H

#include "CodeGen/PermTarget.h"
#include "Support/Assert.h"
#include "Support/RegSet.h"
#include <array>

namespace perm::codegen {

/// What the hardware does with the registers when it runs an instruction.
struct Effects {
  RegSet Uses = 0; ///< Read, and not flagged undef.
  RegSet Defs = 0; ///< Written or clobbered.
  /// Defined afterwards, as the machine verifier sees it. That leaves out dead
  /// defs and a call's clobbers, and takes in bookkeeping defs.
  RegSet Declares = 0;

  RegSet liveBefore(RegSet LiveAfter) const {
    return (LiveAfter & ~Defs) | Uses;
  }
  RegSet definedAfter(RegSet DefinedBefore) const {
    return (DefinedBefore & ~Defs) | Declares;
  }
};

/// The permutable registers of one function, after frame lowering. A pair
/// counts as its two halves.
class RegisterFile {
public:
  RegisterFile(const llvm::MachineFunction &MF, const PermTarget &Target);

  const PermTarget &target() const { return Target; }

  /// PermTarget::writable() as a set.
  RegSet writable() const { return Writable; }

  /// PermTarget::exceptionRegisters() as a set.
  RegSet exceptionRegisters() const;

  /// The permutable registers that the physical register \p R covers.
  RegSet set(Reg R) const {
    PERM_ASSERT(R < Covered.size(), "a register must be physical");
    return Covered[R];
  }
  RegSet set(const Instruction &I) const;

  /// Converts between a permutable register and its hardware number.
  unsigned number(Reg R) const {
    PERM_ASSERT(llvm::has_single_bit(set(R)),
                "only a single integer register has a number");
    return first(set(R));
  }
  Reg reg(unsigned Number) const {
    PERM_ASSERT(Number < NumRegs, "no register has this number");
    return Regs[Number];
  }

  /// \p G, whose registers are hardware numbers, for debug output.
  std::string describe(llvm::ArrayRef<Edge> G) const;

  /// Whether the register operand \p MO is there for LLVM's sake alone: an
  /// operand of a KILL, or the implicit pair on an instruction that reads or
  /// writes one half. The hardware does not touch it.
  bool isBookkeeping(const llvm::MachineOperand &MO) const;

  /// Of \p MI alone, even in a bundle. A debug instruction has none.
  Effects effects(const llvm::MachineInstr &MI) const;

  /// The registers that the machine verifier takes as defined on entry.
  RegSet definedOnEntry(const llvm::MachineBasicBlock &MBB) const;

private:
  struct Numbering;
  RegSet clobberedBy(const uint32_t *Mask) const;

  const PermTarget &Target;
  llvm::ArrayRef<RegSet> Covered;
  llvm::ArrayRef<Reg> Regs;
  RegSet Writable = 0;
  /// Nearly all calls share one mask.
  mutable const uint32_t *LastMask = nullptr;
  mutable RegSet LastClobbered = 0;
};

} // namespace perm::codegen

#endif
