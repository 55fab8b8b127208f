//===- Engine.h - What the two models of a core share -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_ENGINE_H
#define PERM_CORE_ENGINE_H

#include "Core/CodeCache.h"
#include "Core/Ledger.h"
#include "Core/Retirement.h"
#include <set>

namespace perm::model {

/// Why an engine has stopped.
enum class Stop : uint8_t {
  Limit,      ///< It ran as far as it was asked to, and can go on.
  Breakpoint, ///< The next instruction has a breakpoint.
  Exit,
  Fault,
  Mismatch, ///< The engines disagree.
};

struct Fault {
  enum Kind : uint8_t {
    Unhandled,     ///< The trap's slot in the table halted the processor.
    TrapsDisabled, ///< The trap came while traps were off.
    NeverWakes,    ///< It powered down, and no interrupt can come.
    TooWide,       ///< A permi named more registers than the core allows.
  };
  Kind Why = Unhandled;
  Trap Type = Trap::None;
  uint32_t PC = 0;
};

/// What one core is made from.
struct CoreParts {
  Backplane Board;
  /// From CodeCache::reserve.
  ZeroPages CodePages;
  unsigned Windows;
  /// The processor index, which the guest reads in %asr17.
  unsigned Index = 0;
  unsigned PermiWidth = InstructionSet::PermiWidth;
};

/// One core, with its own counts and breakpoints. Stopping and resuming it does
/// not change its timing.
class Engine {
public:
  Engine(CoreParts Parts, const MemoryOptions &Options)
      : Cpu(Parts.Windows, Parts.Index), Port(Parts.Board, Options),
        Code(Port, std::move(Parts.CodePages)), Io(Parts.Board.Io) {
    Code.PermiWidth = Parts.PermiWidth;
  }
  virtual ~Engine() = default;

  /// Completes up to \p Count more instructions. Afterwards the state is that
  /// between two instructions, and may be read and changed.
  Stop run(uint64_t Count);
  /// Does all that begins before \p Cycle. Afterwards cycles() is when the core
  /// next acts, so a scheduler orders cores by running the one that is furthest
  /// behind. The state may be in the midst of a trap, and must be left alone.
  /// It also stops after \p Count instructions, as run() does.
  Stop runUntil(uint64_t Cycle, uint64_t Count = UINT64_MAX);
  /// After runUntil, goes on to the next point between two instructions.
  void settle();
  /// Lets an observer end a run() after the instruction that it has just seen.
  void pause() { InstructionLimit = Alarm = 0; }
  /// Whether the latest run has done its count of instructions, or was paused.
  bool hasReachedLimit() const { return Instructions >= InstructionLimit; }

  /// Has the core sleep on the account of the instruction at \p PC.
  void powerDown(uint32_t PC) { SleepsAt = PC; }
  bool isAsleep() const { return SleepsAt.has_value(); }
  uint32_t sleepsAt() const { return SleepsAt.value_or(0); }

  /// Register \p R, 0 to 31, as the program sees it in \p Window.
  virtual uint32_t windowReg(unsigned Window, unsigned R) const = 0;
  uint32_t reg(unsigned R) const { return windowReg(Cpu.CWP, R); }
  virtual void setReg(unsigned R, uint32_t Value) = 0;
  virtual void setWindow(unsigned Window) = 0;

  State &state() { return Cpu; }
  const State &state() const { return Cpu; }
  uint64_t instructions() const { return Instructions; }
  virtual uint64_t cycles() const = 0;
  Ledger &events() { return Events; }
  const Ledger &events() const { return Events; }
  MemoryPort &port() { return Port; }
  const CodeCache &code() const { return Code; }

  /// Valid after Stop::Exit and Stop::Fault respectively.
  uint32_t exitStatus() const { return ExitStatus; }
  const Fault &fault() const { return LastTrap; }

  /// Takes trap \p T at the state's PC. With traps off that ends the run.
  void takeTrap(Trap T);

  /// After Stop::Fault, shows the state as of the instruction that faulted.
  void rewindToFault();

  /// \p PC must be a word of RAM.
  virtual void setBreakpoint(uint32_t PC, bool Enabled);
  void clearBreakpoints();

  /// \p O must outlive all runs that it observes.
  void observe(Observer &O) { Observers.push_back(&O); }
  void stopObserving(Observer &O) { llvm::erase(Observers, &O); }
  /// Lets an observer end the run with Stop::Mismatch. The first report stays.
  void reportMismatch(std::string Description);
  const std::string &mismatch() const { return Mismatch; }

protected:
  /// Runs to the first of the two limits.
  virtual Stop resume() = 0;

  /// Ends the run if the guest has asked the host to.
  void pollExit();
  /// Lets the cycles from \p Now on pass until an interrupt wakes the core, or
  /// up to the limit. Counts them, and returns how many they were.
  uint64_t sleep(uint64_t Now);

  State Cpu;
  MemoryPort Port;
  CodeCache Code;
  Bus &Io;
  uint64_t Instructions = 0;
  uint64_t InstructionLimit = 0, CycleLimit = 0;
  /// Before this cycle nothing rare can happen: no limit, event or interrupt.
  /// Whatever may change that sets it to 0.
  uint64_t Alarm = 0;
  /// The value of Instructions after the latest rett. The instruction that it
  /// returns to is never interrupted, so no rate of interrupts stops a program.
  uint64_t InstructionsAtReturn = 0;
  /// While the core is powered down, the instruction that asked for it.
  std::optional<uint32_t> SleepsAt;
  /// Set once the run is over for good.
  std::optional<Stop> End;
  Ledger Events;
  std::set<uint32_t> Breakpoints;
  std::vector<Observer *> Observers;

private:
  void enterTrap(Trap T);
  void enterErrorMode(Trap T);

  uint32_t ExitStatus = 0;
  Fault LastTrap;
  std::string Mismatch;
};

} // namespace perm::model

#endif
