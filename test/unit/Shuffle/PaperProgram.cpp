//===- PaperProgram.cpp - The published dynamic program -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A reference for OptimalCopySet.cpp, after Mohr's slides, with none of that
// file's short cuts and none of its code. With d = a2 - a3,
//
//   T1[d] = the least X + a2/2 +  a3/2 of any copy set with that d
//   T2[d] = the least X + a2/3 + 2a3/3 of any copy set with that d
//
// and the permis are the least of T1[d] for d >= 0 and T2[d] for d < 0, rounded
// up. Components take O(n^2), a tree O(n^3), and a cycle, which is cut at each
// of its edges in turn, O(n^4).

#include "PaperProgram.h"
#include <array>
#include <map>
#include <optional>
#include <set>

using namespace llvm;
using namespace perm;

namespace {

/// In sixths of an instruction.
struct Costs {
  int T1;
  int T2;
};

/// By d. A missing entry is infinite.
using Table = std::map<int, Costs>;
/// By the size, modulo 4, of the path that starts at the root. The tables count
/// that path as a cycle.
using TreeTables = std::array<Table, 4>;

class PaperProgram {
public:
  explicit PaperProgram(ArrayRef<Edge> G);
  unsigned length();

private:
  Table allSubtrees(Reg V, std::optional<Reg> Except);
  TreeTables solveTree(Reg V);
  Table solveCycle(ArrayRef<Reg> Cycle);

  std::map<Reg, std::set<Reg>> Children;
  std::map<Reg, Reg> Parent;
};

} // namespace

static void lower(Table &T, int D, Costs C) {
  Costs &Old = T.try_emplace(D, C).first->second;
  Old = {std::min(Old.T1, C.T1), std::min(Old.T2, C.T2)};
}

static void lower(Table &T, const Table &Other) {
  for (auto [D, C] : Other)
    lower(T, D, C);
}

/// The table of two parts that share no register.
static Table combine(const Table &A, const Table &B) {
  Table Both;
  for (auto [DA, CA] : A)
    for (auto [DB, CB] : B)
      lower(Both, DA + DB, {CA.T1 + CB.T1, CA.T2 + CB.T2});
  return Both;
}

/// The table of one cycle or, if \p Times is -1, of taking one away.
static Table cycleOf(int Size, int Times = 1) {
  int X = Times * (Size / 4);
  int A2 = Times * (Size % 4 == 2);
  int A3 = Times * (Size % 4 == 3);
  return {{A2 - A3, {6 * X + 3 * A2 + 3 * A3, 6 * X + 2 * A2 + 4 * A3}}};
}

static Table anyPath(const TreeTables &Tree) {
  Table Best;
  for (const Table &T : Tree)
    lower(Best, T);
  return Best;
}

PaperProgram::PaperProgram(ArrayRef<Edge> G) {
  for (Edge E : G) {
    Children[E.From].insert(E.To);
    Children.try_emplace(E.To);
    Parent[E.To] = E.From;
  }
}

/// The subtrees below \p V that copies lead into.
Table PaperProgram::allSubtrees(Reg V, std::optional<Reg> Except) {
  Table Result = cycleOf(0);
  for (Reg Child : Children[V])
    if (Child != Except)
      Result = combine(Result, anyPath(solveTree(Child)));
  return Result;
}

TreeTables PaperProgram::solveTree(Reg V) {
  std::map<Reg, TreeTables> Subtrees;
  for (Reg Child : Children[V])
    Subtrees[Child] = solveTree(Child);

  TreeTables Result;
  if (Subtrees.empty())
    Result[1] = cycleOf(1);
  for (const auto &[Kept, Below] : Subtrees) {
    Table Others = cycleOf(0);
    for (const auto &[Child, Subtree] : Subtrees)
      if (Child != Kept)
        Others = combine(Others, anyPath(Subtree));
    for (int Size = 0; Size != 4; ++Size) {
      Table Longer = combine(cycleOf(Size, -1), cycleOf(Size + 1));
      lower(Result[(Size + 1) % 4],
            combine(combine(Below[Size], Longer), Others));
    }
  }
  return Result;
}

/// A self-loop is a cycle like any other.
Table PaperProgram::solveCycle(ArrayRef<Reg> Cycle) {
  Table Best = cycleOf(Cycle.size());
  for (Reg V : Cycle)
    Best = combine(Best, allSubtrees(Parent[V], /*Except=*/V));

  for (Reg V : Cycle) {
    std::set<Reg> &Siblings = Children[Parent[V]];
    Siblings.erase(V);
    // The edge into V can be a copy if its source has another edge to keep.
    if (!Siblings.empty())
      lower(Best, anyPath(solveTree(V)));
    Siblings.insert(V);
  }
  return Best;
}

unsigned PaperProgram::length() {
  unsigned Copies = Parent.size();
  Table Whole = cycleOf(0);
  for (const auto &[V, Targets] : Children) {
    Copies -= !Targets.empty();
    if (!Parent.count(V))
      Whole = combine(Whole, anyPath(solveTree(V)));

    // A cycle is met once, at its lowest register.
    SmallVector<Reg> Walk = {V};
    while (Walk.size() <= Parent.size() && Parent.count(Walk.back()) &&
           Parent[Walk.back()] > V)
      Walk.push_back(Parent[Walk.back()]);
    if (Parent.count(Walk.back()) && Parent[Walk.back()] == V)
      Whole = combine(Whole, solveCycle(Walk));
  }

  unsigned Sixths = ~0U;
  for (auto [D, C] : Whole)
    Sixths = std::min<unsigned>(Sixths, D >= 0 ? C.T1 : C.T2);
  return Copies + (Sixths + 5) / 6;
}

unsigned perm::lengthByPaperProgram(ArrayRef<Edge> G) {
  return PaperProgram(G).length();
}
