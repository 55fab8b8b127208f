//===- Recolor.cpp - Coalescing by graph recolouring ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Affinities, the most frequent first, join webs into chunks that are free of
// interference. The heaviest chunk tries every colour, recolouring neighbours
// recursively, and keeps the one that saves most. Its webs that got that colour
// are then settled, and the others form a new chunk. The colouring is valid
// after every step.
//
//===----------------------------------------------------------------------===//

#include "Coalesce/Coalescers.h"
#include "Coalesce/Registry.h"
#include "Support/Assert.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <numeric>
#include <queue>

using namespace llvm;

namespace perm::coalesce {

/// Bounds on the search for one web's new colour.
constexpr unsigned MaxPushDepth = 3;
constexpr unsigned MaxPushes = 64;
/// A web with more neighbours than this is not pushed aside. That keeps the
/// time linear when a few values live throughout a long function.
constexpr unsigned MaxPushedDegree = 512;

namespace {

class Recolorer {
public:
  explicit Recolorer(WebGraph &G) : G(G), Locked(G.Webs.size()) {}
  void run();

private:
  using Chunk = std::vector<unsigned>;

  void buildChunks();
  void enqueue(unsigned C);
  Weight saved(unsigned C, std::optional<Color> Only) const;
  bool setColor(unsigned W, Color C, unsigned Depth);
  bool pushAside(unsigned W, unsigned Depth);
  void undo(size_t Size);
  void tryColor(const Chunk &Members, Color C);
  void process(unsigned C);

