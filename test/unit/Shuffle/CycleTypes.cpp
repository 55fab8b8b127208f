//===- CycleTypes.cpp - Judges of a permutation's cost --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CycleTypes.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;
using namespace perm;

static CycleType sorted(CycleType Type) {
  std::sort(Type.rbegin(), Type.rend());
  return Type;
}

std::vector<CycleType> perm::allCycleTypes(unsigned N, unsigned Smallest) {
  if (N == 0)
    return {CycleType()};
  std::vector<CycleType> Types;
  for (unsigned Last = Smallest; Last <= N; ++Last) {
    for (CycleType &Type : allCycleTypes(N - Last, Last)) {
      Type.push_back(Last);
      Types.push_back(std::move(Type));
    }
  }
  return Types;
}

Graph perm::graphOfType(const CycleType &Type) {
  Graph G;
  for (unsigned Size : Type)
    for (Reg First = G.size(), I = 0; I != Size; ++I)
      G.push_back({First + I, First + (I + 1) % Size});
  return G;
}

/// Adds each type that joining some of the cycles of \p Type gives.
static void addJoinings(const CycleType &Type, std::set<CycleType> &Out) {
  if (!Out.insert(Type).second)
    return;
  for (size_t A = 0; A != Type.size(); ++A) {
    for (size_t B = 0; B != A; ++B) {
      if ((B != 0 && Type[B] == Type[B - 1]) ||
          (A != B + 1 && Type[A] == Type[A - 1]))
        continue; // A pair of these sizes has been joined already.
      CycleType Joined = Type;
      Joined[B] += Joined[A];
      Joined.erase(Joined.begin() + A);
      addJoinings(sorted(Joined), Out);
    }
  }
}

// An instruction's operands cut the cycles that it touches into one segment for
// each operand. It can join these segments into cycles in any way, and it
// leaves the other cycles alone.
CycleTypeSearch::CycleTypeSearch(unsigned N)
    : Types(allCycleTypes(N)),
      Operands(Types.size(), std::vector(Types.size(), ~0U)) {
  std::map<CycleType, size_t> Index;
  for (const CycleType &Type : Types)
    Index.emplace(Type, Index.size());

  for (unsigned Touched = 1; Touched <= N; ++Touched) {
    std::vector<CycleType> Untouched = allCycleTypes(N - Touched);
    for (const CycleType &Segments : allCycleTypes(Touched)) {
      std::set<CycleType> Joinings;
      addJoinings(Segments, Joinings);
      for (const CycleType &Others : Untouched) {
        std::vector<size_t> Neighbours;
        for (CycleType Type : Joinings) {
          append_range(Type, Others);
          Neighbours.push_back(Index.at(sorted(Type)));
        }
        for (size_t A : Neighbours)
          for (size_t B : Neighbours)
            Operands[A][B] = std::min<size_t>(Operands[A][B], Segments.size());
      }
    }
  }
}

std::map<CycleType, unsigned> CycleTypeSearch::distances(unsigned Width) const {
  // The first type is the identity.
  std::map<CycleType, unsigned> Distance = {{Types.front(), 0}};
  std::vector<size_t> Queue = {0};
  for (size_t Head = 0; Head != Queue.size(); ++Head) {
    unsigned Here = Distance[Types[Queue[Head]]];
    for (size_t Next = 0; Next != Types.size(); ++Next)
      if (Operands[Queue[Head]][Next] <= Width &&
          Distance.emplace(Types[Next], Here + 1).second)
        Queue.push_back(Next);
  }
  return Distance;
}

unsigned GroupEnumerator::cost(const CycleType &Type) {
  if (Type.empty())
    return 0;
  auto [Entry, IsNew] = Known.try_emplace(Type);
  if (!IsNew)
    return Entry->second;

  // The first cycle is a group by itself, or it counts as one with another.
  CycleType Rest(Type.begin() + 1, Type.end());
  unsigned Best = (Type[0] + Width - 3) / (Width - 1) + cost(Rest);
  for (size_t I = 0; I != Rest.size(); ++I) {
    CycleType Joined = Rest;
    Joined[I] += Type[0];
    Best = std::min(Best, cost(sorted(Joined)));
  }
  return Entry->second = Best;
}

unsigned perm::greedyCost(CycleType Type, unsigned Width) {
  unsigned Cost = 0;
  for (unsigned &Size : Type)
    for (; Size >= Width; Size -= Width - 1)
      ++Cost;
  erase(Type, 1U);

  for (; !Type.empty(); ++Cost) {
    unsigned Spare = Width;
    CycleType Left;
    for (unsigned Size : sorted(Type)) {
      if (Size <= Spare)
        Spare -= Size;
      else
        Left.push_back(Size);
    }
    if (Spare >= 2 && !Left.empty())
      Left.front() -= Spare - 1;
    Type = Left;
  }
  return Cost;
}
