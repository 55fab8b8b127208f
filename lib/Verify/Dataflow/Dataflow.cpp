//===- Dataflow.cpp - Checks a new register assignment --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Dataflow/Dataflow.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/bit.h"
#include <array>
#include <set>

using namespace llvm;

namespace perm::verify::dataflow {
namespace {

using Set = uint32_t;
constexpr Set bit(unsigned N) { return Set(1) << N; }

class State {
public:
  static State identity() {
    State S;
    for (unsigned R : seq(NumRegs))
      S.Equals[R] = bit(R);
    return S;
  }

  /// Keeps what holds in \p Other too. Returns whether anything was lost.
  bool meet(const State &Other) {
    auto Before = Equals;
    for (unsigned R : seq(NumRegs + 1))
      Equals[R] &= Other.Equals[R];
    return Equals != Before;
  }

  /// Returns the first wrong read, if any.
  std::optional<unsigned> run(ArrayRef<Event> Events);

private:
  /// A register that equals only the undefined ones.
  static constexpr unsigned Garbage = NumRegs;

  bool apply(Event E);
  const Event *applyXors(const Event *First, const Event *End);

  /// By new register: the old registers that hold the same value.
  std::array<Set, NumRegs + 1> Equals{};
};

} // namespace

bool State::apply(Event E) {
  switch (E.Kind) {
  case Event::Read:
    return Equals[E.B] & bit(E.A);
  case Event::Write:
    for (Set &S : Equals)
      S &= ~bit(E.A);
    Equals[E.B] = Equals[Garbage] | bit(E.A);
    break;
  case Event::OldCopy:
    for (Set &S : Equals)
      S = S & bit(E.A) ? S | bit(E.B) : S & ~bit(E.B);
    break;
  case Event::OldDestroy:
    for (Set &S : Equals)
      S |= bit(E.A);
    break;
  case Event::NewCopy:
    Equals[E.B] = Equals[E.A];
    break;
  case Event::NewSwap:
    std::swap(Equals[E.A], Equals[E.B]);
    break;
  case Event::NewXor:
  case Event::NewDestroy:
    Equals[E.A] = Equals[Garbage];
    break;
  }
  return true;
}

/// Applies a run of xors, and returns its end. Each register is the xor of a
/// set of those before the run, and is known if that set has one member.
const Event *State::applyXors(const Event *First, const Event *End) {
  std::array<Set, NumRegs + 1> Terms = identity().Equals;
  for (; First != End && First->Kind == Event::NewXor; ++First)
    Terms[First->B] ^= Terms[First->A];
  auto Before = Equals;
  for (unsigned R : seq(NumRegs))
    Equals[R] =
        Before[has_single_bit(Terms[R]) ? countr_zero(Terms[R]) : Garbage];
  return First;
}

std::optional<unsigned> State::run(ArrayRef<Event> Events) {
  const Event *End = Events.data() + Events.size();
  for (const Event *E = Events.data(); E != End;) {
    if (E->Kind == Event::NewXor)
      E = applyXors(E, End);
    else if (!apply(*E++))
      return E - 1 - Events.data();
  }
  return std::nullopt;
}

// States only lose facts, so a read that is wrong once stays wrong.
std::optional<Fault> findWrongRead(const std::vector<Block> &Function) {
  std::vector<std::optional<State>> Entry(Function.size());
  Entry[0] = State::identity();
  std::set<unsigned> Work{0};
  auto Reach = [&](unsigned Successor, const State &S) {
    std::optional<State> &Next = Entry[Successor];
    if (!Next)
      Next = S;
    else if (!Next->meet(S))
      return;
    Work.insert(Successor);
  };
  while (!Work.empty()) {
    unsigned B = Work.extract(Work.begin()).value();
    ArrayRef<Event> Events = Function[B].Events;
    const State Start = Entry[B].value_or(State());
    State S = Start;
    if (std::optional<unsigned> Wrong = S.run(Events))
      return Fault{B, *Wrong};
    for (unsigned Successor : Function[B].Successors)
      Reach(Successor, S);
    for (SideExit Exit : Function[B].SideExits) {
      S = Start;
      S.run(Events.take_front(Exit.EventsBefore));
      Reach(Exit.Target, S);
    }
  }
  return std::nullopt;
}

} // namespace perm::verify::dataflow