  WebGraph &G;
  std::vector<Chunk> Chunks;
  std::vector<unsigned> ChunkOf;
  std::priority_queue<std::pair<Weight, unsigned>> Queue;
  /// Settled for good, or for the present trial.
  BitVector Locked;
  /// The webs that the trial has locked, with their old colours.
  std::vector<std::pair<unsigned, Color>> Log;
  unsigned Steps = 0;
};

} // namespace

void Recolorer::buildChunks() {
  ChunkOf.resize(G.Webs.size());
  std::iota(ChunkOf.begin(), ChunkOf.end(), 0);
  std::vector<RegSet> Allowed;
  std::vector<size_t> Degree;
  for (auto [W, Web] : enumerate(G.Webs)) {
    Chunks.push_back({unsigned(W)});
    Allowed.push_back(Web.Allowed);
    Degree.push_back(Web.Neighbours.size() + 1);
  }
  for (const WebGraph::Affinity &A : G.Affinities) {
    unsigned Small = ChunkOf[A.A], Large = ChunkOf[A.B];
    if (Degree[Small] > Degree[Large])
      std::swap(Small, Large);
    auto Interferes = [&](unsigned W) {
      return any_of(G.Webs[W].Neighbours,
                    [&](unsigned N) { return ChunkOf[N] == Large; });
    };
    if (Small == Large || !(Allowed[Small] & Allowed[Large]) ||
        any_of(Chunks[Small], Interferes))
      continue;
    for (unsigned W : Chunks[Small])
      ChunkOf[W] = Large;
    append_range(Chunks[Large], Chunks[Small]);
    Chunks[Small].clear();
    Allowed[Large] &= Allowed[Small];
    Degree[Large] += Degree[Small];
  }
}

/// The frequency of the affinities within chunk \p C: of all, or of those whose
/// ends both have the colour \p Only.
Weight Recolorer::saved(unsigned C, std::optional<Color> Only) const {
  Weight Sum = 0;
  for (unsigned W : Chunks[C])
    for (unsigned I : G.Webs[W].Affinities) {
      const WebGraph::Affinity &A = G.Affinities[I];
      if (A.A == W && ChunkOf[A.B] == C &&
          (!Only || (G.Colors[A.A] == *Only && G.Colors[A.B] == *Only)))
        Sum += A.Frequency;
    }
  return Sum;
}

void Recolorer::enqueue(unsigned C) {
  if (Weight W = saved(C, std::nullopt))
    Queue.emplace(W, C);
}

void Recolorer::undo(size_t Size) {
  for (; Log.size() > Size; Log.pop_back()) {
    G.Colors[Log.back().first] = Log.back().second;
    Locked.reset(Log.back().first);
  }
}

/// Gives \p W the colour \p C and locks it, or changes nothing.
bool Recolorer::setColor(unsigned W, Color C, unsigned Depth) {
  if (Locked[W])
    return G.Colors[W] == C;
  if (!contains(G.Webs[W].Allowed, C) || ++Steps > MaxPushes)
    return false;
  size_t Mark = Log.size();
  Log.emplace_back(W, G.Colors[W]);
  Locked.set(W);
  if (std::exchange(G.Colors[W], C) == C)
    return true;
  unsigned Partner = G.Webs[W].Partner;
  if ((Partner == NoNode || setColor(Partner, otherHalf(C), Depth)) &&
      all_of(G.Webs[W].Neighbours, [&](unsigned N) {
        return G.Colors[N] != C || pushAside(N, Depth + 1);
      }))
    return true;
  undo(Mark);
  return false;
}

/// Finds \p W another colour, trying first those that fewest neighbours have.
bool Recolorer::pushAside(unsigned W, unsigned Depth) {
  const WebGraph::Web &Web = G.Webs[W];
  if (Locked[W] || Depth > MaxPushDepth ||
      Web.Neighbours.size() > MaxPushedDegree)
    return false;
  std::array<unsigned, NumRegs> Users{};
  RegSet Set = Web.Allowed & ~regBit(G.Colors[W]);
  for (unsigned N : Web.Neighbours) {
    ++Users[G.Colors[N]];
    if (Locked[N] || has_single_bit(G.Webs[N].Allowed))
      Set &= ~regBit(G.Colors[N]);
  }
  std::array<Weight, NumRegs> Gain{};
  for (unsigned I : Web.Affinities) {
    const WebGraph::Affinity &A = G.Affinities[I];
    Gain[G.Colors[A.A == W ? A.B : A.A]] += A.Frequency;
  }
  SmallVector<Color, NumRegs> Order;
  forEachReg(Set, [&](Color C) { Order.push_back(C); });
  auto Rank = [&](Color C) { return std::tuple(Users[C], -Gain[C], C); };
  sort(Order, [&](Color X, Color Y) { return Rank(X) < Rank(Y); });
  return any_of(Order, [&](Color C) { return setColor(W, C, Depth); });
}

void Recolorer::tryColor(const Chunk &Members, Color C) {
  for (unsigned W : Members) {
    Steps = 0;
    setColor(W, C, 0);
  }
}

void Recolorer::process(unsigned C) {
  PERM_ASSERT(Log.empty(), "the last trial must be settled or undone");
  // Try first the colours that are in the chunk: they disturb least.
  RegSet Present = 0, Allowed = 0;
  for (unsigned W : Chunks[C]) {
    Present |= regBit(G.Colors[W]);
    Allowed |= G.Webs[W].Allowed;
  }
  Weight All = saved(C, std::nullopt), Best = 0;
  Color BestColor = 0;
  for (RegSet Set : {Present, Allowed & ~Present})
    forEachReg(Set, [&](Color Candidate) {
      if (Best == All)
        return;
      tryColor(Chunks[C], Candidate);
      if (Weight W = saved(C, Candidate); W > Best) {
        Best = W;
        BestColor = Candidate;
      }
      undo(0);
    });
  if (Best == 0)
    return;

  tryColor(Chunks[C], BestColor);
  for (auto [W, Old] : Log)
    Locked.reset(W);
  Log.clear();
  Chunk Rest;
  for (unsigned W : Chunks[C]) {
    if (G.Colors[W] == BestColor) {
      Locked.set(W);
    } else {
      Rest.push_back(W);
      ChunkOf[W] = Chunks.size();
    }
  }
  Chunks.push_back(std::move(Rest));
  enqueue(Chunks.size() - 1);
}

void Recolorer::run() {
  buildChunks();
  for (unsigned C : seq<unsigned>(Chunks.size()))
    enqueue(C);
  while (!Queue.empty()) {
    unsigned C = Queue.top().second;
    Queue.pop();
    process(C);
  }
}

void recolor(WebGraph &G) {
  Coloring Before = G.Colors;
  Recolorer(G).run();
  if (G.copies(G.Colors) >= G.copies(Before))
    G.Colors = std::move(Before);
}

static Solution recolorBiased(const Problem &P, Method) {
  WebGraph G(P, colorByPreference(P));
  recolor(G);
  return {G.expand()};
}

static const RegisterCoalescer Recolor("recolor", "graph recolouring",
                                       recolorBiased);

} // namespace perm::coalesce
