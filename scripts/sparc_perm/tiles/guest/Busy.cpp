//===- Busy.cpp - Keeps cores busy, to time the simulator -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// usage: busy JOBS ROUNDS
// Each job fills and sorts an array, again and again. They are dealt out to the
// tiles in turn.
//
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include <cstdlib>
#include <tiles.h>

static volatile uint32_t Sink;

static void job(int Rounds) {
  std::vector<uint32_t> Words(2000);
  for (int Round = 0; Round != Rounds; ++Round) {
    for (size_t I = 0; I != Words.size(); ++I)
      Words[I] = mix(I, Round);
    std::sort(Words.begin(), Words.end());
    Sink = Words[Round % Words.size()];
  }
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  for (int Job = atoi(Argv[1]); Job--;)
    tiles::at_async<tiles::detail::Way::Messages>(Job % tiles::count(), job,
                                                  atoi(Argv[2]));
  tiles::wait_all();
}
