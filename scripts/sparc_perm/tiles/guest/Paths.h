//===- Paths.h - The kernels that find paths and trees ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_GUEST_PATHS_H
#define PERM_GUEST_PATHS_H

#include "Network.h"
#include <climits>
#include <numeric>
#include <tuple>

/// BF: each node passes on any shorter distance from node 0 that it learns.
struct BellmanFord {
  static constexpr Topology Shape = Topology::Sparse;
  using Message = int;
  int Distance = INT_MAX;

  void step(Turn<Message> &T) {
    int Best = T.Self == 0 ? 0 : Distance;
    for (auto &L : T.Mail)
      Best = std::min(Best, L.Body);
    if (Best < Distance)
      T.broadcast((Distance = Best) + 1);
  }
  std::vector<int> answer() const { return {Distance}; }
  static Answers serial() {
    return forEachNode([Hops = Input.hopsFrom(0)](int Node) {
      return std::vector{Hops[Node]};
    });
  }
};

/// DST: the tree grows by a layer at a time. The root's pulse runs down to the
/// leaves, they invite their neighbours, and the new members' names echo back.
struct DijkstraTree {
  static constexpr Topology Shape = Topology::Sparse;
  struct Message {
    enum : uint8_t { Pulse, Invite, Accept, Decline, Echo } Kind;
    std::vector<int> Joined;
  };
  int Parent = -1;
  bool IsMember = false, HasInvited = false, IsCollecting = false;
  size_t Awaited = 0;
  std::vector<int> Children, Joined;

  void pulse(Turn<Message> &T) {
    const std::vector<int> &Targets = HasInvited ? Children : T.Neighbours;
    for (int To : Targets)
      T.send(To, {HasInvited ? Message::Pulse : Message::Invite, {}});
    Awaited = Targets.size();
    HasInvited = IsCollecting = true;
    Joined.clear();
  }

  void read(Turn<Message> &T, const Letter<Message> &L) {
    if (L.Body.Kind == Message::Pulse)
      return pulse(T);
    if (L.Body.Kind == Message::Invite) {
      if (std::exchange(IsMember, true))
        return T.send(L.From, {Message::Decline, {}});
      return T.send(Parent = L.From, {Message::Accept, {T.Self}});
    }
    if (L.Body.Kind == Message::Accept)
      Children.push_back(L.From);
    Joined.insert(Joined.end(), L.Body.Joined.begin(), L.Body.Joined.end());
    --Awaited;
  }

  void step(Turn<Message> &T) {
    if (T.Self == 0 && !std::exchange(IsMember, true))
      pulse(T);
    for (auto &L : T.Mail)
      read(T, L);
    if (Awaited || !std::exchange(IsCollecting, false))
      return;
    if (T.Self != 0)
      T.send(Parent, {Message::Echo, Joined});
    else if (!Joined.empty())
      pulse(T);
  }
  std::vector<int> answer() const { return {Parent}; }
  static Answers serial() {
    return forEachNode([Hops = Input.hopsFrom(0)](int Node) {
      int Least = Node ? INT_MAX : -1;
      for (int Other : Input.Links[Node])
        if (Hops[Other] == Hops[Node] - 1)
          Least = std::min(Least, Other);
      return std::vector{Least};
    });
  }
};

/// DR: each node tells its neighbours of the routes that have improved.
struct Routing {
  static constexpr Topology Shape = Topology::Sparse;
  static constexpr int Far = INT_MAX / 2;
  struct Route {
    int Target, Length;
  };
  using Message = std::vector<Route>;
  /// For each target, the length and the least neighbour that gives it.
  std::vector<std::pair<int, int>> Table;

