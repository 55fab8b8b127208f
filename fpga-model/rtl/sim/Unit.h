//===- Unit.h - The SystemVerilog unit, simulated ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_RTL_UNIT_H
#define PERM_RTL_UNIT_H

#include "llvm/Support/Error.h"
#include <cstdint>
#include <memory>

namespace perm::model::rtl {

/// The inputs of perm_unit in one cycle.
struct Inputs {
  uint32_t Insn = 0;
  uint8_t Cwp = 0, Rs1 = 0, Rs2 = 0;
  uint8_t RdCwp = 0, Rd = 0;
  bool Reset = false, Hold = false, Trap = false, Squash = false;
  bool Stall = false, Annul = false;
};

/// Its outputs at the end of that cycle, before the clock edge.
struct Outputs {
  uint16_t Rs1 = 0, Rs2 = 0, Rd = 0, RdOdd = 0;
  bool Ready = false, Permi = false, Illegal = false, Undoing = false;
};

class Unit {
public:
  /// A unit whose state is random, as at power-up. Fails if this build has no
  /// unit of that size.
  static llvm::Expected<std::unique_ptr<Unit>> create(unsigned Windows);
  virtual ~Unit() = default;

  virtual Outputs cycle(const Inputs &In) = 0;

  /// Resets the unit and clocks it until it is ready.
  llvm::Error reset();

  /// Writes all later cycles to \p OS as a value change dump, in which a cycle
  /// lasts 10 ns and the next one has the number \p Cycle. Once per unit.
  virtual void startWaveform(llvm::raw_ostream &OS, uint64_t Cycle) = 0;
  /// Completes the dump, if there is one.
  virtual void endWaveform() = 0;
};

} // namespace perm::model::rtl

#endif
