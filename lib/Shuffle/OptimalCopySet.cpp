//===- OptimalCopySet.cpp - The copy-set dynamic program ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// All copy sets of a graph have the same size, so the best one is that whose
// kept edges take the fewest permis. These edges form chains: paths and cycles.
// A permi shortens a chain by four registers, the stride, so only a chain's
// size modulo the stride is of interest once its whole strides are paid for.
//
// Costs
// -----
// Before rounding up, the chains cost the larger of the paper's two sums:
//
//   cost1 = X + a2/2 +  a3/2      the larger if a2 >= a3
//   cost2 = X + a2/3 + 2a3/3      the larger if a2 <  a3
//
// Which is larger is known only at the end. The paper therefore keeps tables
// T1[d] and T2[d], the least of each sum for each d = a2 - a3. We count in
// sixths, where d = cost1 - cost2, so one table of pairs (cost1, cost2) does
// for both. We also drop a pair if another is no greater in either sum, which
// usually leaves one or two of the O(n) entries.
//
// Trees
// -----
// An entry of T(v), the table of the subtree of v, is a pair (open, paid). The
// path that starts at v is open, because v's parent may extend it. `open` is
// its size modulo the stride, and `paid` is the cost of everything else.
//
//   closed(v) = { paid + cost(open) : (open, paid) in T(v) }
//   T(leaf)   = { (1, 0) }
//   T(v)      = { (open + 1, paid + the sum of one closed(w) for each other
//                 child w) : u is a child of v, and (open, paid) in T(u) }
//
// Where open + 1 reaches the stride, one permi is paid and it returns to 0. The
// graph's table has the sums of one closed entry of each component. For
// example:
//
//        ,-> b -> c              T(b) = { (2, (0, 0)) }
//       a                        T(d) = { (3, (0, 0)) }
//        `-> d -> e -> f
//                                cost(2) = (3, 2)
//       g -> h    i -> j         cost(3) = (3, 4)
//
//                  T(a)          closed(a)   with g and i   permis
//   keep a -> b    (3, (3, 4))   (6, 8)      (12, 12)       2
//   keep a -> d    (0, (9, 8))   (9, 8)      (15, 12)       3
//
// Cycles
// ------
// A cycle is kept whole, or at least one of its edges is a copy. The paper
// tries each edge as that copy. We look only at the edge from Last to First:
//
//    it is a copy                  it is kept
//
//    First -> o -> o -> Last       First -> o -> o -> Last -> (First again)
//      |      |    |     |           |      |    |     |
//     trees that the cycle          the same trees
//     carries
//
// On the left a tree remains. On the right, Last extends the path that starts
// at First, whose size is not known until the climb from Last arrives there. So
// we guess that size modulo the stride, solve the tree, and accept the entries
// of T(First) that bear the guess out. Their open path is already paid for.
//
// Merging two tables pairs all their entries, which makes O(n^2) pairs over a
// whole graph, and a cycle takes five climbs. With the sorting that finds the
// beaten entries, the time is O(n^2 log n). test/unit/Shuffle/PaperProgram.cpp
// has the paper's O(n^4) program, and the tests compare the two.
//
// Other widths have another stride and other costs (GroupPricing.h), but the
// same recurrence.

#include "Shuffle/CopySet.h"
#include "Shuffle/GroupPricing.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <climits>
#include <optional>

using namespace llvm;
using namespace perm;

namespace {

/// The paper's costs, for permi5 and permi23.
struct PaperPricing {
  /// In sixths of an instruction.
  struct Cost {
    unsigned Cost1 = 0;
    unsigned Cost2 = 0;

    auto key() const { return std::pair(Cost1, Cost2); }
    /// \p Later does not come before this one in the order of key().
    bool beats(Cost Later) const { return Cost2 <= Later.Cost2; }
  };

  static constexpr unsigned stride() { return InstructionSet().stride(); }
  static Cost ofStrides(unsigned Count) { return {6 * Count, 6 * Count}; }
  static Cost ofRemainder(unsigned Remainder) {
    static constexpr Cost Costs[stride()] = {{0, 0}, {0, 0}, {3, 2}, {3, 4}};
    return Costs[Remainder];
  }
  static Cost sum(Cost A, Cost B) {
    return {A.Cost1 + B.Cost1, A.Cost2 + B.Cost2};
  }
  static unsigned total(Cost C) { return std::max(C.Cost1, C.Cost2); }

