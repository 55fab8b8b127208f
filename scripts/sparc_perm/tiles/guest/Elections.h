//===- Elections.h - The kernels in which nodes agree -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_GUEST_ELECTIONS_H
#define PERM_GUEST_ELECTIONS_H

#include "Network.h"
#include <climits>

/// The greatest name wins each election.
inline Answers allKnowTheLeader() {
  int Leader = *std::max_element(Input.Names.begin(), Input.Names.end());
  return Answers(Input.size(), {Leader});
}

/// LCR: after Le Lann, Chang and Roberts. A name travels round the ring until it
/// meets a greater one.
struct OneWayRing {
  static constexpr Topology Shape = Topology::Ring;
  struct Message {
    int Name;
    bool IsElected;
  };
  int Leader = -1;

  void step(Turn<Message> &T) {
    int Own = Input.Names[T.Self], Next = T.Neighbours[0];
    if (T.Round == 0)
      T.send(Next, {Own, false});
    for (auto &L : T.Mail) {
      auto [Name, IsElected] = L.Body;
      if (IsElected)
        Leader = Name;
      if (Name > Own)
        T.send(Next, L.Body);
      else if (Name == Own && !IsElected)
        T.send(Next, {Own, true});
    }
  }
  std::vector<int> answer() const { return {Leader}; }
  static Answers serial() { return allKnowTheLeader(); }
};

/// HS: after Hirschberg and Sinclair. A candidate probes both ways, twice as far
/// each time that both probes come back.
struct TwoWayRing {
  static constexpr Topology Shape = Topology::Ring;
  struct Message {
    enum : uint8_t { Out, Back, Elected } Kind;
    int Name, Hops;
  };
  int Leader = -1, Reach = 1, Returned = 0;

  void read(Turn<Message> &T, const Letter<Message> &L) {
    int Own = Input.Names[T.Self];
    int Onward = T.Neighbours[0] + T.Neighbours[1] - L.From;
    auto [Kind, Name, Hops] = L.Body;
    if (Kind == Message::Elected || (Kind == Message::Out && Name == Own)) {
      if (std::exchange(Leader, Name) != Name)
        T.broadcast({Message::Elected, Name, 0});
    } else if (Kind == Message::Out && Name > Own) {
      T.send(Hops > 1 ? Onward : L.From,
             {Hops > 1 ? Message::Out : Message::Back, Name, Hops - 1});
    } else if (Kind == Message::Back && Name != Own) {
      T.send(Onward, L.Body);
    } else if (Kind == Message::Back && ++Returned % 2 == 0) {
      T.broadcast({Message::Out, Own, Reach *= 2});
    }
  }

  void step(Turn<Message> &T) {
    if (T.Round == 0)
      T.broadcast({Message::Out, Input.Names[T.Self], Reach});
    for (auto &L : T.Mail)
      read(T, L);
  }
  std::vector<int> answer() const { return {Leader}; }
  static Answers serial() { return allKnowTheLeader(); }
};

/// DP: after Peleg. All pass on the greatest name and how far it has come. Its
/// owner knows that it has won when that distance stops growing.
struct AnyGraphElection {
  static constexpr Topology Shape = Topology::Sparse;
  struct Message {
    int Name, Distance;
    bool IsOver;
  };
  Message Known = {};
  int QuietRounds = 0;

  void step(Turn<Message> &T) {
    if (Known.IsOver)
      return;
    int Own = Input.Names[T.Self];
    Message Before = Known = T.Round ? Known : Message{Own, 0, false};
    for (auto &L : T.Mail) {
      if (L.Body.Name > Known.Name)
        Known = {L.Body.Name, T.Round, false};
      if (L.Body.Name == Known.Name)
        Known.Distance = std::max(Known.Distance, L.Body.Distance);
      Known.IsOver |= L.Body.IsOver;
    }
    QuietRounds =
        T.Round && Known.Distance == Before.Distance ? QuietRounds + 1 : 0;
    Known.IsOver |= Known.Name == Own && QuietRounds == 3;
    T.broadcast(Known);
  }
  std::vector<int> answer() const { return {Known.Name, Known.Distance}; }
  static Answers serial() {
    auto Leader = std::max_element(Input.Names.begin(), Input.Names.end());
    std::vector<int> Hops = Input.hopsFrom(int(Leader - Input.Names.begin()));
    return Answers(Input.size(),
                   {*Leader, *std::max_element(Hops.begin(), Hops.end())});
  }
};

/// BY: after Rabin. In each vote all ballots are flooded, and a shared coin
/// chooses the majority that is needed. One node in nine tells each node
/// something else, though it relays the others' ballots truly.
struct Byzantine {
  static constexpr Topology Shape = Topology::Sparse;
  static constexpr int Votes = 3;
  struct Ballot {
    int Voter;
    /// Node n is told bit n % 32.
    uint32_t Bits;
  };
  using Message = std::vector<Ballot>;
  int Vote = 0, Ayes = 0;
  /// The ayes of each vote, and then the decision.
  std::vector<int> Record;
  std::vector<bool> HasHeard;

