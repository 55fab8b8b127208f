//===- Gather.cpp - From a block's copies to parallel copies --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each copy sinks until an instruction needs its result or overwrites one of
// its registers. Sinking is the better direction, since below a source's last
// reader a permi may clobber it. The copies that must stop there form a group.
// It takes in other sinking copies, and then pulls up later ones, where that
// saves an instruction:
//
//   mov %l0, %o0          ld [%l1], %l2
//   ld [%l1], %l2    =>   permi23 %l0, %o0, %l1, %o1
//   st %l2, [%o0]         st %l2, [%o0]
//   mov %l1, %o1
//
// The invariant: sinking copies that depend on each other are one cluster, so
// clusters commute. A group is made of whole clusters. Hence it is right
// whether the other clusters end up below it or, gaining nothing, stay where
// they were.

#include "CodeGen/Shuffle/Gather.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

namespace {

/// How many steps a group looks ahead for copies to pull up.
constexpr unsigned Lookahead = 24;

constexpr size_t ShortList = 8;

struct Footprint {
  RegSet Reads = 0;
  RegSet Writes = 0;

  void add(Footprint Other) {
    Reads |= Other.Reads;
    Writes |= Other.Writes;
  }
  bool conflictsWith(Footprint Other) const {
    return (Writes & (Other.Reads | Other.Writes)) || (Reads & Other.Writes);
  }
};

/// What decides the gain of rewriting some copies.
struct Sequence {
  ParallelCopy Copy;
  Footprint Regs;
  unsigned Length = 0;

  Sequence then(const Sequence &Next) const {
    Sequence Both = *this;
    Both.Copy.append(Next.Copy);
    Both.Regs.add(Next.Regs);
    Both.Length += Next.Length;
    return Both;
  }
};

struct Cluster {
  Sequence Effect;
  SmallVector<unsigned, 4> Members;

  /// \p Next must run after this cluster, or commute with it.
  void absorb(Cluster &Next) {
    Effect = Effect.then(Next.Effect);
    // Copying only the shorter of two long lists keeps the time linear.
    if (Next.Members.size() > std::max(Members.size(), ShortList))
      std::swap(Members, Next.Members);
    Members.append(Next.Members);
  }
};

class Gatherer {
public:
  Gatherer(StepList &Block, RegSet Writable, Method How)
      : Steps(Block.Steps), Copies(Block.Copies), Writable(Writable), How(How) {
  }

  SmallVector<Group, 4> run();

private:
  Footprint footprint(unsigned At) const {
    return {Steps[At].Uses, Steps[At].Writes};
  }
  Cluster single(unsigned At) const {
    return {{Copies[Steps[At].CopyIndex], footprint(At), Steps[At].Length},
            {At}};
  }

  Footprint sinkingFootprint() const;
  Cluster takeSinking(Footprint Blocker);
  std::optional<Reg> scratch(const Graph &G, RegSet Busy) const;
  int saving(const Sequence &S, RegSet LiveAfter) const;
  void addSinking(Cluster &Stopped, RegSet LiveAfter);
  unsigned addLater(Cluster &Stopped, unsigned At, RegSet &LiveAfter);
  void updateLiveness(unsigned From, unsigned LastHoisted);
  void stopBefore(unsigned At);

  MutableArrayRef<Step> Steps;
  ArrayRef<ParallelCopy> Copies;
  RegSet Writable;
  Method How;
  /// No two write the same register, so there are at most NumRegs.
  SmallVector<Cluster, 4> Sinking;
  SmallVector<Group, 4> Groups;
};

} // namespace

Footprint Gatherer::sinkingFootprint() const {
  Footprint All;
  for (const Cluster &C : Sinking)
    All.add(C.Effect.Regs);
  return All;
}

/// Removes the sinking clusters that conflict with \p Blocker, and joins them.
Cluster Gatherer::takeSinking(Footprint Blocker) {
  Cluster Taken;
  erase_if(Sinking, [&](Cluster &C) {
    if (!C.Effect.Regs.conflictsWith(Blocker))
      return false;
    Taken.absorb(C);
    return true;
  });
  return Taken;
}

std::optional<Reg> Gatherer::scratch(const Graph &G, RegSet Busy) const {
  for (Edge E : G)
    Busy |= regBit(E.From) | regBit(E.To);
  if (RegSet Free = Writable & ~Busy)
    return first(Free);
  return std::nullopt;
}

int Gatherer::saving(const Sequence &S, RegSet LiveAfter) const {
  Graph G = S.Copy.graph(LiveAfter);
  bool HasScratch = !How.usesPermi() && scratch(G, LiveAfter);
  return static_cast<int>(S.Length) -
         static_cast<int>(How.length(G, HasScratch));
}

