//===- Transfer.cpp - Measures one transfer to another tile ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// usage: transfer WAY SHAPE BYTES
// Prints the cycles of a call whose argument has so many bytes, and the most
// that the two tiles' heaps grew by. The data have just been written, and an
// earlier call has warmed the instruction caches.
//
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <string_view>
#include <tiles.h>

using tiles::detail::Way;

/// Only one thread of a tile allocates while this is set.
static bool IsCounting;
static int Allocated, Peak;

void *operator new(size_t Bytes) {
  void *Block = malloc(Bytes);
  if (!Block)
    tiles::detail::fail("the heap is full");
  if (IsCounting)
    Peak = std::max(Peak, Allocated += int(malloc_usable_size(Block)));
  return Block;
}
void operator delete(void *Block) noexcept {
  if (IsCounting && Block)
    Allocated -= int(malloc_usable_size(Block));
  free(Block);
}
void operator delete(void *Block, size_t) noexcept { operator delete(Block); }

namespace {

/// One block of words.
struct Flat {
  std::vector<uint32_t> Words;

  explicit Flat(int Bytes = 0) : Words(Bytes / 4) {}
  template <class Fn> void forEachWord(Fn Visit) {
    std::for_each(Words.begin(), Words.end(), Visit);
  }
};

/// Nodes of 32 bytes in a list. With \p Extra, each also points to so many
/// random nodes.
template <int Extra> struct Linked {
  struct Node {
    Node *Links[1 + Extra];
    uint32_t Words[7 - Extra];
  };
  tiles::graph<Node> First;

  explicit Linked(int Bytes = 0) {
    std::vector<Node *> All(Bytes / sizeof(Node));
    for (Node *&N : All)
      N = new Node();
    for (size_t I = 0; I != All.size(); ++I) {
      All[I]->Links[0] = I + 1 == All.size() ? nullptr : All[I + 1];
      for (int K = 1; K <= Extra; ++K)
        All[I]->Links[K] = All[mix(I, K) % All.size()];
    }
    First = tiles::graph<Node>(All.empty() ? nullptr : All[0]);
  }
  template <class Fn> void forEachWord(Fn Visit) {
    for (Node *N = First.get(); N; N = N->Links[0])
      std::for_each(std::begin(N->Words), std::end(N->Words), Visit);
  }
};

/// Rows of 500 bytes, each a block of its own.
struct Rows {
  std::vector<Flat> All;

  explicit Rows(int Bytes = 0) {
    for (; Bytes > 0; Bytes -= 512)
      All.emplace_back(std::min(Bytes, 512) - int(sizeof(Flat)));
  }
  template <class Fn> void forEachWord(Fn Visit) {
    for (Flat &Row : All)
      Row.forEachWord(Visit);
  }
};

template <class Data> Data Kept;

template <class Data> uint32_t checksum(Data &D) {
  uint32_t Sum = 0;
  D.forEachWord([&](uint32_t Word) { Sum = 33 * Sum + Word; });
  return Sum;
}

template <Way How, class Data> uint64_t transfer(Data &D, uint32_t Value) {
  D.forEachWord([&](uint32_t &Word) { Word = Value += 7; });
  uint64_t Start = tile_cycles();
  tiles::at<How>(1, [](Data Copy) { Kept<Data> = std::move(Copy); }, D);
  uint64_t Cycles = tile_cycles() - Start;
  if (tiles::at<How>(1, [] { return checksum(Kept<Data>); }) != checksum(D))
    tiles::detail::fail("the copy differs");
  return Cycles;
}

template <Way How, class Data> void measure(int Bytes) {
  Data D(Bytes);
  IsCounting = true;
  tiles::at<How>(1, [] { IsCounting = true; });
  transfer<How>(D, 1);
  IsCounting = false;
  int Memory = Peak + tiles::at<How>(1, [] {
                 IsCounting = false;
                 Data Dropped = std::move(Kept<Data>);
                 return Peak;
               });
  printf("%llu %d\n", static_cast<unsigned long long>(transfer<How>(D, 2)),
         Memory);
}

template <Way How> void measure(std::string_view Shape, int Bytes) {
  if (Shape == "flat")
    measure<How, Flat>(Bytes);
  else if (Shape == "rows")
    measure<How, Rows>(Bytes);
  else if (Shape == "list")
    measure<How, Linked<0>>(Bytes);
  else
    measure<How, Linked<3>>(Bytes);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): that would fail the run.
int main(int Argc, char **Argv) {
  if (Argc != 4)
    return 2;
  std::string_view Name = Argv[1];
  if (Name == "mp")
    measure<Way::Messages>(Argv[2], atoi(Argv[3]));
  else if (Name == "mp-shm")
    measure<Way::SharedBuffer>(Argv[2], atoi(Argv[3]));
  else
    measure<Way::Clone>(Argv[2], atoi(Argv[3]));
}
