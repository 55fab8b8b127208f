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

void Counts::add(const Counts &More) {
  for (uint64_t Counts::*Field :
       {&Counts::Instructions, &Counts::Moves, &Counts::Permi5,
        &Counts::Permi23, &Counts::Nops, &Counts::Loads, &Counts::Stores})
    this->*Field += More.*Field;
  add(More.Events);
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

/// Merges two lists that are in order of \p KeyOf. \p Add joins equal keys.
template <class T, class KeyFn, class AddFn>
static void merge(std::vector<T> &List, const std::vector<T> &More, KeyFn KeyOf,
                  AddFn Add) {
  std::vector<T> Both;
  std::merge(List.begin(), List.end(), More.begin(), More.end(),
             std::back_inserter(Both),
             [&](const T &A, const T &B) { return KeyOf(A) < KeyOf(B); });
  List.clear();
  for (T &Item : Both)
    if (!List.empty() && KeyOf(List.back()) == KeyOf(Item))
      Add(List.back(), Item);
    else
      List.push_back(std::move(Item));
}

void Profile::add(const Profile &Other) {
  merge(
      Functions, Other.Functions, [](const Row &R) { return R.Where.Address; },
      [](Row &Sum, const Row &R) { Sum.Total.add(R.Total); });
  merge(
      Sites, Other.Sites, [](const Site &S) { return S.PC; },
      [](Site &Sum, const Site &S) {
        Sum.Executions += S.Executions;
        Sum.Cycles += S.Cycles;
        for (unsigned E = 0; E < EventCount; ++E)
          Sum.Events[E] += S.Events[E];
      });
}
