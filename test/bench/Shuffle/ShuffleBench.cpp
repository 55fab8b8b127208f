//===- ShuffleBench.cpp - The solver's speed ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// usage: shuffle-bench [--benchmark_...] [STATS.jsonl...]
//
// Growth/* times the optimum on shapes that make its tables large, and reports
// the exponent of a power law fitted to the times. Real/* times the graphs of
// the given -mperm-stats files, against the heuristic in the same run, and
// Width/* does so at other widths.

#include "Shuffle/Forest.h"
#include "Shuffle/Width.h"
#include "Stats/Records.h"
#include <benchmark/benchmark.h>
#include <cmath>
#include <ctime>
#include <map>

using namespace llvm;
using namespace perm;
using namespace perm::stats;

/// Cycles of two that carry two paths. Opening one is better under one cost
/// case and worse under the other, so each adds an entry to the table.
static Graph components(unsigned Nodes) {
  Graph G;
  for (Reg R = 0; R + 6 <= Nodes; R += 6)
    G.append({{R, R + 3},
              {R + 3, R},
              {R, R + 1},
              {R + 1, R + 2},
              {R + 3, R + 4},
              {R + 4, R + 5}});
  return G;
}

/// A path with, below each of its registers, a small tree of the same kind.
static Graph tree(unsigned Nodes) {
  static constexpr Reg Parents[] = {0, 1, 1, 3, 2, 3, 6, 4, 8};
  Graph G;
  for (Reg R = 0; R + 10 <= Nodes; R += 10) {
    if (R != 0)
      G.push_back({R - 10, R});
    Reg Child = R;
    for (Reg Parent : Parents)
      G.push_back({R + Parent, ++Child});
  }
  return G;
}

static Graph cycleWithTrees(unsigned Nodes) {
  Graph G = tree(Nodes);
  G.push_back({Nodes / 10 * 10 - 10, 0});
  return G;
}

/// One fork with many short paths.
static Graph star(unsigned Nodes) {
  Graph G;
  for (Reg R = 1; R + 2 <= Nodes; R += 2)
    G.append({{0, R}, {R, R + 1}});
  return G;
}

/// The slope of the least-squares line through the points.
static double slope(ArrayRef<std::pair<double, double>> Points) {
  double X = 0;
  double Y = 0;
  double XX = 0;
  double XY = 0;
  for (auto [A, B] : Points) {
    X += A;
    Y += B;
    XX += A * A;
    XY += A * B;
  }
  auto N = static_cast<double>(Points.size());
  return (N * XY - X * Y) / (N * XX - X * X);
}

/// CPU seconds for one iteration of \p Work, over a benchmark's whole loop.
template <typename Function>
static double timeLoop(benchmark::State &State, Function Work) {
  std::clock_t Start = std::clock();
  for ([[maybe_unused]] auto Iteration : State)
    Work();
  return static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC /
         static_cast<double>(State.iterations());
}

static void addGrowth(const std::string &Name, Graph (*Shape)(unsigned)) {
  static constexpr int Largest = 256;
  auto Run = [Shape, Times = std::map<double, double>()](
                 benchmark::State &State) mutable {
    Graph G = Shape(State.range(0));
    double Seconds =
        timeLoop(State, [&] { benchmark::DoNotOptimize(solve(G)); });
    Times[std::log(G.size())] = std::log(Seconds);
    if (State.range(0) == Largest && Times.size() > 1)
      State.counters["exponent"] = slope(
          std::vector<std::pair<double, double>>(Times.begin(), Times.end()));
  };
  benchmark::RegisterBenchmark(("Growth/" + Name).c_str(), Run)
      ->RangeMultiplier(2)
      ->Range(32, Largest)
      ->Unit(benchmark::kMicrosecond);
}

/// Runs both lowerings in each iteration, so that both meet the same machine.
template <typename Function>
static void addReal(const char *Name, const std::vector<Graph> &Graphs,
                    Function Work) {
  benchmark::RegisterBenchmark(Name, [Graphs, Work](benchmark::State &State) {
    auto Time = [&](Lowering How) {
      // Small sets are repeated until the clock's own cost does not show.
      size_t Solved = 0;
      std::clock_t Start = std::clock();
      for (; Solved < 10000; Solved += Graphs.size())
        for (const Graph &G : Graphs)
          benchmark::DoNotOptimize(Work(G, How));
      return static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC * 1e9 /
             static_cast<double>(Solved);
    };
    double Optimal = 0;
    double Heuristic = 0;
    for ([[maybe_unused]] auto Iteration : State) {
      Optimal += Time(Lowering::Optimal);
      Heuristic += Time(Lowering::Heuristic);
    }
    using benchmark::Counter;
    State.counters = {
        {"graphs", static_cast<double>(Graphs.size())},
        {"optimal_ns", Counter(Optimal, Counter::kAvgIterations)},
        {"heuristic_ns", Counter(Heuristic, Counter::kAvgIterations)},
        {"ratio", Optimal / Heuristic}};
  });
}

static void addRealGraphs(ArrayRef<char *> Files) {
  ExitOnError ExitOnErr("shuffle-bench: error: ");
  Records All;
  for (const char *File : Files)
    ExitOnErr(readRecords(ExitOnErr(notation::InputFile::open(File)), All));

  std::vector<Graph> Graphs;
  std::vector<Graph> Forked;
  for (const FunctionRecord &F : All) {
    for (const GraphRecord &G : F.Graphs) {
      Graphs.push_back(graphOf(G));
      if (Forest(Graphs.back()).HasFork)
        Forked.push_back(Graphs.back());
    }
  }
  auto Solve = [](const Graph &G, Lowering How) { return solve(G, How); };
  auto Length = [](const Graph &G, Lowering How) { return length(G, How); };
  if (!Graphs.empty()) {
    addReal("Real/solve", Graphs, Solve);
    addReal("Real/length", Graphs, Length);
    for (unsigned Width : {2, 3, 4, 8, 32}) {
      InstructionSet Set = cantFail(InstructionSet::ofWidth(Width));
      addReal(("Width/" + std::to_string(Width)).c_str(), Graphs,
              [Set](const Graph &G, Lowering How) {
                return solveAtWidth(G, {Set, How});
              });
    }
  }
  if (!Forked.empty())
    addReal("Real/solve_with_forks", Forked, Solve);
}

int main(int Argc, char **Argv) {
  benchmark::Initialize(&Argc, Argv);
  addGrowth("star", star);
  addGrowth("components", components);
  addGrowth("tree", tree);
  addGrowth("cycle_with_trees", cycleWithTrees);
  addRealGraphs(ArrayRef(Argv, Argc).drop_front());
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