/// Moves to \p Stopped the sinking clusters that gain from being there. The
/// rest sink on, and may find a partner further down.
void Gatherer::addSinking(Cluster &Stopped, RegSet LiveAfter) {
  // What a cluster reads is live above it.
  auto SavingAmongOthers = [&](const Sequence &S, size_t Without) {
    RegSet Live = LiveAfter;
    for (auto [N, Other] : enumerate(Sinking))
      if (N != Without)
        Live |= Other.Effect.Regs.Reads;
    return saving(S, Live);
  };

  for (size_t N = 0; N != Sinking.size();) {
    const Sequence &Other = Sinking[N].Effect;
    if (SavingAmongOthers(Stopped.Effect.then(Other), N) >
        SavingAmongOthers(Stopped.Effect, Sinking.size()) +
            SavingAmongOthers(Other, N)) {
      Stopped.absorb(Sinking[N]);
      Sinking.erase(Sinking.begin() + N);
    } else {
      ++N;
    }
  }

  // Some gains need several clusters at once, such as three cycles of three.
  if (Sinking.size() < 2)
    return;
  Sequence Rest;
  for (const Cluster &C : Sinking)
    Rest = Rest.then(C.Effect);
  if (saving(Stopped.Effect.then(Rest), LiveAfter) >
      SavingAmongOthers(Stopped.Effect, Sinking.size()) +
          saving(Rest, LiveAfter)) {
    for (Cluster &C : Sinking)
      Stopped.absorb(C);
    Sinking.clear();
  }
}

/// Moves to \p Stopped the copies after step \p At that gain from being there.
/// Returns the last of them, or 0.
unsigned Gatherer::addLater(Cluster &Stopped, unsigned At, RegSet &LiveAfter) {
  Footprint Passed = sinkingFootprint();
  RegSet Needed = Passed.Reads | Passed.Writes;
  RegSet Overwritten = 0;
  unsigned Last = 0;
  for (unsigned N = At; N != At + Lookahead && Steps[N].What != Step::Barrier;
       ++N) {
    Step &S = Steps[N];
    if (S.What == Step::Copy && !Passed.conflictsWith(footprint(N))) {
      Cluster Later = single(N);
      RegSet Live = Needed | (S.LiveAfter & ~Overwritten);
      if (saving(Stopped.Effect.then(Later.Effect), Live) >
          std::max(0, saving(Stopped.Effect, LiveAfter))) {
        Stopped.absorb(Later);
        S.What = Step::Hoisted;
        LiveAfter = Live;
        Last = N;
      }
    }
    if (S.What != Step::Hoisted) {
      Passed.add(footprint(N));
      Needed |= S.Uses & ~Overwritten;
      Overwritten |= S.Defs;
    }
  }
  return Last;
}

void Gatherer::updateLiveness(unsigned From, unsigned LastHoisted) {
  for (unsigned N = LastHoisted; N > From; --N)
    Steps[N - 1].LiveAfter = Steps[N].What == Step::Hoisted
                                 ? Steps[N].LiveAfter
                                 : Steps[N].liveBefore();
}

/// Makes a group of the sinking copies that cannot pass step \p At.
void Gatherer::stopBefore(unsigned At) {
  bool IsBarrier = Steps[At].What == Step::Barrier;
  Cluster Stopped =
      takeSinking(IsBarrier ? Footprint{0, ~RegSet(0)} : footprint(At));
  PERM_ASSERT(!Stopped.Members.empty(), "a group needs a copy that must stop");
  RegSet Live = Steps[At].liveBefore();
  addSinking(Stopped, Live);

  // A cluster that stays where it was has written its registers by now.
  Footprint Others = sinkingFootprint();
  Live |= Others.Reads | Others.Writes;
  unsigned LastHoisted = addLater(Stopped, At, Live);
  updateLiveness(At, LastHoisted);

  Group &G = Groups.emplace_back();
  G.Members = std::move(Stopped.Members);
  sort(G.Members);
  G.Before = At;
  G.Length = Stopped.Effect.Length;
  G.LiveAfter = Live;
  G.Edges = Stopped.Effect.Copy.graph(Live);
  G.Scratch = scratch(G.Edges, Live);
  G.HasHoisted = LastHoisted != 0;
}

SmallVector<Group, 4> Gatherer::run() {
  for (unsigned At = 0; At != Steps.size(); ++At) {
    const Step &S = Steps[At];
    if (S.What == Step::Hoisted)
      continue;
    if (S.isCopy() && !sinkingFootprint().conflictsWith(footprint(At))) {
      Sinking.push_back(single(At));
    } else if (S.isCopy()) {
      Cluster Joined = takeSinking(footprint(At));
      Cluster Next = single(At);
      Joined.absorb(Next);
      PERM_ASSERT(!sinkingFootprint().conflictsWith(Joined.Effect.Regs),
                  "sinking clusters must commute");
      Sinking.push_back(std::move(Joined));
    } else if (!Sinking.empty() &&
               (S.What == Step::Barrier ||
                sinkingFootprint().conflictsWith(footprint(At)))) {
      stopBefore(At);
    }
  }
  PERM_ASSERT(Sinking.empty(), "each copy must end up in a group");
  return std::move(Groups);
}

SmallVector<Group, 4> codegen::gather(StepList &Block, RegSet Writable,
                                      Method How) {
  PERM_ASSERT(!Block.Steps.empty() && Block.Steps.back().What == Step::Barrier,
              "a block must end in a barrier");
  return Gatherer(Block, Writable, How).run();
}
