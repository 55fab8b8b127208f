//===- GdbStub.h - GDB's remote serial protocol -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEBUG_GDBSTUB_H
#define PERM_DEBUG_GDBSTUB_H

#include "Debug/Watchpoints.h"
#include "System/Simulator.h"
#include <functional>

namespace perm::model {

/// Turns the debugger's bytes into the answer's bytes; it has no socket. Each
/// core of a tiled machine that has started is a thread.
class GdbStub {
public:
  /// The longest packet that is accepted or sent.
  static constexpr size_t MaxPacketSize = 4096;

  /// While the guest runs, \p WantsToStop is asked after each \p Slice
  /// instructions whether the debugger has interrupted it.
  GdbStub(Simulator &Sim, std::function<bool()> WantsToStop,
          uint64_t Slice = 1 << 20)
      : Sim(Sim), WantsToStop(std::move(WantsToStop)), Slice(Slice),
        Watched(Sim) {}

  /// Takes any part of the stream from the debugger, and sends the answers.
  void receive(llvm::StringRef Bytes,
               llvm::function_ref<void(llvm::StringRef)> Send);

  /// Ends the run after the guest has completed \p Count instructions in all.
  void setInstructionLimit(uint64_t Count) { Limit = Count; }

  enum class Session : uint8_t { Open, Detached, Killed, Finished };
  Session session() const { return Status; }

private:
  std::string answer(llvm::StringRef Packet);
  std::string query(llvm::StringRef Packet);
  std::string queryThreads(llvm::StringRef Packet);
  std::optional<unsigned> coreOf(llvm::StringRef Thread) const;
  std::string resumeThreads(llvm::StringRef Actions);
  /// \p Alone keeps all but the current core still.
  std::string resume(llvm::StringRef Address, bool SingleStep,
                     bool Alone = false);
  std::string stopReply();
  std::string readRegisters();
  std::string writeRegisters(llvm::StringRef Hex);
  std::string writeRegister(llvm::StringRef Assignment);
  std::string readMemory(llvm::StringRef Range);
  std::string writeMemory(llvm::StringRef RangeAndData);
  std::string setBreakpoint(llvm::StringRef Arguments, bool Enabled);

  Simulator &Sim;
  std::function<bool()> WantsToStop;
  uint64_t Slice;
  uint64_t Limit = UINT64_MAX;
  Session Status = Session::Open;
  Stop LastStop = Stop::Breakpoint;
  Trap FaultType = Trap::None;
  bool WasInterrupted = false;
  bool SendsAcks = true;
  /// The packet being received, from its '$' on; empty between packets.
  std::string Incoming;
  std::string LastSent;
  Watchpoints Watched;
  std::optional<Watchpoints::Watchpoint> LastHit;
};

} // namespace perm::model

#endif