  void step(Turn<Message> &T) {
    Message News;
    if (T.Round == 0) {
      Table.assign(Input.size(), {Far, -1});
      Table[T.Self] = {0, T.Self};
      News.push_back({T.Self, 0});
    }
    std::vector<bool> IsNew(Input.size());
    for (auto &L : T.Mail) {
      int Hop = Input.length(T.Self, L.From);
      for (auto [Target, Length] : L.Body) {
        if (Length + Hop < Table[Target].first && !IsNew[Target]) {
          IsNew[Target] = true;
          News.push_back({Target, 0});
        }
        Table[Target] = std::min(Table[Target], {Length + Hop, L.From});
      }
    }
    for (Route &R : News)
      R.Length = Table[R.Target].first;
    if (!News.empty())
      T.broadcast(News);
  }
  std::vector<int> answer() const {
    std::vector<int> Flat;
    for (auto [Length, Next] : Table)
      Flat.insert(Flat.end(), {Length, Next});
    return Flat;
  }
  /// After Floyd and Warshall.
  static Answers serial() {
    int Size = Input.size();
    Answers D = forEachNode([&](int Node) {
      std::vector<int> Row(Size, Far);
      Row[Node] = 0;
      for (int Other : Input.Links[Node])
        Row[Other] = Input.length(Node, Other);
      return Row;
    });
    for (int Via = 0; Via != Size; ++Via)
      for (std::vector<int> &Row : D)
        for (int To = 0; To != Size; ++To)
          Row[To] = std::min(Row[To], Row[Via] + D[Via][To]);
    return forEachNode([&](int Node) {
      std::vector<int> Flat;
      for (int To = 0; To != Size; ++To) {
        int Next = To == Node ? Node : INT_MAX;
        for (int Other : Input.Links[Node])
          if (Input.length(Node, Other) + D[Other][To] == D[Node][To])
            Next = std::min(Next, Other);
        Flat.insert(Flat.end(), {D[Node][To], Next});
      }
      return Flat;
    });
  }
};

/// MST: after Gallager, Humblet and Spira, with all fragments in step. Its four
/// phases compare fragments, agree on the lightest edge out, join along it, and
/// agree on a name.
struct SpanningTree {
  static constexpr Topology Shape = Topology::Sparse;
  /// Its length and its ends, so that no two weigh the same.
  using Edge = std::tuple<int, int, int>;
  static constexpr Edge None = {INT_MAX, -1, -1};
  struct Message {
    int Fragment;
    Edge Lightest;
  };
  int Fragment = -1;
  Edge Lightest = None;
  std::vector<int> Branches;

  static Edge edge(int A, int B) {
    return {Input.length(A, B), std::min(A, B), std::max(A, B)};
  }
  void addBranch(int Other) {
    if (!std::count(Branches.begin(), Branches.end(), Other))
      Branches.push_back(Other);
  }

  void compare(Turn<Message> &T) {
    if (T.Round == 0) {
      Fragment = T.Phase ? Fragment : T.Self;
      Lightest = None;
      T.broadcast({Fragment, None});
    }
    for (auto &L : T.Mail)
      if (L.Body.Fragment != Fragment)
        Lightest = std::min(Lightest, edge(T.Self, L.From));
  }

  void agree(Turn<Message> &T) {
    auto Before = std::pair(Fragment, Lightest);
    for (auto &L : T.Mail) {
      Fragment = std::min(Fragment, L.Body.Fragment);
      Lightest = std::min(Lightest, L.Body.Lightest);
    }
    if (T.Round == 0 || Before != std::pair(Fragment, Lightest))
      for (int To : Branches)
        T.send(To, {Fragment, Lightest});
  }

  void join(Turn<Message> &T) {
    auto [Length, A, B] = Lightest;
    if (T.Round == 0 && (A == T.Self || B == T.Self)) {
      addBranch(A + B - T.Self);
      T.send(A + B - T.Self, {Fragment, Lightest});
    }
    for (auto &L : T.Mail)
      addBranch(L.From);
  }

  void step(Turn<Message> &T) {
    if (T.Phase % 2)
      agree(T);
    else if (T.Phase % 4)
      join(T);
    else
      compare(T);
    T.WantsPhase = Lightest != None;
  }
  std::vector<int> answer() {
    std::sort(Branches.begin(), Branches.end());
    return Branches;
  }
  /// After Prim.
  static Answers serial() {
    Answers Tree(Input.size());
    for (int Count = 1; Count != Input.size(); ++Count) {
      Edge Best = None;
      for (int Node = 0; Node != Input.size(); ++Node)
        for (int Other : Input.Links[Node])
          if ((Node == 0 || !Tree[Node].empty()) && Other &&
              Tree[Other].empty())
            Best = std::min(Best, edge(Node, Other));
      auto [Length, A, B] = Best;
      Tree[A].push_back(B);
      Tree[B].push_back(A);
    }
    for (std::vector<int> &Row : Tree)
      std::sort(Row.begin(), Row.end());
    return Tree;
  }
};

#endif
