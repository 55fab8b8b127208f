//===- Kernels.cpp - Runs and checks one of the twelve kernels ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// usage: kernels NAME NODES SEED [spoil]
// Prints the cycles. "spoil" plants a wrong answer, which the check must find.
//
//===----------------------------------------------------------------------===//

#include "Elections.h"
#include "Paths.h"
#include "Sets.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>

template <class Kernel> static int run(int Size, uint32_t Seed, bool Spoils) {
  uint64_t Cycles = Network<Kernel>::run(Size, Seed);
  Answers Got = Network<Kernel>::answers();
  if (Spoils)
    ++Got.back().back();
  if (Got != Kernel::serial()) {
    fputs("the answer is not the serial one\n", stderr);
    return 1;
  }
  printf("%llu\n", static_cast<unsigned long long>(Cycles));
  return 0;
}

int main(int Argc, char **Argv) {
  static const struct {
    const char *Name;
    int (*Run)(int, uint32_t, bool);
  } Kernels[] = {{"BF", run<BellmanFord>},   {"DST", run<DijkstraTree>},
                 {"BY", run<Byzantine>},     {"DR", run<Routing>},
                 {"DS", run<DominatingSet>}, {"MIS", run<IndependentSet>},
                 {"KC", run<Committees>},    {"DP", run<AnyGraphElection>},
                 {"HS", run<TwoWayRing>},    {"LCR", run<OneWayRing>},
                 {"MST", run<SpanningTree>}, {"VC", run<TreeColouring>}};
  for (auto [Name, Run] : Kernels)
    if (Argc >= 4 && strcmp(Name, Argv[1]) == 0 && atoi(Argv[2]) >= 3)
      return Run(atoi(Argv[2]), atoi(Argv[3]), Argc > 4);
  fputs("usage: kernels NAME NODES SEED [spoil]\n", stderr);
  return 2;
}
