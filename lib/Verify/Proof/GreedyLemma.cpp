//===- GreedyLemma.cpp - No instruction beats the formula -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Cut the cycles of a permutation at the registers that an instruction touches.
// That gives up to five segments, and leaves all other cycles alone. The
// instruction changes only how the segments are joined into cycles. So it is
// enough to show, for any two groupings of the segments and any signature of
// the other cycles, that the costs differ by at most one.
//
// Four more registers in a segment add one to X in every grouping, just as one
// more 4-cycle among the others would. So segments have sizes 0 to 3, where 0
// also stands for an operand that the instruction does not have.
//
// That leaves finitely many pairs of signatures for the cycles touched. We list
// them, and Z3 proves each beside any other cycles, over unbounded integers.

#include "Verify/Proof/Prover.h"
#include <map>
#include <tuple>

using namespace llvm;
using namespace perm;
using namespace perm::verify;

namespace {

using Sizes = SmallVector<int, 8>;
/// X, a2 and a3.
using Counts = std::tuple<int, int, int>;
/// For each signature, cycles that have it.
using Groupings = std::map<Counts, Sizes>;
/// The same for pairs: before and after an instruction.
using Changes = std::map<std::pair<Counts, Counts>, std::pair<Sizes, Sizes>>;

/// The signature of the cycles that the instruction leaves alone.
struct OtherCycles {
  z3::expr X;
  z3::expr A2;
  z3::expr A3;
};

} // namespace

static Counts countCycles(ArrayRef<int> Cycles) {
  int X = 0;
  int A2 = 0;
  int A3 = 0;
  for (int Size : Cycles) {
    X += Size / 4;
    A2 += Size % 4 == 2;
    A3 += Size % 4 == 3;
  }
  return {X, A2, A3};
}

/// Tries every way to add \p Segments to \p Cycles or to new cycles.
static void group(ArrayRef<int> Segments, Sizes &Cycles, Groupings &Out) {
  if (Segments.empty()) {
    Out.try_emplace(countCycles(Cycles), Cycles);
    return;
  }
  for (size_t I = 0; I != Cycles.size(); ++I) {
    Cycles[I] += Segments.front();
    group(Segments.drop_front(), Cycles, Out);
    Cycles[I] -= Segments.front();
  }
  Cycles.push_back(Segments.front());
  group(Segments.drop_front(), Cycles, Out);
  Cycles.pop_back();
}

static Changes listChanges(unsigned Width) {
  Changes All;
  for (unsigned Digits = 0; Digits != 1U << (2 * Width); ++Digits) {
    Sizes Segments;
    for (unsigned I = 0; I != Width; ++I)
      Segments.push_back(static_cast<int>((Digits >> (2 * I)) % 4));
    Sizes Cycles;
    Groupings Ways;
    group(Segments, Cycles, Ways);
    for (const auto &[Before, BeforeSizes] : Ways)
      for (const auto &[After, AfterSizes] : Ways)
        All.try_emplace({Before, After}, BeforeSizes, AfterSizes);
  }
  return All;
}

/// Whether the cost is at most \p Bound. Said so, it needs no division.
static z3::expr costsAtMost(const OtherCycles &Others, Counts Touched,
                            const CostFormula &Formula, const z3::expr &Bound) {
  z3::expr X = Others.X + std::get<0>(Touched);
  z3::expr A2 = Others.A2 + std::get<1>(Touched);
  z3::expr A3 = Others.A3 + std::get<2>(Touched);
  auto Fits = [&](CostFormula::Case C) {
    return C.PerA2 * A2 + C.PerA3 * A3 <= C.Divisor * (Bound - X);
  };
  return Fits(Formula.First) && Fits(Formula.Second);
}

static std::string describe(ArrayRef<int> Cycles) {
  std::string Text;
  for (int Size : Cycles)
    if (Size != 0)
      Text += " " + std::to_string(Size);
  return Text;
}

LemmaProof verify::proveGreedyLemma(TimeLimit Limit, unsigned Width,
                                    CostFormula Cost) {
  Prover P("QF_LIA", Limit);
  OtherCycles Others{P.freshInt(), P.freshInt(), P.freshInt()};
  P.Solver.add(Others.X >= 0 && Others.A2 >= 0 && Others.A3 >= 0);
  z3::expr Bound = P.freshInt();

  LemmaProof Proof{Verdict::Proved, 0, ""};
  for (const auto &[Change, Example] : listChanges(Width)) {
    P.Solver.push();
    P.Solver.add(costsAtMost(Others, Change.second, Cost, Bound) &&
                 !costsAtMost(Others, Change.first, Cost, Bound + 1));
    Proof.Result = P.decide();
    if (Proof.Result == Verdict::Refuted)
      Proof.Counterexample =
          "cycles of sizes" + describe(Example.first) + " become" +
          describe(Example.second) +
          ", beside a2 = " + P.valueOf(Others.A2).to_string() +
          " and a3 = " + P.valueOf(Others.A3).to_string();
    if (Proof.Result != Verdict::Proved)
      break;
    P.Solver.pop();
    ++Proof.Cases;
  }
  return Proof;
}
