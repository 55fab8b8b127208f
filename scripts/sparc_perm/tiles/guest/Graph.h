//===- Graph.h - The kernels' inputs ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_GUEST_GRAPH_H
#define PERM_GUEST_GRAPH_H

#include <algorithm>
#include <cstdint>
#include <vector>

/// The same on every tile and in every run.
inline uint32_t mix(uint32_t A, uint32_t B = 0) {
  uint32_t X = (A + 1) * 0x9e3779b1U ^ (B + 1) * 0x85ebca6bU;
  X = (X ^ X >> 15) * 0x2c1b3c6dU;
  return X ^ X >> 13;
}

enum class Topology : uint8_t { Sparse, Tree, Ring };

/// Connected and undirected. A node's first neighbour is its parent in a tree,
/// and the next node in a ring.
struct Graph {
  Graph() = default;
  Graph(Topology Shape, int Size, uint32_t Seed) : Links(Size), Seed(Seed) {
    for (int Node = 0; Node != Size; ++Node)
      Names.push_back(Node);
    for (int Node = 1; Node != Size; ++Node)
      std::swap(Names[Node], Names[draw(Node, 0) % (Node + 1)]);
    for (int Node = 0; Node != Size; ++Node)
      if (Shape == Topology::Ring)
        Links[Node] = {(Node + 1) % Size, (Node + Size - 1) % Size};
      else if (Node)
        join(Node, int(draw(Node, 1) % Node));
    for (int Extra = 0; Shape == Topology::Sparse && Extra != 2 * Size; ++Extra)
      join(int(draw(Extra, 2) % Size), int(draw(Extra, 3) % Size));
  }

  int size() const { return int(Links.size()); }
  uint32_t draw(uint32_t A, uint32_t B) const { return mix(mix(A, Seed), B); }
  /// From 1 to 100.
  int length(int A, int B) const {
    return int(1 + draw(std::min(A, B), 4 + std::max(A, B)) % 100);
  }

  std::vector<int> hopsFrom(int Root) const {
    std::vector<int> Hops(size(), -1), Queue = {Root};
    Hops[Root] = 0;
    for (size_t Next = 0; Next != Queue.size(); ++Next)
      for (int Other : Links[Queue[Next]])
        if (Hops[Other] < 0) {
          Hops[Other] = Hops[Queue[Next]] + 1;
          Queue.push_back(Other);
        }
    return Hops;
  }

  std::vector<std::vector<int>> Links;
  /// A different one for each node, in no order, for elections.
  std::vector<int> Names;

private:
  void join(int A, int B) {
    if (A == B || std::count(Links[A].begin(), Links[A].end(), B))
      return;
    Links[A].push_back(B);
    Links[B].push_back(A);
  }

  uint32_t Seed = 0;
};

#endif
