//===- Optimal.cpp - Optimal coalescing as a 0-1 program ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One variable says that a web has a colour. Each web has one, neighbours
// differ, and an affinity's frequency is paid unless its ends agree. Webs that
// can always be coloured last are taken out first, and what is left falls into
// parts that Z3's optimiser solves one by one.
//
//===----------------------------------------------------------------------===//

#include "Coalesce/Coalescers.h"
#include "Coalesce/Registry.h"
#include "Support/Assert.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include <z3++.h>

using namespace llvm;

namespace perm::coalesce {

static cl::opt<unsigned> ILPBudget(
    "perm-ilp-budget", cl::init(300000),
    cl::desc("Z3's resource units that -perm-regalloc=ilp has for a function"));

/// Stating a program costs time that Z3's budget does not count, so each clause
/// is charged this much.
constexpr unsigned ClauseCost = 4;

using Part = std::vector<unsigned>;

/// Removes each web that has no affinity and more colours than neighbours.
/// Returns them in the order of removal.
static std::vector<unsigned> simplify(const WebGraph &G, BitVector &Removed) {
  std::vector<unsigned> Order, Degree;
  auto Consider = [&](unsigned W) {
    const WebGraph::Web &Web = G.Webs[W];
    if (!Removed[W] && Web.Affinities.empty() && Web.Partner == NoNode &&
        Degree[W] < unsigned(popcount(Web.Allowed))) {
      Removed.set(W);
      Order.push_back(W);
    }
  };
  for (auto [W, Web] : enumerate(G.Webs)) {
    Degree.push_back(Web.Neighbours.size());
    Consider(W);
  }
  for (size_t I = 0; I != Order.size(); ++I)
    for (unsigned N : G.Webs[Order[I]].Neighbours) {
      --Degree[N];
      Consider(N);
    }
  return Order;
}

static bool isFixed(const WebGraph &G, unsigned W) {
  return has_single_bit(G.Webs[W].Allowed);
}

/// The connected parts of the webs whose colour is open.
static std::vector<Part> findParts(const WebGraph &G,
                                   const BitVector &Removed) {
  auto IsOpen = [&](unsigned W) {
    return W != NoNode && !Removed[W] && !isFixed(G, W);
  };
  IntEqClasses Classes(G.Webs.size());
  auto Join = [&](unsigned A, unsigned B) {
    if (IsOpen(A) && IsOpen(B))
      Classes.join(A, B);
  };
  for (auto [W, Web] : enumerate(G.Webs)) {
    Join(W, Web.Partner);
    for (unsigned N : Web.Neighbours)
      Join(W, N);
  }
  for (const WebGraph::Affinity &A : G.Affinities)
    Join(A.A, A.B);
  Classes.compress();

  std::vector<Part> Parts(Classes.getNumClasses());
  for (unsigned W : seq<unsigned>(G.Webs.size()))
    if (IsOpen(W))
      Parts[Classes[W]].push_back(W);
  return Parts;
}

/// The affinities that have an end in \p Members, each once.
static std::vector<WebGraph::Affinity> affinities(const WebGraph &G,
                                                  const Part &Members) {
  std::vector<WebGraph::Affinity> Result;
  for (unsigned W : Members)
    for (unsigned I : G.Webs[W].Affinities)
      if (const auto &A = G.Affinities[I]; A.A == W || isFixed(G, A.A))
        Result.push_back(A);
  return Result;
}

namespace {

class Program {
public:
  Program(WebGraph &G, const BitVector &Removed, const Part &Members)
      : G(G), Removed(Removed), Members(Members), Solver(Context) {}

  /// Recolours the part if it finds the optimum. Lowers \p Budget by its use.
  bool solve(unsigned &Budget);

private:
  z3::expr has(unsigned W, Color C);
  void addWeb(unsigned W);
  void addAffinity(const WebGraph::Affinity &A);

