//===- VerilatedUnit.h - A Unit from Verilator's output ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_RTL_VERILATEDUNIT_H
#define PERM_RTL_VERILATEDUNIT_H

#include "Unit.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>
#include <verilated.h>
#include <verilated_vcd_c.h>

namespace perm::model::rtl {

/// Lets the caller open the waveform's file and handle its errors.
class WaveformStream final : public VerilatedVcdFile {
public:
  explicit WaveformStream(llvm::raw_ostream &OS) : OS(OS) {}

  bool open(const std::string & /*Name*/) override { return true; }
  void close() override {}
  ssize_t write(const char *Data, ssize_t Size) override {
    OS.write(Data, Size);
    return Size;
  }

private:
  llvm::raw_ostream &OS;
};

/// \p Model is the class that Verilator makes of perm_unit.
template <class Model> class VerilatedUnit final : public Unit {
public:
  VerilatedUnit() : Top(configure(Context)) {}

  Outputs cycle(const Inputs &In) override {
    Top.insn = In.Insn;
    Top.cwp = In.Cwp;
    Top.rs1 = In.Rs1;
    Top.rs2 = In.Rs2;
    Top.rd_cwp = In.RdCwp;
    Top.rd = In.Rd;
    Top.rst = In.Reset;
    Top.hold = In.Hold;
    Top.trap = In.Trap;
    Top.squash = In.Squash;
    Top.stall = In.Stall;
    Top.annul = In.Annul;

    // The dump shows the inputs from the rising edge on, as registers would
    // drive them. Before the first cycle there is no edge to repeat.
    if (Dump && Top.clk)
      settle(0);
    Top.clk = 0;
    settle(Period / 2);
    Outputs Out{Top.rs1_phys,     Top.rs2_phys,    Top.rd_phys,
                Top.rd_odd_phys,  Top.ready != 0,  Top.permi != 0,
                Top.illegal != 0, Top.undoing != 0};

    Top.clk = 1;
    Top.eval();
    Time += Period;
    return Out;
  }

  void startWaveform(llvm::raw_ostream &OS, uint64_t Cycle) override {
    constexpr int AllLevels = 99;
    Time = Cycle * Period;
    Dump.emplace(&Stream.emplace(OS));
    Top.trace(&*Dump, AllLevels);
    Dump->open("");
  }

  void endWaveform() override { Dump.reset(); }

private:
  static constexpr uint64_t Period = 10;

  static VerilatedContext *configure(VerilatedContext &Context) {
    constexpr int Random = 2;
    Context.threads(1);
    Context.traceEverOn(true);
    Context.randReset(Random);
    Context.randSeed(1);
    return &Context;
  }

  void settle(uint64_t Offset) {
    Top.eval();
    if (Dump)
      Dump->dump(Time + Offset);
  }

  VerilatedContext Context;
  Model Top;
  std::optional<WaveformStream> Stream;
  std::optional<VerilatedVcdC> Dump;
  uint64_t Time = 0;
};

} // namespace perm::model::rtl

#endif