  static int firstVote(int Node) { return Input.draw(Node, 200) % 4 != 0; }
  static uint32_t bitsOf(int Voter, int Vote, int Phase) {
    return Voter % 9 == 8 ? Input.draw(Voter, 201 + Phase) : uint32_t(-Vote);
  }
  static int decide(int Ayes, int Phase) {
    int Eighths = Input.draw(Phase, 300) % 2 ? 5 : 6;
    return 8 * Ayes > Eighths * Input.size();
  }

  void step(Turn<Message> &T) {
    Message News;
    auto Hear = [&](Ballot B) {
      if (HasHeard[B.Voter])
        return;
      HasHeard[B.Voter] = true;
      Ayes += int(B.Bits >> T.Self % 32 & 1);
      News.push_back(B);
    };
    T.WantsPhase = T.Phase < Votes;
    if (T.Round == 0) {
      Vote = T.Phase ? decide(Ayes, T.Phase - 1) : firstVote(T.Self);
      if (T.Phase)
        Record.push_back(std::exchange(Ayes, 0));
      if (!T.WantsPhase)
        return Record.push_back(Vote);
      HasHeard.assign(Input.size(), false);
      Hear({T.Self, bitsOf(T.Self, Vote, T.Phase)});
    }
    for (auto &L : T.Mail)
      std::for_each(L.Body.begin(), L.Body.end(), Hear);
    if (!News.empty())
      T.broadcast(News);
  }
  std::vector<int> answer() const { return Record; }
  static Answers serial() {
    Answers All(Input.size());
    auto VoteOf = [&](int Node, int Phase) {
      return Phase ? decide(All[Node][Phase - 1], Phase - 1) : firstVote(Node);
    };
    for (int Phase = 0; Phase <= Votes; ++Phase)
      for (int Node = 0; Node != Input.size(); ++Node) {
        int Ayes = 0;
        for (int Voter = 0; Phase != Votes && Voter != Input.size(); ++Voter)
          Ayes +=
              int(bitsOf(Voter, VoteOf(Voter, Phase), Phase) >> Node % 32 & 1);
        All[Node].push_back(Phase == Votes ? VoteOf(Node, Phase) : Ayes);
      }
    return All;
  }
};

/// KC: after Kuhn, Lynch and Oshman. K times, the nodes poll for the least name
/// without a committee, and each leader invites the one that it has heard of.
struct Committees {
  static constexpr Topology Shape = Topology::Sparse;
  static constexpr int K = 4;
  /// A name; or a leader and the name that it invites.
  using Message = std::pair<int, int>;
  static constexpr Message Nothing = {INT_MAX, INT_MAX};
  struct Member {
    int Leader = INT_MAX, Committee = -1;
    Message Least = Nothing;

    /// Acts on the last phase's least message, and gives this phase's own.
    Message begin(int Phase, int Name) {
      if (Phase % 2) {
        Leader = std::min(Leader, Least.first);
        return Leader == Name ? Message(Name, Least.first) : Nothing;
      }
      if (Least.second == Name && Committee < 0)
        Committee = Least.first;
      if (Phase == 2 * K && Committee < 0)
        Committee = Name;
      return Committee < 0 ? Message(Name, 0) : Nothing;
    }
  } Own;

  void step(Turn<Message> &T) {
    Message Before = Nothing;
    if (T.Round == 0)
      Own.Least = Own.begin(T.Phase, Input.Names[T.Self]);
    else
      Before = Own.Least;
    for (auto &L : T.Mail)
      Own.Least = std::min(Own.Least, L.Body);
    T.WantsPhase = T.Phase < 2 * K;
    if (T.Round < K - 1 && Own.Least != Before)
      T.broadcast(Own.Least);
  }
  std::vector<int> answer() const { return {Own.Leader, Own.Committee}; }
  static Answers serial() {
    Answers Hops = forEachNode([](int Node) { return Input.hopsFrom(Node); });
    std::vector<Member> All(Input.size());
    for (int Phase = 0; Phase <= 2 * K; ++Phase) {
      std::vector<Message> Said;
      for (int Node = 0; Node != Input.size(); ++Node)
        Said.push_back(All[Node].begin(Phase, Input.Names[Node]));
      for (int Node = 0; Node != Input.size(); ++Node) {
        All[Node].Least = Nothing;
        for (int Other = 0; Other != Input.size(); ++Other)
          if (Hops[Node][Other] < K)
            All[Node].Least = std::min(All[Node].Least, Said[Other]);
      }
    }
    return forEachNode([&](int Node) {
      return std::vector{All[Node].Leader, All[Node].Committee};
    });
  }
};

#endif
