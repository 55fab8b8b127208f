//===- Network.h - Runs a distributed algorithm in rounds -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The nodes of a graph are spread over the tiles in blocks. In each round every
// node reads its mail and sends some, on all cores at once. What one node sends
// to one other tile in a round travels in one tiles::at. A round without mail
// ends a phase, and another phase follows if any node has asked for it.
//
// A kernel is the state of a node, with:
//   Shape, Message, void step(Turn<Message> &), std::vector<int> answer(),
//   and static Answers serial(), which computes all answers without messages.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_GUEST_NETWORK_H
#define PERM_GUEST_NETWORK_H

#include "Graph.h"
#include <atomic>
#include <mutex>
#include <thread>
#include <tiles.h>

inline Graph Input;
using Answers = std::vector<std::vector<int>>;

template <class Message> struct Letter {
  int From, To;
  Message Body;
};

template <class Message> struct Turn {
  int Self, Phase, Round;
  const std::vector<int> &Neighbours;
  /// By sender, so that no result depends on timing.
  std::vector<Letter<Message>> &Mail;
  std::vector<std::vector<Letter<Message>>> &Outboxes;
  bool WantsPhase = false;

  static int tileOf(int Node) { return Node * tiles::count() / Input.size(); }
  void send(int To, const Message &Body) {
    Outboxes[tileOf(To)].push_back({Self, To, Body});
  }
  void broadcast(const Message &Body) {
    for (int To : Neighbours)
      send(To, Body);
  }
};

template <class Kernel> class Network {
public:
  /// Returns the cycles of all rounds.
  static uint64_t run(int Size, uint32_t Seed) {
    for (int Tile = 0; Tile != tiles::count(); ++Tile)
      tiles::at_async(Tile, prepare, Size, Seed);
    tiles::wait_all();
    uint64_t Start = tile_cycles();
    for (Clock Now = {}; runPhase(Now); Now.Round = 0)
      ++Now.Phase;
    return tile_cycles() - Start;
  }

  static Answers answers() {
    Answers All;
    for (int Tile = 0; Tile != tiles::count(); ++Tile)
      for (std::vector<int> &One : tiles::at(Tile, localAnswers))
        All.push_back(std::move(One));
    return All;
  }

private:
  using Message = typename Kernel::Message;
  using Letters = std::vector<Letter<Message>>;
  enum : uint8_t { HasSent = 1, WantsPhase = 2 };

  /// The calls that start a round go the same way in every build. They are no
  /// part of a kernel, and a clone would make each wait for its receiver.
  static constexpr auto Control = tiles::detail::Way::Messages;

  struct Clock {
    int Phase, Round, Parity;
  };
  struct Node {
    Kernel State;
    std::mutex Lock;
    Letters Inboxes[2];
  };

  static inline std::vector<Node> Nodes;
  static inline int First;
  static inline std::atomic<int> Flags;

  static int firstOf(int Tile) {
    return (Tile * Input.size() + tiles::count() - 1) / tiles::count();
  }

  static void prepare(int Size, uint32_t Seed) {
    Input = Graph(Kernel::Shape, Size, Seed);
    First = firstOf(tiles::here());
    Nodes = std::vector<Node>(firstOf(tiles::here() + 1) - First);
  }

  static bool runPhase(Clock &Now) {
    int Cores = int(std::thread::hardware_concurrency());
    for (int Wishes = 0;; ++Now.Round) {
      for (int Part = 0; Part != Cores; ++Part)
        for (int Tile = tiles::count(); Tile--;)
          tiles::at_async<Control>(Tile, stepNodes, Now, Part, Cores);
      tiles::wait_all();
      Now.Parity ^= 1;
      int All = 0;
      for (int Tile = 0; Tile != tiles::count(); ++Tile)
        All |= tiles::at(Tile, [] { return Flags.exchange(0); });
      Wishes |= All;
      if (!(All & HasSent))
        return Wishes & WantsPhase;
    }
  }

  static void deliver(int Parity, Letters Arrived) {
    for (Letter<Message> &L : Arrived) {
      Node &To = Nodes[L.To - First];
      std::lock_guard<std::mutex> Guard(To.Lock);
      auto &Inbox = To.Inboxes[Parity];
      auto Place = Inbox.end();
      while (Place != Inbox.begin() && Place[-1].From > L.From)
        --Place;
      Inbox.insert(Place, std::move(L));
    }
  }

  static void stepNodes(Clock Now, int Part, int Parts) {
    std::vector<Letters> Outboxes(tiles::count());
    int Seen = 0;
    for (int Index = Part; Index < int(Nodes.size()); Index += Parts) {
      Letters &Mail = Nodes[Index].Inboxes[Now.Parity];
      Turn<Message> T = {First + Index, Now.Phase,
                         Now.Round,     Input.Links[First + Index],
                         Mail,          Outboxes};
      Nodes[Index].State.step(T);
      Mail.clear();
      Seen |= T.WantsPhase ? WantsPhase : 0;
      for (int Tile = 0; Tile != tiles::count(); ++Tile) {
        if (Outboxes[Tile].empty())
          continue;
        Seen |= HasSent;
        if (Tile == tiles::here())
          deliver(!Now.Parity, std::move(Outboxes[Tile]));
        else
          tiles::at(Tile, deliver, !Now.Parity, Outboxes[Tile]);
        Outboxes[Tile].clear();
      }
    }
    Flags |= Seen;
  }

  static Answers localAnswers() {
    Answers Ours;
    for (Node &N : Nodes)
      Ours.push_back(N.State.answer());
    return Ours;
  }
};

/// \p AnswerOf(Node) for each node.
template <class Fn> Answers forEachNode(const Fn &AnswerOf) {
  Answers All;
  for (int Node = 0; Node != Input.size(); ++Node)
    All.push_back(AnswerOf(Node));
  return All;
}

#endif
