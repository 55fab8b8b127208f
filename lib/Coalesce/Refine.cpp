//===- Refine.cpp - Local search on the real cost -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// For each copy, the most frequent first, gives one end the other's colour.
// That removes the copy and makes new ones at the far side of the segment. The
// search follows these, again the most frequent first, so that a region of
// changed colours grows, and it keeps the prefix of its steps that costs least.
// A copy thus vanishes, or travels to where it is cheapest: into a colder
// block, an empty delay slot, or a permi that has room for it.
//
//===----------------------------------------------------------------------===//

#include "Coalesce/Coalescers.h"
#include "Coalesce/Registry.h"
#include "Support/Assert.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace perm::coalesce {

constexpr unsigned MaxRounds = 3;
/// The steps of one search, and of all searches for each segment. The latter
/// keeps the time linear.
constexpr unsigned MaxSteps = 400;
constexpr unsigned StepsPerSegment = 24;
/// How far evictions within a segment may cascade.
constexpr unsigned MaxDepth = 3;

namespace {

class Refiner {
public:
  Refiner(const Problem &P, Coloring &Colors, Method How)
      : P(P), Colors(Colors), How(How), Locked(P.Nodes.size()),
        Budget(MaxSteps * 4 + StepsPerSegment * P.Segments.size()),
        LinkRanges(P.Nodes.size(), {NotYet, 0}) {
    for (const Shuffle &S : P.Shuffles)
      Costs.push_back(P.cost(S, Colors, How));
  }

  bool round();

private:
  /// What an evicted node tries first.
  enum class Eviction { FreeRegister, Swap };

  /// A copy that the search has made, and the change that would remove it.
  struct Request {
    Weight Frequency;
    unsigned Order;
    NodeId Node;
    Color To;

    /// The heap's top is the most frequent, and among those the oldest.
    bool operator<(const Request &Other) const {
      return std::tie(Frequency, Other.Order) <
             std::tie(Other.Frequency, Order);
    }
  };

  struct Link {
    NodeId Node;
    unsigned Shuffle;
  };
  static constexpr unsigned NotYet = ~0U;

  ArrayRef<Link> neighbours(NodeId N);
  void findCrowding();
  RegSet vacant(NodeId N) const;
  bool place(NodeId N, Color C, unsigned Depth);
  bool evictRivals(NodeId N, Color Vacated, unsigned Depth);
  bool evict(NodeId N, Color Vacated, unsigned Depth);
  void undo(size_t Size);
  Weight recost(ArrayRef<unsigned> Shuffles);
  bool search(NodeId Seed, NodeId Anchor, Weight Frequency);
  bool improve(const Shuffle &S);

  const Problem &P;
  Coloring &Colors;
  Method How;
  std::vector<Weight> Costs; ///< By shuffle.
  /// By value: the registers that it cannot have throughout its life.
  std::vector<RegSet> Crowded;
  std::vector<uint8_t> Locked;
  size_t Budget;
  /// By node: its part of Links, once it has been asked for.
  std::vector<std::pair<unsigned, unsigned>> LinkRanges;
  std::vector<Link> Links;

  // The present search.
  Eviction Policy = Eviction::FreeRegister;
  bool HasEvicted = false;
  std::vector<Request> Requests; ///< A heap.
  std::vector<std::pair<NodeId, Color>> ColorLog;
  std::vector<std::pair<unsigned, Weight>> CostLog;
  /// By value: the colour that it last went to.
  SmallDenseMap<NodeId, Color, 16> Exile;
};

} // namespace

/// The nodes that a shuffle links to \p N. The result lasts until the next
/// call.
ArrayRef<Refiner::Link> Refiner::neighbours(NodeId N) {
  auto &[First, Size] = LinkRanges[N];
  if (First != NotYet)
    return ArrayRef(Links).slice(First, Size);
  First = Links.size();
  const Segment &Seg = P.segmentOf(N);
  if (N < Seg.FirstDef)
    for (unsigned In : Seg.In)
      if (NodeId Source = P.source(P.Shuffles[In], N); Source != NoNode)
        Links.push_back({Source, In});
  if (P.Nodes[N].End == Node::LiveOut)
    for (unsigned Out : Seg.Out)
      P.forEachTransfer(P.Shuffles[Out], [&](NodeId Source, NodeId Next) {
        if (P.Nodes[Source].Value == P.Nodes[N].Value)
          Links.push_back({Next, Out});
      });
  Size = Links.size() - First;
  return ArrayRef(Links).drop_front(First);
}