  WebGraph &G;
  const BitVector &Removed;
  const Part &Members;
  z3::context Context;
  z3::optimize Solver;
  /// By web: what is allowed, less the colours of fixed neighbours.
  DenseMap<unsigned, RegSet> Open;
  int NumAffinities = 0;
};

} // namespace

z3::expr Program::has(unsigned W, Color C) {
  if (isFixed(G, W))
    return Context.bool_val(G.Colors[W] == C);
  if (!contains(Open[W], C))
    return Context.bool_val(false);
  return Context.constant(Context.int_symbol(int(W * NumRegs + C)),
                          Context.bool_sort());
}

// A web may have several colours: any one of them is valid, as neighbours share
// none. Only affinities and pairs need it to have exactly one.
void Program::addWeb(unsigned W) {
  const WebGraph::Web &Web = G.Webs[W];
  z3::expr_vector Any(Context);
  forEachReg(Open[W], [&](Color C) {
    z3::expr Has = has(W, C);
    Any.push_back(Has);
    if (Web.Partner != NoNode)
      Solver.add(!Has || has(Web.Partner, otherHalf(C)));
    for (unsigned N : Web.Neighbours)
      if (N < W && contains(Open.lookup(N), C))
        Solver.add(!Has || !has(N, C));
  });
  Solver.add(z3::mk_or(Any));
  if (!Web.Affinities.empty() || Web.Partner != NoNode)
    Solver.add(z3::atmost(Any, 1));
}

void Program::addAffinity(const WebGraph::Affinity &A) {
  z3::expr Saved =
      Context.bool_const(("saved" + std::to_string(NumAffinities++)).c_str());
  forEachReg(G.Webs[A.A].Allowed | G.Webs[A.B].Allowed, [&](Color C) {
    Solver.add(!Saved || has(A.A, C) == has(A.B, C));
  });
  Solver.add_soft(Saved, std::to_string(A.Frequency).c_str());
}

bool Program::solve(unsigned &Budget) {
  for (unsigned W : Members) {
    RegSet &Set = Open[W] = G.Webs[W].Allowed;
    for (unsigned N : G.Webs[W].Neighbours)
      if (!Removed[N] && isFixed(G, N))
        Set &= ~G.Webs[N].Allowed;
  }
  for (unsigned W : Members)
    addWeb(W);
  for (const WebGraph::Affinity &A : affinities(G, Members))
    addAffinity(A);

  z3::params Params(Context);
  Params.set("rlimit", Budget);
  // Z3 would catch Ctrl-C, and the compilation would go on with other code.
  Params.set("ctrl_c", false);
  Solver.set(Params);
  Context.set_enable_exceptions(false);
  if (Solver.check() != z3::sat) {
    Budget = 0;
    return false;
  }
  z3::stats Stats = Solver.statistics();
  for (unsigned I : seq(Stats.size()))
    if (Stats.key(I) == "rlimit count")
      Budget -= std::min(Budget, Stats.uint_value(I));

  z3::model Model = Solver.get_model();
  for (unsigned W : Members)
    forEachReg(Open[W], [&](Color C) {
      if (Model.eval(has(W, C), /*model_completion=*/true).is_true())
        G.Colors[W] = C;
    });
  return true;
}

bool colorOptimally(WebGraph &G, unsigned Budget) {
  BitVector Removed(G.Webs.size());
  std::vector<unsigned> Order = simplify(G, Removed);
  std::vector<Part> Parts = findParts(G, Removed);
  sort(Parts, [](const Part &A, const Part &B) {
    return A.size() != B.size() ? A.size() < B.size() : A < B;
  });

  bool IsOptimal = true;
  for (const Part &Members : Parts) {
    if (all_of(affinities(G, Members), [&](const WebGraph::Affinity &A) {
          return G.Colors[A.A] == G.Colors[A.B];
        }))
      continue;
    size_t Cost = 0;
    for (unsigned W : Members)
      Cost += ClauseCost * G.Webs[W].Neighbours.size() *
              popcount(G.Webs[W].Allowed) / 2;
    if (Cost >= Budget) {
      IsOptimal = false;
      continue;
    }
    Budget -= Cost;
    IsOptimal &= Program(G, Removed, Members).solve(Budget);
  }

  for (unsigned W : reverse(Order)) {
    RegSet Free = G.Webs[W].Allowed;
    for (unsigned N : G.Webs[W].Neighbours)
      if (!Removed[N])
        Free &= ~regBit(G.Colors[N]);
    PERM_ASSERT(Free != 0, "a removed web must have a colour to spare");
    if (!contains(Free, G.Colors[W]))
      G.Colors[W] = first(Free);
    Removed.reset(W);
  }
  return IsOptimal;
}

static Solution optimizeRecolored(const Problem &P, Method) {
  WebGraph G(P, colorByPreference(P));
  recolor(G);
  bool IsOptimal = colorOptimally(G, ILPBudget);
  return {G.expand(), IsOptimal};
}

static const RegisterCoalescer ILP("ilp", "fewest copies, through Z3",
                                   optimizeRecolored);

} // namespace perm::coalesce
