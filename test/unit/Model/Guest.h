//===- Guest.h - Small guest programs for the model's tests -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_UNIT_MODEL_GUEST_H
#define PERM_UNIT_MODEL_GUEST_H

#include "System/Simulator.h"
#include "gtest/gtest.h"

namespace perm::model::test {

// clang-format off
enum Register : uint8_t {
  G0, G1, G2, G3, G4, G5, G6, G7, O0, O1, O2, O3, O4, O5, SP, O7,
  L0, L1, L2, L3, L4, L5, L6, L7, I0, I1, I2, I3, I4, I5, FP, I7
};

/// The op and op3 fields, from the SPARC V8 manual's tables.
enum Mnemonic : uint8_t {
  ADD = 0x80, AND, OR, XOR, SUB, ANDN, ORN, XNOR, ADDX,
  UMUL = 0x8a, SMUL, SUBX, UDIV = 0x8e, SDIV,
  ADDCC, ANDCC, ORCC, XORCC, SUBCC, ANDNCC, ORNCC, XNORCC, ADDXCC,
  UMULCC = 0x9a, SMULCC, SUBXCC, UDIVCC = 0x9e, SDIVCC,
  TADDCC, TSUBCC, TADDCCTV, TSUBCCTV, MULSCC, SLL, SRL, SRA,
  RDY, RDPSR, RDWIM, RDTBR, WRY = 0xb0, WRPSR, WRWIM, WRTBR, FPOP1, FPOP2,
  JMPL = 0xb8, RETT, TICC, FLUSH, SAVE, RESTORE,
  LD = 0xc0, LDUB, LDUH, LDD, ST, STB, STH, STD, LDSB = 0xc9, LDSH,
  LDSTUB = 0xcd, SWAP = 0xcf, LDA, STA = 0xd4,
  LDF = 0xe0, LDFSR, LDDF = 0xe3, STF, STFSR, STDF = 0xe7, CASA = 0xfc
};
enum Condition : uint8_t { Never = 0, Equal = 1, Always = 8, NotEqual = 9 };
enum Opf : uint16_t {
  FMOVS = 0x01, FNEGS = 0x05, FABSS = 0x09, FSQRTS = 0x29, FSQRTD,
  FADDS = 0x41, FADDD, FADDQ, FSUBS = 0x45, FSUBD, FMULS = 0x49, FMULD,
  FDIVS = 0x4d, FDIVD, FSMULD = 0x69, FITOS = 0xc4, FDTOS = 0xc6,
  FITOD = 0xc8, FSTOD, FSTOI = 0xd1, FDTOI,
  FCMPS = 0x51, FCMPD, FCMPES = 0x55, FCMPED
};
// clang-format on

using Code = std::vector<uint32_t>;
Code operator+(Code A, const Code &B);

constexpr uint32_t Nop = 0x01000000, Unimp = 0;

/// Both take their operands in the assembler's order.
constexpr uint32_t reg(Mnemonic M, unsigned Rs1, unsigned Rs2, unsigned Rd) {
  return uint32_t(M >> 6) << 30 | Rd << 25 | (M & 63) << 19 | Rs1 << 14 | Rs2;
}
constexpr uint32_t imm(Mnemonic M, unsigned Rs1, int Value, unsigned Rd) {
  return reg(M, Rs1, 0, Rd) | 1 << 13 | (Value & 0x1fff);
}
constexpr uint32_t fpop(Opf F, unsigned Rs1, unsigned Rs2, unsigned Rd) {
  return reg(F >> 4 == 5 ? FPOP2 : FPOP1, Rs1, Rs2, Rd) | F << 5;
}
constexpr uint32_t branch(unsigned Cond, int Words, bool Annul = false) {
  return Annul << 29 | Cond << 25 | 2 << 22 | (Words & 0x3fffff);
}
constexpr uint32_t fbranch(unsigned Cond, int Words, bool Annul = false) {
  return branch(Cond, Words, Annul) | 4 << 22;
}
constexpr uint32_t call(int Words) { return 1U << 30 | (Words & 0x3fffffff); }
constexpr uint32_t ta(int Number) { return imm(TICC, G0, Number, Always); }
uint32_t permi5(llvm::ArrayRef<uint8_t> Regs);
uint32_t permi23(llvm::ArrayRef<uint8_t> Regs);
Code set(uint32_t Value, unsigned Rd);

/// An ELF file with \p Words at the start of RAM, entered at \p Entry.
std::string elfOf(const Code &Words, uint32_t Entry = RamBase);

constexpr uint32_t BodyAddress = RamBase + 0x2000;
constexpr uint32_t DataAddress = RamBase + 0x10000;
constexpr uint32_t SupervisorPsr = 0x10a0;

/// What register \p R of window 0 holds when the body starts.
constexpr uint32_t initial(unsigned R) { return 0x01010101 * R; }

SimulatorOptions optionsFor(EngineKind Kind);

/// A machine that runs \p Body with traps and the FPU on, in window 0, with
/// BodyAddress in %g6 and DataAddress in %g7. Each trap runs \p Handler and
/// clears %wim. Interrupts and window traps then retry; other traps skip.
class Guest {
public:
  Guest(const Code &Body, const SimulatorOptions &Options,
        const Code &Handler = {});

  /// Runs to the end of the body.
  testing::AssertionResult finishes();

  Simulator *operator->() { return Sim.get(); }
  Simulator &operator*() { return *Sim; }
  State &state() { return Sim->engine().state(); }
  /// As the body left it.
  uint32_t operator[](unsigned R);
  uint32_t word(uint32_t Address);
  uint64_t count(Event E) { return Sim->counts()[E]; }
  /// The traps taken so far, but for the one that ends the body.
  const std::vector<Trap> &traps() const { return Log.Traps; }

private:
  struct TrapLog final : Observer {
    void trapped(Trap T, uint32_t) override;
    std::vector<Trap> Traps;
  };

  std::unique_ptr<Simulator> Sim;
  TrapLog Log;

public:
  /// Fills traps(). Observers keep the fast engine off its threaded path.
  void logTraps() { Sim->engine().observe(Log); }
};

} // namespace perm::model::test

#endif