void Refiner::findCrowding() {
  Crowded.assign(P.Nodes.size(), 0);
  for (const Segment &Seg : P.Segments) {
    // Incoming nodes all overlap; taking definitions to do so too is cautious.
    RegSet Used = 0;
    for (NodeId N : Seg.nodes())
      Used |= regBit(Colors[N]);
    for (NodeId N : Seg.nodes())
      if (const Node &Self = P.Nodes[N]; !Self.isConstrained())
        Crowded[Self.Value] |= Used | ~Self.Allowed;
  }
}

RegSet Refiner::vacant(NodeId N) const {
  RegSet Set = P.Nodes[N].Allowed;
  for (NodeId M : P.segmentOf(N).nodes())
    if (P.Nodes[N].interferes(P.Nodes[M]))
      Set &= ~regBit(Colors[M]);
  return Set;
}

void Refiner::undo(size_t Size) {
  for (; ColorLog.size() > Size; ColorLog.pop_back()) {
    auto [N, Old] = ColorLog.back();
    Colors[N] = Old;
    Locked[N] = false;
  }
}

/// Gives \p N the colour \p C and locks it, or changes nothing.
bool Refiner::place(NodeId N, Color C, unsigned Depth) {
  const Node &Self = P.Nodes[N];
  if (Colors[N] == C)
    return true;
  if (Locked[N] || !contains(Self.Allowed, C))
    return false;
  size_t Mark = ColorLog.size();
  Color Old = std::exchange(Colors[N], C);
  ColorLog.emplace_back(N, Old);
  Locked[N] = true;
  if ((Self.Partner == NoNode || place(Self.Partner, otherHalf(C), Depth)) &&
      evictRivals(N, Old, Depth + 1))
    return true;
  undo(Mark);
  return false;
}

/// Evicts the nodes that overlap \p N and have its colour.
bool Refiner::evictRivals(NodeId N, Color Vacated, unsigned Depth) {
  const Segment &Seg = P.segmentOf(N);
  Color C = Colors[N];
  for (NodeId M = Seg.First, End = Seg.End; M != End; ++M)
    if (Colors[M] == C && P.Nodes[N].interferes(P.Nodes[M]) &&
        !evict(M, Vacated, Depth))
      return false;
  return true;
}

bool Refiner::evict(NodeId N, Color Vacated, unsigned Depth) {
  const Node &Self = P.Nodes[N];
  if (Locked[N] || Self.isFixed() || Depth > MaxDepth)
    return false;
  HasEvicted = true;
  auto Try = [&](RegSet Set) {
    Set &= ~regBit(Colors[N]);
    if (!Set || !place(N, first(Set), Depth))
      return false;
    Exile[Self.Value] = Colors[N];
    return true;
  };
  if (auto It = Exile.find(Self.Value);
      It != Exile.end() && Try(regBit(It->second)))
    return true;
  if (Policy == Eviction::Swap && Try(regBit(Vacated)))
    return true;

  RegSet Vacant = vacant(N);
  if (Self.Partner != NoNode)
    Vacant &= otherHalves(vacant(Self.Partner));
  RegSet Nearby = 0;
  for (Link L : neighbours(N))
    Nearby |= regBit(Colors[L.Node]);
  return Try(Vacant & Nearby) || Try(Vacant & ~Crowded[Self.Value]) ||
         Try(Vacant & regBit(Vacated)) || Try(Vacant) || Try(regBit(Vacated));
}

/// Updates the costs of \p Shuffles. Returns the change.
Weight Refiner::recost(ArrayRef<unsigned> Shuffles) {
  Weight Change = 0;
  for (unsigned S : Shuffles) {
    Weight New = P.cost(P.Shuffles[S], Colors, How);
    if (New != Costs[S]) {
      Change += New - Costs[S];
      CostLog.emplace_back(S, std::exchange(Costs[S], New));
    }
  }
  return Change;
}