  /// The time is polynomial, so there is no budget.
  static bool spend(uint64_t Steps) { return true; }
  static bool isOverBudget() { return false; }
};

/// A set of choices at forks: an index into Optimizer::Choices. Entries share
/// their sets, so uniting two takes constant time.
using ChoiceId = unsigned;
constexpr ChoiceId NoChoice = ~0U;

/// The union of two sets and one more choice.
struct Choice {
  ChoiceId Left;
  ChoiceId Right;
  NodeId Kept; ///< The edge into this node is kept, unless it is NoNode.
};

/// The size of the open path, modulo the stride. There is none if the node has
/// yet to keep one of its edges, or if the table describes whole components.
using OpenPath = std::optional<unsigned>;

template <typename Pricing> class Optimizer {
public:
  Optimizer(Forest &F, Pricing &Price)
      : F(F), Price(Price), Below(F.Nodes.size()) {}

  /// Returns false, and leaves the forest alone, if the budget runs out.
  bool run();

private:
  using Cost = typename Pricing::Cost;

  struct Entry {
    OpenPath Open;
    Cost Paid;
    ChoiceId Choices = NoChoice;
  };
  using Table = SmallVector<Entry, 5>;

  /// An entry that may be beaten by another, and so has no ChoiceId yet.
  struct Candidate {
    OpenPath Open;
    Cost Paid;
    Choice Made;

    /// The choices only break ties. This order decides among copy sets of equal
    /// cost, so that every host generates the same code.
    std::array<unsigned, 6> key() const {
      auto [Major, Minor] = Paid.key();
      return {Open.value_or(UINT_MAX),
              Major,
              Minor,
              Made.Kept,
              Made.Left,
              Made.Right};
    }
    bool operator<(const Candidate &Other) const { return key() < Other.key(); }
  };

  /// The entries of \p T, where an empty table has the one that costs nothing.
  ArrayRef<Entry> entries(const Table &T) const {
    return T.empty() ? ArrayRef(Nothing) : ArrayRef(T);
  }

  /// The cost of \p E if its open path is extended no further.
  Cost closed(const Entry &E) {
    return E.Open ? Price.sum(E.Paid, Price.ofRemainder(*E.Open)) : E.Paid;
  }

  ChoiceId record(Choice C);
  void keepUnbeaten(Table &T);
  void addClosed(Table &T, const Table &Part);
  void addChild(Table &T, const Table &Subtree, NodeId Child);
  void addRoot(Table &T);
  Table keepCycleWhole(NodeId First);
  Table climbCycle(NodeId First, Table AtLast);
  Table solveCycle(NodeId First);
  void apply(ChoiceId Root);

  Forest &F;
  Pricing &Price;
  const Entry Nothing{};
  /// For each node, the table of the subtrees merged into it so far.
  SmallVector<Table, InlineNodes> Below;
  SmallVector<Choice, 4 * InlineNodes> Choices;
  SmallVector<Candidate, 2 * InlineNodes> Candidates;
};

} // namespace

template <typename Pricing> ChoiceId Optimizer<Pricing>::record(Choice C) {
  if (C.Kept == NoNode && (C.Left == NoChoice || C.Right == NoChoice))
    return C.Left == NoChoice ? C.Right : C.Left;
  Choices.push_back(C);
  return Choices.size() - 1;
}

/// Replaces \p T with the candidates that no other with their open path beats.
template <typename Pricing> void Optimizer<Pricing>::keepUnbeaten(Table &T) {
  std::sort(Candidates.begin(), Candidates.end());
  T.clear();
  for (const Candidate &C : Candidates)
    if (T.empty() || T.back().Open != C.Open || !T.back().Paid.beats(C.Paid))
      T.push_back({C.Open, C.Paid, record(C.Made)});
  Candidates.clear();
}

/// Adds a part of the graph that no kept edge enters.
template <typename Pricing>
void Optimizer<Pricing>::addClosed(Table &T, const Table &Part) {
  if (Price.spend(entries(T).size() * Part.size())) {
    for (const Entry &B : Part) {
      Cost Closed = closed(B);
      for (const Entry &A : entries(T))
        Candidates.push_back({A.Open,
                              Price.sum(A.Paid, Closed),
                              {A.Choices, B.Choices, NoNode}});
    }
  }
  keepUnbeaten(T);
}

/// Adds the subtree of \p Child to its parent's table. The edge between them is
/// a copy, or it is kept if no other is.
template <typename Pricing>
void Optimizer<Pricing>::addChild(Table &T, const Table &Subtree,
                                  NodeId Child) {
  for (const Entry &A : entries(T))
    if (!A.Open && Price.spend(Subtree.size()))
      for (const Entry &B : Subtree)
        Candidates.push_back(
            {B.Open, Price.sum(A.Paid, B.Paid), {A.Choices, B.Choices, Child}});
  addClosed(T, Subtree);
}

/// Turns the table of a node's subtrees into that of the node itself, which
/// must keep an edge if it has one.
template <typename Pricing> void Optimizer<Pricing>::addRoot(Table &T) {
  // A leaf extends the empty path.
  if (T.empty() || !Price.spend(T.size()))
    T.assign({{0, Cost(), NoChoice}});
  erase_if(T, [](const Entry &E) { return !E.Open; });
  for (Entry &E : T) {
    if (++*E.Open == Price.stride()) {
      E.Open = 0;
      E.Paid = Price.sum(E.Paid, Price.ofStrides(1));
    }
  }
}

