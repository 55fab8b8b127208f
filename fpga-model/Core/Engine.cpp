//===- Engine.cpp - Limits, trap entry and power-down ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Engine.h"
#include "llvm/Support/MathExtras.h"

using namespace perm::model;

Stop Engine::run(uint64_t Count) {
  if (End || Count == 0)
    return End.value_or(Stop::Limit);
  InstructionLimit = llvm::SaturatingAdd(Instructions, Count);
  CycleLimit = Bus::Never;
  return resume();
}

Stop Engine::runUntil(uint64_t Cycle, uint64_t Count) {
  InstructionLimit = llvm::SaturatingAdd(Instructions, Count);
  if (End || Cycle <= cycles())
    return End.value_or(Stop::Limit);
  CycleLimit = Cycle;
  return resume();
}

void Engine::settle() { runUntil(Bus::Never, 0); }

void Engine::setBreakpoint(uint32_t PC, bool Enabled) {
  assert(Port.isRam(PC) && PC % 4 == 0 && "not a word of RAM");
  if (Enabled)
    Breakpoints.insert(PC);
  else
    Breakpoints.erase(PC);
}

void Engine::clearBreakpoints() {
  while (!Breakpoints.empty())
    setBreakpoint(*Breakpoints.begin(), false);
}

uint64_t Engine::sleep(uint64_t Now) {
  assert(SleepsAt && "the core is awake");
  uint32_t PC = *SleepsAt;
  uint64_t Cycle = Now;
  for (; Cycle < CycleLimit; Cycle = std::min(Io.nextEvent(), CycleLimit)) {
    Io.advance(Cycle);
    if (Cpu.accepts(Io.interruptLevel()) || Io.wakes(Cycle)) {
      SleepsAt.reset();
      break;
    }
    if (!Io.hasPeers() && (!Cpu.ET || !Io.mayInterrupt())) {
      End = Stop::Fault;
      LastTrap = {Fault::NeverWakes, Trap::None, PC};
      break;
    }
  }
  Events.at(PC, Event::PowerDown) += Cycle - Now;
  return Cycle - Now;
}

void Engine::takeTrap(Trap T) {
  uint32_t PC = Cpu.PC;
  if (T == Trap::IllegalInstruction && Code.isTooWide(PC)) {
    // The runtime's handler would emulate it, and so spoil the counts unseen.
    End = Stop::Fault;
    LastTrap = {Fault::TooWide, T, PC};
  } else if (Cpu.ET) {
    enterTrap(T);
  } else {
    enterErrorMode(T);
  }
  for (Observer *O : Observers)
    O->trapped(T, PC);
}

void Engine::enterTrap(Trap T) {
  LastTrap = {Fault::Unhandled, T, Cpu.PC};
  if (isInterrupt(T)) {
    Io.acknowledge(interruptLevel(T));
    Port.noteInterrupt();
    ++Events.at(Cpu.PC, Event::Interrupts);
  }
  ++Events.at(Cpu.PC, Event::Traps);
  Cpu.ET = false;
  Cpu.PS = Cpu.S;
  Cpu.S = true;
  setWindow(Cpu.calleeOf(Cpu.CWP));
  setReg(RegL1, Cpu.PC);
  setReg(RegL2, Cpu.NPC);
  Cpu.TBR = (Cpu.TBR & ~0xfffU) | unsigned(T) << 4;
  Cpu.PC = Cpu.TBR;
  Cpu.NPC = Cpu.TBR + 4;
}

void Engine::enterErrorMode(Trap T) {
  End = Stop::Fault;
  if (T != Trap::Software) {
    LastTrap = {Fault::TrapsDisabled, T, Cpu.PC};
    return;
  }
  // In the slot of the latest trap, "ta 0" says that it has no handler.
  // Anywhere else it is a deliberate halt.
  if (LastTrap.Type == Trap::None || (Cpu.PC & ~15U) != Cpu.TBR) {
    End = Stop::Exit;
    ExitStatus = reg(RegO0);
  }
}

void Engine::rewindToFault() {
  if (LastTrap.Why != Fault::Unhandled)
    return;
  Cpu.PC = LastTrap.PC;
  Cpu.NPC = reg(RegL2);
  Cpu.S = Cpu.PS;
  Cpu.ET = true;
  setWindow(Cpu.callerOf(Cpu.CWP));
}

void Engine::reportMismatch(std::string Description) {
  if (Mismatch.empty())
    Mismatch = std::move(Description);
  End = Stop::Mismatch;
  Alarm = 0;
}

void Engine::pollExit() {
  if (const std::optional<uint32_t> &Status = Io.exitStatus(); Status && !End) {
    End = Stop::Exit;
    ExitStatus = *Status;
  }
}
