//===- Bound.cpp - What the movs that still run are worth -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Bound.h"
#include "Shuffle/Width.h"
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::annotate;

/// How far apart two movs may stand and still be tried as a pair.
static constexpr size_t PairReach = 64;

/// Whether the movs \p A and \p B of \p Code can meet, the first sinking and
/// the second rising, and then read their sources at the same time.
static bool canPair(ArrayRef<Operation> Code, size_t A, size_t B) {
  if (Code[A].Defs & (Code[B].Uses | Code[B].Defs))
    return false;
  size_t Stop = A + 1;
  while (Stop != B && !Code[A].conflictsWith(Code[Stop]))
    ++Stop;
  return none_of(Code.slice(Stop, B - Stop),
                 [&](const Operation &O) { return Code[B].conflictsWith(O); });
}

/// Each mov takes the first later one that it can.
static int64_t countPairs(ArrayRef<Operation> Code) {
  std::set<size_t> Taken;
  auto IsFree = [&](size_t At) {
    return Code[At].What == Operation::Mov && !Taken.count(At);
  };
  for (size_t A = 0; A != Code.size(); ++A)
    for (size_t B = A + 1;
         IsFree(A) && B < std::min(Code.size(), A + PairReach); ++B)
      if (IsFree(B) && canPair(Code, A, B))
        Taken.insert({A, B});
  return Taken.size() / 2;
}

static void addClasses(const Build &B, const binary::Function &F,
                       const FunctionMovs &Found, Bound &Result) {
  ArrayRef<Operation> Code = B.Program.code(F);
  std::array<int64_t, MovClassCount> Here = {};
  for (const auto &[At, M] : Found.Movs) {
    const stats::Profile::Site &S = B.at(F.Address + 4 * At);
    Bound::Share &Class = Result.Classes[unsigned(M.Class)];
    Here[unsigned(M.Class)] += S.Executions;
    Class.Cycles += S.Cycles;
    if (At != 0 && Code[At - 1].hasSlot())
      Class.InSlots +=
          std::min(S.Executions, B.at(F.Address + 4 * (At - 1)).Executions);
    if (!B.recordOf(F))
      Result.MovesWithoutRecords += S.Executions;
  }
  for (auto [Class, Moves] : zip_equal(Result.Classes, Here)) {
    Class.Moves += Moves;
    if (Moves > Class.InHottest) {
      Class.InHottest = Moves;
      Class.Hottest = &F;
    }
  }
  for (auto [At, O] : enumerate(Code)) {
    int64_t Executions = B.at(F.Address + 4 * At).Executions;
    Result.Constants += O.What == Operation::Constant ? Executions : 0;
    Result.OtherCopies += O.What == Operation::OtherCopy ? Executions : 0;
  }
}

static void addSavings(const Build &B, const binary::Function &F,
                       const FunctionMovs &Found, Bound &Result) {
  ArrayRef<Operation> Code = B.Program.code(F);
  for (auto [Begin, End] : Found.Stretches) {
    int64_t Runs = B.at(F.Address + 4 * Begin).Executions;
    int64_t Copies = 0;
    bool OneRemains = false;
    for (size_t At = Begin; At != End; ++At) {
      if (Code[At].What == Operation::Permi ||
          (Code[At].What == Operation::Mov &&
           isPermutable(Found.Movs.at(At).Class))) {
        ++Copies;
        OneRemains |= !Found.Absorbed.count(At);
      }
    }
    Result.AnyPermutation += Runs * (Copies - OneRemains);
    Result.TwoMovs += Runs * countPairs(Code.slice(Begin, End - Begin));
  }
}

/// A graph's code may have been copied into delay slots, or have lost a mov to
/// a restore. So its executions shrink by the same share as its length.
static void addWidths(const Build &B, const binary::Function &F,
                      const stats::FunctionRecord &Record, Bound &Result) {
  for (const stats::GraphRecord &G : Record.Graphs) {
    int64_t Executed = 0;
    std::set<uint32_t> Distinct;
    for (stats::Count Offset : G.Offsets) {
      Executed += B.at(F.Address + Offset).Executions;
      Distinct.insert(B.Program.code(F)[Offset / 4].Word);
    }
    // A swap by xor has one word twice.
    double Now = Record.Xors != 0 ? std::min(G.Length.Emitted, G.Length.Control)
                                  : Distinct.size();
    if (Executed == 0 || Now < 2)
      continue;
    for (auto [Width, Saved] : zip_equal(EstimatedWidths, Result.ByWidth)) {
      SolverOptions Options{cantFail(InstructionSet::ofWidth(Width))};
      Options.Steps = Budget();
      double Then = lengthAtWidth(stats::graphOf(G), Options);
      Saved += Executed * std::max(Now - Then, 0.0) / Now;
    }
  }
}

Bound annotate::computeBound(const Build &B) {
  Bound Result;
  Result.HasCycles = B.Counts.hasCycles();
  ReaderSearch Readers(B.Program);
  for (const stats::Profile::Function &Ran : B.Counts.Functions) {
    Result.Instructions += Ran.Instructions;
    Result.Cycles += Ran.Cycles;
    Result.Moves += Ran.Moves;
    Result.Permis += Ran.Permi5 + Ran.Permi23;
    if (Ran.Size == 0) {
      // To keep the bounds true, all of this might be saved.
      Result.Classes[unsigned(MovClass::Unknown)].Moves += Ran.Moves;
      Result.MovesWithoutRecords += Ran.Moves;
      Result.AnyPermutation += Ran.copies();
      continue;
    }
    const Function &F = *B.Program.functionAt(Ran.Address);
    FunctionMovs Found = explainMovs(B, F, Readers);
    addClasses(B, F, Found, Result);
    addSavings(B, F, Found, Result);
    if (const stats::FunctionRecord *Record = B.recordOf(F))
      addWidths(B, F, *Record, Result);
  }
  Result.FreePermutations = Result.Permis;
  for (auto [Class, Share] : enumerate(Result.Classes))
    if (isPermutable(MovClass(Class)))
      Result.FreePermutations += Share.Moves;
  return Result;
}