/// The table of a cycle none of whose nodes keeps an edge into a tree.
template <typename Pricing>
auto Optimizer<Pricing>::keepCycleWhole(NodeId First) -> Table {
  unsigned Size = 0;
  Table Result = {Nothing};
  NodeId N = First;
  do {
    ++Size;
    if (F[N].NumChildren > 1) {
      Table Trees = Below[N];
      erase_if(Trees, [](const Entry &E) { return E.Open.has_value(); });
      addClosed(Result, Trees);
    }
    N = F[N].CycleNext;
  } while (N != First);

  Cost OfCycle = Price.sum(Price.ofStrides(Size / Price.stride()),
                           Price.ofRemainder(Size % Price.stride()));
  for (Entry &E : Result)
    E.Paid = Price.sum(E.Paid, OfCycle);
  return Result;
}

/// Treats a cycle as a tree with the root \p First, given the table of the
/// subtrees of the cycle's last node. Returns the table of \p First.
template <typename Pricing>
auto Optimizer<Pricing>::climbCycle(NodeId First, Table AtLast) -> Table {
  Table T = std::move(AtLast);
  addRoot(T);
  for (NodeId N = F[First].Parent; N != First; N = F[N].Parent) {
    if (F[F[N].Parent].NumChildren > 1) {
      Table Above = Below[F[N].Parent];
      addChild(Above, T, N);
      T = std::move(Above);
    }
    addRoot(T);
  }
  return T;
}

static unsigned countForksOnCycle(const Forest &F, NodeId First) {
  unsigned Forks = F[First].NumChildren > 1;
  for (NodeId N = F[First].CycleNext; N != First; N = F[N].CycleNext)
    Forks += F[N].NumChildren > 1;
  return Forks;
}

/// Returns the table of the component whose cycle holds \p First.
template <typename Pricing>
auto Optimizer<Pricing>::solveCycle(NodeId First) -> Table {
  Table Result = keepCycleWhole(First);
  // Leaving the cycle at a single fork joins it with one path, and one chain is
  // never cheaper than its two parts.
  if (countForksOnCycle(F, First) < 2)
    return Result;

  // The edge from Last to First is a copy. Only a fork can have one.
  const Table &AtLast = Below[F[First].Parent];
  if (!AtLast.empty())
    for (const Entry &E : climbCycle(First, AtLast))
      Result.push_back({std::nullopt, closed(E), E.Choices});

  // That edge is kept.
  for (unsigned Guess = 0; Guess != Price.stride(); ++Guess) {
    Table Extended;
    for (const Entry &E : entries(AtLast))
      if (!E.Open)
        Extended.push_back({Guess, E.Paid, E.Choices});
    for (const Entry &E : climbCycle(First, std::move(Extended)))
      if (E.Open == Guess)
        Result.push_back({std::nullopt, E.Paid, E.Choices});
  }
  return Result;
}

template <typename Pricing> void Optimizer<Pricing>::apply(ChoiceId Root) {
  SmallVector<ChoiceId, InlineNodes> Work = {Root};
  while (!Work.empty()) {
    ChoiceId Id = Work.pop_back_val();
    if (Id == NoChoice)
      continue;
    const Choice &C = Choices[Id];
    if (C.Kept != NoNode)
      F[F[C.Kept].Parent].Kept = C.Kept;
    Work.append({C.Left, C.Right});
  }
}

template <typename Pricing> bool Optimizer<Pricing>::run() {
  Table Whole;
  for (NodeId N : F.LeavesFirst) {
    if (F[N].Stays)
      continue;
    addRoot(Below[N]);
    NodeId Parent = F[N].Parent;
    if (Parent == NoNode || F[Parent].Stays)
      addClosed(Whole, Below[N]);
    else if (F[Parent].NumChildren == 1)
      Below[Parent] = std::move(Below[N]);
    else
      addChild(Below[Parent], Below[N], N);
  }
  for (NodeId First : F.Cycles)
    addClosed(Whole, solveCycle(First));

  unsigned Least = ~0U;
  ChoiceId Best = NoChoice;
  for (const Entry &E : entries(Whole)) {
    unsigned Total = Price.total(E.Paid);
    if (Price.isOverBudget())
      return false;
    if (Total < Least) {
      Least = Total;
      Best = E.Choices;
    }
  }
  apply(Best);
  return true;
}

void perm::chooseOptimalCopySet(Forest &F) {
  PaperPricing Price;
  Optimizer(F, Price).run();
}

bool perm::searchOptimalCopySet(Forest &F, InstructionSet Set, Budget Steps) {
  unsigned Moving = count_if(F.Nodes, [](const Node &N) { return !N.Stays; });
  GroupPricing Price(Set, Moving, Steps);
  return Optimizer(F, Price).run();
}
