//===- FastEngine.h - The architectural engine ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_FAST_FASTENGINE_H
#define PERM_CORE_FAST_FASTENGINE_H

#include "Core/Engine.h"

namespace perm::model {

/// Runs one instruction at a time, each in one cycle; a permi moves values.
/// This engine is the specification that the pipeline is checked against.
class FastEngine final : public Engine {
public:
  using Engine::Engine;

  uint32_t windowReg(unsigned Window, unsigned R) const override;
  void setReg(unsigned R, uint32_t Value) override;
  void setWindow(unsigned Window) override;
  uint64_t cycles() const override { return Instructions + Slept; }
  void setBreakpoint(uint32_t PC, bool Enabled) override;

  /// Tries the next instruction. A trap is returned, not taken.
  Trap step();
  /// The same, and says what it did.
  Trap step(Retirement &R);

  /// All integer registers, by logical number, until the next step.
  llvm::ArrayRef<uint32_t> logicalRegs();

private:
  template <bool Careful, bool InTile = false> class Core;
  template <bool InTile> struct Threaded;

  Stop resume() override;
  Trap step(CodeEntry &Entry, MemoryAccess &Access);
  Trap stepObserved();

  /// The current window, and DiscardReg. Its part of Stored is stale.
  std::array<uint32_t, 33> Visible = {};
  /// Indexed by logical number.
  std::array<uint32_t, MaxLogicalRegs> Stored = {};
  /// The cycles for which the core was powered down.
  uint64_t Slept = 0;
};

} // namespace perm::model

#endif
