//===- Sets.h - The kernels that choose or colour nodes ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_GUEST_SETS_H
#define PERM_GUEST_SETS_H

#include "Network.h"

/// DS: a node joins if no node within two hops would cover more. That gives the
/// set of the serial greedy algorithm.
struct DominatingSet {
  static constexpr Topology Shape = Topology::Sparse;
  /// A node, and the nodes that only it would newly cover.
  struct Message {
    int Node = -1;
    std::vector<int> Covers;

    bool beats(const Message &M) const {
      return std::pair(Covers.size(), Node) >
             std::pair(M.Covers.size(), M.Node);
    }
  };
  Message Own, Best;
  bool IsChosen = false;

  void forget(int Node) {
    Own.Covers.erase(std::remove(Own.Covers.begin(), Own.Covers.end(), Node),
                     Own.Covers.end());
  }

  void step(Turn<Message> &T) {
    if (T.Phase == 0 && T.Round == 0) {
      Own = {T.Self, T.Neighbours};
      Own.Covers.push_back(T.Self);
    }
    if (T.Round == 0)
      Best = Own;
    for (auto &L : T.Mail)
      if (T.Round <= 2 && L.Body.beats(Best))
        Best = L.Body;
      else if (T.Round == 4)
        forget(L.From);
    bool IsOpen = std::count(Own.Covers.begin(), Own.Covers.end(), T.Self);
    bool Joins = T.Round == 2 && Best.Node == T.Self && !Own.Covers.empty();
    IsChosen |= Joins;
    T.WantsPhase = !Own.Covers.empty();
    if ((T.Round < 2 && !Best.Covers.empty()) || Joins)
      T.broadcast(Best);
    // In round 3 the nodes that have just been covered say so.
    if (T.Round == 3 && IsOpen && (IsChosen || !T.Mail.empty())) {
      forget(T.Self);
      T.broadcast({});
    }
  }
  std::vector<int> answer() const { return {IsChosen}; }
  static Answers serial() {
    Answers Chosen(Input.size(), {0});
    std::vector<int> IsOpen(Input.size(), 1);
    for (;;) {
      std::pair<int, int> Most;
      for (int Node = 0; Node != Input.size(); ++Node) {
        int Span = IsOpen[Node];
        for (int Other : Input.Links[Node])
          Span += IsOpen[Other];
        Most = std::max(Most, {Span, Node});
      }
      if (!Most.first)
        return Chosen;
      Chosen[Most.second] = {1};
      IsOpen[Most.second] = 0;
      for (int Other : Input.Links[Most.second])
        IsOpen[Other] = 0;
    }
  }
};

/// MIS: after Luby. In each phase the undecided nodes draw lots, and one that
/// beats its neighbours joins and puts them out.
struct IndependentSet {
  static constexpr Topology Shape = Topology::Sparse;
  using Message = std::pair<uint32_t, int>;
  enum Status : uint8_t { Undecided, In, Out };
  Status Is = Undecided;

  static Message lot(int Node, int Phase) {
    return {Input.draw(Node, 400 + Phase), Node};
  }

  void step(Turn<Message> &T) {
    if (Is != Undecided)
      return;
    T.WantsPhase = true;
    Message Own = lot(T.Self, T.Phase);
    if (T.Round == 1 && std::all_of(T.Mail.begin(), T.Mail.end(),
                                    [&](auto &L) { return L.Body < Own; }))
      Is = In;
    if (T.Round == 0 || Is == In)
      T.broadcast(Own);
    if (T.Round == 2 && !T.Mail.empty())
      Is = Out;
  }
  std::vector<int> answer() const { return {Is}; }
  static Answers serial() {
    std::vector<int> All(Input.size(), Undecided);
    for (int Phase = 0; std::count(All.begin(), All.end(), Undecided);
         ++Phase) {
      const std::vector<int> Before = All;
      for (int Node = 0; Node != Input.size(); ++Node) {
        bool Wins = Before[Node] == Undecided;
        for (int Other : Input.Links[Node])
          Wins &= Before[Other] != Undecided ||
                  lot(Other, Phase) < lot(Node, Phase);
        if (!Wins)
          continue;
        All[Node] = In;
        for (int Other : Input.Links[Node])
          All[Other] = Out;
      }
    }
    return forEachNode([&](int Node) { return std::vector{All[Node]}; });
  }
};

/// VC: after Cole and Vishkin. Four steps bring any tree down to six colours.
/// Three times, the colours then shift down, and the highest is replaced.
struct TreeColouring {
  static constexpr Topology Shape = Topology::Tree;
  static constexpr int Reductions = 4, Steps = Reductions + 6;
  using Message = int;
  struct Colours {
    int Now = 0, Before = 0;

    /// \p Parent is -1 at the root.
    void advance(int Step, int Parent) {
      int Old = Now;
      if (Step < Reductions) {
        int Bit = Parent < 0 ? 0 : __builtin_ctz(Now ^ Parent);
        Now = 2 * Bit + (Now >> Bit & 1);
      } else if ((Step - Reductions) % 2 == 0) {
        Now = Parent < 0 ? Now == 0 : Parent;
      } else if (Now == 5 - (Step - Reductions) / 2) {
        // All children have the colour that this node had before the shift.
        for (Now = 0; Now == Parent || Now == Before;)
          ++Now;
      }
      Before = Old;
    }
  } Own;

  void step(Turn<Message> &T) {
    if (T.Round == 0)
      Own.Now = Input.Names[T.Self];
    else
      Own.advance(T.Round - 1, T.Mail.empty() ? -1 : T.Mail[0].Body);
    for (int To : T.Neighbours)
      if (To > T.Self && T.Round < Steps)
        T.send(To, Own.Now);
  }
  std::vector<int> answer() const { return {Own.Now}; }
  /// A colouring that is not proper has no answer.
  static Answers serial() {
    std::vector<Colours> All;
    All.reserve(Input.size());
    for (int Name : Input.Names)
      All.push_back({Name, 0});
    auto ParentOf = [&](int Node) {
      return Node ? All[Input.Links[Node][0]].Now : -1;
    };
    for (int Step = 0; Step != Steps; ++Step)
      for (int Node = Input.size(); Node--;)
        All[Node].advance(Step, ParentOf(Node));
    return forEachNode([&](int Node) {
      int Colour = All[Node].Now;
      return Colour < 3 && Colour != ParentOf(Node) ? std::vector{Colour}
                                                    : std::vector<int>();
    });
  }
};

#endif