/// Tries to give \p Seed the colour of \p Anchor. Returns whether that, with
/// what followed, lowered the cost.
bool Refiner::search(NodeId Seed, NodeId Anchor, Weight Frequency) {
  PERM_ASSERT(ColorLog.empty() && CostLog.empty() && !Locked[Anchor],
              "the last search must have cleaned up");
  unsigned Order = 0;
  Requests.assign({{Frequency, Order++, Seed, Colors[Anchor]}});
  Exile.clear();
  Locked[Anchor] = true;

  // A gain below this is within the error of the estimated frequencies.
  Weight Change = 0, Best = -Frequency / 2;
  size_t BestColors = 0, BestCosts = 0;
  // The frequency of the new copies that cannot be removed.
  Weight Stuck = 0;
  size_t LeftForOthers = Budget - std::min<size_t>(Budget, MaxSteps);
  while (!Requests.empty() && Budget > LeftForOthers &&
         Stuck <= 2 * Frequency) {
    std::pop_heap(Requests.begin(), Requests.end());
    Request R = Requests.back();
    Requests.pop_back();
    if (Colors[R.Node] == R.To)
      continue;
    size_t Mark = ColorLog.size();
    if (!place(R.Node, R.To, 0)) {
      Stuck += R.Frequency;
      continue;
    }

    const Segment &Seg = P.segmentOf(R.Node);
    Budget -= std::min(Budget, 1 + (Seg.In.size() + Seg.Out.size()) / 4);
    Change += recost(Seg.In);
    Change += recost(Seg.Out);
    if (Change < Best) {
      Best = Change;
      BestColors = ColorLog.size();
      BestCosts = CostLog.size();
    }
    for (auto [N, Old] : drop_begin(ColorLog, Mark))
      for (Link L : neighbours(N))
        if (Colors[L.Node] == Old) {
          Requests.push_back(
              {P.Shuffles[L.Shuffle].Frequency, Order++, L.Node, Colors[N]});
          std::push_heap(Requests.begin(), Requests.end());
        }
  }

  undo(BestColors);
  for (auto [S, Old] : reverse(drop_begin(CostLog, BestCosts)))
    Costs[S] = Old;
  for (auto [N, Old] : ColorLog)
    Locked[N] = false;
  Locked[Anchor] = false;
  ColorLog.clear();
  CostLog.clear();
  return BestColors != 0;
}

bool Refiner::improve(const Shuffle &S) {
  bool Improved = false;
  auto Attempt = [&](NodeId Seed, NodeId Anchor) {
    HasEvicted = false;
    Policy = Eviction::FreeRegister;
    if (search(Seed, Anchor, S.Frequency))
      return true;
    Policy = Eviction::Swap;
    return HasEvicted && search(Seed, Anchor, S.Frequency);
  };
  P.forEachTransfer(S, [&](NodeId Source, NodeId N) {
    if (Colors[Source] != Colors[N])
      Improved |= Attempt(Source, N) || Attempt(N, Source);
  });
  return Improved;
}

/// Tries each copy once. Returns whether another round is worthwhile.
bool Refiner::round() {
  SmallVector<const Shuffle *> Order;
  for (auto [S, Cost] : zip(P.Shuffles, Costs))
    if (Cost)
      Order.push_back(&S);
  sort(Order, [](const Shuffle *A, const Shuffle *B) {
    return A->Frequency != B->Frequency ? A->Frequency > B->Frequency : A < B;
  });
  findCrowding();
  bool Improved = false;
  for (const Shuffle *S : Order)
    Improved |= improve(*S);
  return Improved && Budget;
}

void refine(const Problem &P, Coloring &Colors, Method How) {
  Refiner R(P, Colors, How);
  for (unsigned Round = 0; Round != MaxRounds; ++Round)
    if (!R.round())
      break;
}

static Solution refineOriginal(const Problem &P, Method How) {
  Coloring Colors = P.Original;
  refine(P, Colors, How);
  return {std::move(Colors)};
}

static const RegisterCoalescer
    Refine("refine", "search for the shortest shuffle code", refineOriginal);

} // namespace perm::coalesce
