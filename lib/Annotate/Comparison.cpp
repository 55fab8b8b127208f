//===- Comparison.cpp - One function in two builds ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Comparison.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Hashing.h"

using namespace llvm;
using namespace perm;
using namespace perm::annotate;

using Rows = std::vector<const ListingRow *>;

/// Past this product of the two lengths, rows are paired in their order.
static constexpr size_t MaxAlignedCells = size_t(1) << 28;

static std::vector<size_t> mnemonicsOf(const Rows &All) {
  std::vector<size_t> Hashes;
  Hashes.reserve(All.size());
  for (const ListingRow *R : All)
    Hashes.push_back(hash_value(StringRef(R->Instruction).split(' ').first));
  return Hashes;
}

/// The indices of a longest common subsequence.
static std::vector<std::pair<size_t, size_t>> match(ArrayRef<size_t> A,
                                                    ArrayRef<size_t> B) {
  std::vector<std::pair<size_t, size_t>> Matches;
  if (A.size() * B.size() > MaxAlignedCells)
    return Matches;
  BitVector SkipsA(A.size() * B.size());
  std::vector<unsigned> Below(B.size() + 1), Here(B.size() + 1);
  for (size_t I = A.size(); I-- != 0; std::swap(Below, Here)) {
    for (size_t J = B.size(); J-- != 0;) {
      Here[J] =
          A[I] == B[J] ? Below[J + 1] + 1 : std::max(Below[J], Here[J + 1]);
      if (Below[J] >= Here[J + 1])
        SkipsA.set(I * B.size() + J);
    }
  }
  for (size_t I = 0, J = 0; I != A.size() && J != B.size();) {
    if (A[I] == B[J])
      Matches.emplace_back(I++, J++);
    else
      ++(SkipsA[I * B.size() + J] ? I : J);
  }
  return Matches;
}

static void align(const Rows &Old, const Rows &New, ComparedLine &Line) {
  size_t I = 0, J = 0;
  auto PairUpTo = [&](size_t OldEnd, size_t NewEnd) {
    while (I != OldEnd || J != NewEnd)
      Line.Pairs.emplace_back(I != OldEnd ? Old[I++] : nullptr,
                              J != NewEnd ? New[J++] : nullptr);
  };
  for (auto [InOld, InNew] : match(mnemonicsOf(Old), mnemonicsOf(New))) {
    PairUpTo(InOld, InNew);
    PairUpTo(InOld + 1, InNew + 1);
  }
  PairUpTo(Old.size(), New.size());
}

std::vector<ComparedLine> annotate::compare(const Listing &Old,
                                            const Listing &New) {
  struct Sides {
    ComparedLine Line;
    Rows Old, New;
  };
  bool ByLine = (Old.hasSource() || Old.Rows.empty()) &&
                (New.hasSource() || New.Rows.empty());
  std::map<std::pair<StringRef, unsigned>, Sides> Groups;
  auto GroupOf = [&](const ListingRow &R) -> Sides & {
    if (!ByLine || !R.Place)
      return Groups[{}];
    Sides &S = Groups[{R.Place->File, R.Place->Line}];
    if (!S.Line.Place || !R.Place->Text.empty())
      S.Line.Place = R.Place;
    return S;
  };
  for (const ListingRow &R : Old.Rows) {
    Sides &S = GroupOf(R);
    S.Old.push_back(&R);
    S.Line.OldCycles += R.Counts->Cycles;
  }
  for (const ListingRow &R : New.Rows) {
    Sides &S = GroupOf(R);
    S.New.push_back(&R);
    S.Line.NewCycles += R.Counts->Cycles;
  }

  std::vector<ComparedLine> Lines;
  for (auto &[Key, S] : Groups) {
    align(S.Old, S.New, S.Line);
    Lines.push_back(std::move(S.Line));
  }
  return Lines;
}

stats::Table annotate::compareTotals(const Listing &Old, const Listing &New) {
  stats::Table T{{"total", "old", "new", "change"}, {}, ""};
  auto Add = [&](const std::string &Name, int64_t Before, int64_t After) {
    T.Rows.push_back({Name, Before, After, After - Before});
  };
  if (New.HasCycles)
    Add("cycles", Old.Sum.Cycles, New.Sum.Cycles);
  Add("instructions", Old.Sum.Instructions, New.Sum.Instructions);
  Add("movs", Old.Sum.Moves, New.Sum.Moves);
  Add("permis", Old.Sum.Permis, New.Sum.Permis);
  Add("bytes", 4 * Old.Rows.size(), 4 * New.Rows.size());
  std::map<std::string, std::pair<int64_t, int64_t>> Stalls;
  for (const auto &[Cause, Cycles] : Old.Sum.Stalls)
    Stalls[Cause].first = Cycles;
  for (const auto &[Cause, Cycles] : New.Sum.Stalls)
    Stalls[Cause].second = Cycles;
  for (const auto &[Cause, Both] : Stalls)
    Add(Cause + " stalls", Both.first, Both.second);
  return T;
}

std::string annotate::describeChange(int64_t Old, int64_t New) {
  return (Twine(Old) + " -> " + Twine(New) + (New > Old ? " (+" : " (") +
          Twine(New - Old) + ")")
      .str();
}
