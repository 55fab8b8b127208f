//===- Pipeline.h - LEON3's seven-stage integer pipeline --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Fetch, Decode, Register, Execute, Memory, Exception, Writeback.
//
// Decode alone decides when an instruction may go on, and it never lets one go
// whose operands LEON3 could not forward. So the model need not carry values
// through the stages: an instruction takes all its effect at once, in Memory,
// on the physical registers that Decode looked up for it. The architectural
// state is therefore exact between any two steps, but for the permis that
// younger instructions have already committed to the table.
//
// The parts are FetchUnit, DecodeUnit with its Interlocks and PermutationUnit,
// LoadStoreUnit, the Clock that they all hold, and the Tracer. This class steps
// them, applies the semantics, and does the work of Exception.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CORE_PIPELINE_PIPELINE_H
#define PERM_CORE_PIPELINE_PIPELINE_H

#include "Core/Engine.h"
#include "Core/Pipeline/LoadStoreUnit.h"
#include "Core/Pipeline/Tracer.h"

namespace perm::model {

class Pipeline final : public Engine {
public:
  Pipeline(CoreParts Parts, const PipelineOptions &Options)
      : Engine(std::move(Parts), Options),
        Front(Cpu, Port, Code, Events, Options),
        Accesses(Port.DCache, Front, Events), Trace(Front, Cpu) {}

  uint32_t windowReg(unsigned Window, unsigned R) const override {
    return logicalRegValue(Front.Table.map(Window)[R]);
  }
  void setReg(unsigned R, uint32_t Value) override;
  void setWindow(unsigned Window) override { Cpu.CWP = Window; }
  uint64_t cycles() const override { return Front.Time.now(); }

  void observeCycles(PipelineObserver &O) {
    observe(O);
    Trace.add(O);
  }
  const PermutationUnit &unit() const { return Front.Table; }
  uint32_t logicalRegValue(unsigned Logical) const {
    return Registers[physicalReg(Logical)];
  }

private:
  template <Op O, bool Careful> class Core;
  struct Threaded;

  /// What Exception is to do in the next step: take a trap, or with Trap::None
  /// only fetch the instruction at PC again.
  struct Redirection {
    Trap Type;
    uint32_t PC, NPC;
  };

  /// The part of the state on which instructions in flight depend.
  using Premises = std::array<uint32_t, 4>;
  Premises premises() const { return {Cpu.PC, Cpu.NPC, Cpu.psr(), Cpu.FSR}; }

  /// As the program sees it, without the permis that have yet to take effect.
  PhysReg physicalReg(unsigned Logical) const {
    return Front.Table.entryBefore(Logical, Front.Time.step() - StepsToEffect);
  }

  Stop resume() override;
  template <bool Observed> void step();
  void perform(Slot &S);
  template <Op O> void perform(Slot &S);
  void beginRecord(const Slot &S);
  void finishRecord();
  void afterSystemInstruction(const Slot &S, unsigned OldWindow);
  void afterSlowStore(const Slot &S);

  std::optional<Stop> attend();
  std::optional<Stop> findStop();
  void cancel(Slot &S, Trap T);
  void redirect();
  void revertPermis(uint32_t At);
  void sleepOn();

  DecodeUnit Front;
  std::array<uint32_t, PermutationUnit::Nowhere + 1> Registers = {};
  LoadStoreUnit Accesses;
  std::optional<Redirection> Pending;
  /// The version of the code that the instructions in flight were decoded from.
  uint64_t CodeVersion = 0;
  bool HasStarted = false;
  /// As run() left them, to tell whether a debugger has changed them.
  std::optional<Premises> Stopped;
  Retirement Record;
  Tracer Trace;
};

} // namespace perm::model

#endif
