//===- DebugView.h - The guest's state as GDB expects it --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEBUG_DEBUGVIEW_H
#define PERM_DEBUG_DEBUGVIEW_H

#include "System/Simulator.h"

namespace perm::model {

/// GDB looks for a caller's locals and ins on the stack, as if an operating
/// system had flushed the windows. This view lays the windows that are still in
/// registers over their save areas, and so changes nothing in the guest. Only
/// when GDB changes frames, for "return" or "call", are they really flushed.
class DebugView {
public:
  /// 32 integer, 32 floating-point, then y, psr, wim, tbr, pc, npc, fsr, csr.
  static constexpr unsigned RegCount = 72;

  /// Shows the current core.
  explicit DebugView(Simulator &Sim)
      : Sim(Sim), Cpu(Sim.engine()), Ram(Sim.memory()) {}

  uint32_t reg(unsigned Number) const;
  /// False if the register cannot hold \p Value.
  bool setReg(unsigned Number, uint32_t Value);

  /// As much of the range as lies in RAM.
  std::vector<uint8_t> read(uint32_t Address, uint32_t Length) const;
  bool write(uint32_t Address, llvm::ArrayRef<uint8_t> Data);

private:
  /// Both leave out a word that is not in RAM.
  void storeWord(uint32_t Address, uint32_t Value);
  void loadReg(unsigned R, uint32_t Address);
  /// Whether the guest has trap handlers that spill and fill windows.
  bool managesWindows() const;
  /// Stores the callers' windows to the stack, and marks them invalid.
  void flushCallers();
  void setCurrentWindow(unsigned Window);
  void setWim(uint32_t Wim);

  /// Visits each byte of the range that stands for part of a register.
  void forEachOverlaid(uint32_t Address, uint32_t Length,
                       llvm::function_ref<void(uint32_t Offset, unsigned Window,
                                               unsigned R, unsigned Shift)>
                           Visit) const;

  Simulator &Sim;
  Engine &Cpu;
  const Memory &Ram;
};

} // namespace perm::model

#endif
