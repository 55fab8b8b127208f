//===- Profile.cpp - The counts of a run, in all and by function ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Report/Profile.h"
#include <numeric>

using namespace llvm;
using namespace perm;
using namespace perm::model;

static uint64_t stallsOf(const EventCounts &Events) {
  return std::accumulate(Events.begin(), Events.begin() + StallCauseCount,
                         uint64_t(0));
}

uint64_t Counts::cycles() const { return Instructions + stallsOf(Events); }

void Counts::add(Op O, uint64_t Executions) {
  auto CountIf = [Executions](uint64_t &Counter, bool Condition) {
    Counter += Condition ? Executions : 0;
  };
  OpClass C = classOf(O);
  Instructions += Executions;
  CountIf(Moves, O == Op::Mov);
  CountIf(Permi5, O == Op::Permi5);
  CountIf(Permi23, O == Op::Permi23);
  CountIf(Nops, O == Op::Nop);
  CountIf(Loads, C == OpClass::Load || C == OpClass::LoadDouble ||
                     C == OpClass::FpLoad || C == OpClass::Atomic);
  CountIf(Stores, C == OpClass::Store || C == OpClass::StoreDouble ||
                      C == OpClass::FpStore || C == OpClass::Atomic);
}

void Counts::add(const EventCounts &More) {
  for (unsigned E = 0; E < EventCount; ++E)
    Events[E] += More[E];
}

StringRef model::stallName(Event Cause) {
  static constexpr StringLiteral Names[StallCauseCount] = {
      "load_use", "icc",         "mispredict", "annulled",
      "jump",     "multi_cycle", "multiply",   "divide",
      "fpu",      "icache",      "dcache",     "write_buffer",
      "trap",     "reversal",    "drain",      "power_down"};
  return Names[unsigned(Cause)];
}

Counts model::countAll(const CodeCache &Code, const Ledger &Events) {
  Counts Total;
  Code.forEachExecuted([&](uint32_t, Op O, uint64_t N) { Total.add(O, N); });
  Events.forEach([&](uint32_t, const EventCounts &Row) { Total.add(Row); });
  return Total;
}

Profile::Profile(const Program &P, const CodeCache &Code, const Ledger &Events)
    : Digest(P.digest()) {
  const Function Unknown{"<unknown>", 0, 0};
  std::map<uint32_t, Row> Rows;
  std::map<uint32_t, Site> ByAddress;
  auto RowOf = [&](uint32_t PC, uint64_t Executions,
                   uint64_t Cycles) -> Counts & {
    Site &S = ByAddress[PC];
    S.PC = PC;
    S.Executions += Executions;
    S.Cycles += Cycles;
    const Function *Found = P.functionAt(PC);
    const Function &F = Found ? *Found : Unknown;
    auto [At, IsNew] = Rows.try_emplace(F.Address);
    if (IsNew)
      At->second.Where = F;
    return At->second.Total;
  };
  Code.forEachExecuted(
      [&](uint32_t PC, Op O, uint64_t N) { RowOf(PC, N, N).add(O, N); });
  Events.forEach([&](uint32_t PC, const EventCounts &More) {
    RowOf(PC, 0, stallsOf(More)).add(More);
    ByAddress[PC].Events = More;
  });
  for (auto &[Address, R] : Rows)
    Functions.push_back(std::move(R));
  for (const auto &[PC, S] : ByAddress)
    Sites.push_back(S);
}
