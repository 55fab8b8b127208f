//===- PermTarget.h - What the passes ask of a target -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_PERMTARGET_H
#define PERM_CODEGEN_PERMTARGET_H

#include "Shuffle/Code.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <optional>

namespace perm::verify {
class MachineSemantics;
} // namespace perm::verify

namespace perm::codegen {

/// Here a Reg is an MCRegister's id.
class PermTarget {
public:
  virtual ~PermTarget() = default;

  /// Whether the rest of this interface can describe \p MF at all.
  virtual bool supports(const llvm::MachineFunction &MF) const = 0;

  /// Whether permis may be emitted into \p MF.
  virtual bool hasPermi(const llvm::MachineFunction &MF) const = 0;

  /// What one of those permis can do: -mperm-width.
  virtual InstructionSet
  instructionSet(const llvm::MachineFunction &MF) const = 0;

  /// Whether \p MF gets our optimisations that need no permi.
  virtual bool isTuned(const llvm::MachineFunction &MF) const = 0;

  /// Our passes change no instruction of any other function.
  bool isEnabled(const llvm::MachineFunction &MF) const {
    return hasPermi(MF) || isTuned(MF);
  }

  /// The class of the registers that a permi can name.
  virtual const llvm::TargetRegisterClass &registers() const = 0;

  /// The registers of that class that shuffle code may write in \p MF: those
  /// that are not reserved and, in a function without a window of its own, not
  /// the caller's.
  virtual llvm::BitVector writable(const llvm::MachineFunction &MF) const = 0;

  /// Whether \p MI changes the register window, and so renames registers.
  virtual bool changesWindow(const llvm::MachineInstr &MI) const = 0;

  /// The registers that the unwinder writes on its way into a landing pad.
  virtual llvm::ArrayRef<llvm::MCPhysReg> exceptionRegisters() const = 0;

  /// The register that holds the value of \p R after \p MI has changed the
  /// window. It is 0 unless \p MI lists \p R among its operands.
  virtual Reg renamedBy(const llvm::MachineInstr &MI, Reg R) const = 0;

  /// A quick filter, by opcode: what decode() and decodeXor() may accept.
  virtual const llvm::BitVector &shuffleOpcodes() const = 0;

  /// \p MI as shuffle code, if it is a permi or a mov between two registers.
  virtual std::optional<Instruction>
  decode(const llvm::MachineInstr &MI) const = 0;

  /// \p MI as shuffle code, if it is an xor of one register into another.
  virtual std::optional<Instruction>
  decodeXor(const llvm::MachineInstr &MI) const = 0;

  /// Whether \p MI is the last instruction before the window is restored, and
  /// will become part of that restore at no cost.
  virtual bool foldsIntoRestore(const llvm::MachineInstr &MI) const = 0;

  /// Whether \p Branch executes its delay slot only when it is taken.
  virtual bool annulsSlot(const llvm::MachineInstr &Branch) const = 0;

  /// The bytes that \p MI itself takes, without its delay slot, unless only the
  /// assembler knows.
  virtual std::optional<unsigned> size(const llvm::MachineInstr &MI) const = 0;

  /// \p R as the assembler spells it.
  virtual std::string name(Reg R) const = 0;

  /// The meaning of the target's shuffle code, for -perm-verify.
  virtual const verify::MachineSemantics &semantics() const = 0;

  /// Inserts \p I before \p At, with no kill, dead or undef flag.
  virtual llvm::MachineInstr &emit(llvm::MachineBasicBlock &MBB,
                                   llvm::MachineBasicBlock::iterator At,
                                   const llvm::DebugLoc &DL,
                                   const Instruction &I) const = 0;
};

} // namespace perm::codegen

#endif
