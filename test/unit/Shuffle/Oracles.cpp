//===- Oracles.cpp - Slow, plain judges of the solver ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Oracles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <array>
#include <numeric>
#include <set>

using namespace llvm;
using namespace perm;

using Registers = std::array<uint64_t, 64>;

static void rotate(ArrayRef<Reg> Cycle, Registers &State) {
  uint64_t Carried = State[Cycle.back()];
  for (Reg R : Cycle)
    std::swap(Carried, State[R]);
}

static void execute(const Instruction &I, Registers &State) {
  ArrayRef<Reg> Regs = I.Regs;
  if (I.Op == Opcode::Mov) {
    State[Regs[1]] = State[Regs[0]];
  } else if (I.Op == Opcode::Xor) {
    State[Regs[1]] ^= State[Regs[0]];
  } else if (I.Op == Opcode::Permi5) {
    rotate(Regs, State);
  } else if (I.Op == Opcode::Permi23) {
    rotate(Regs.take_front(2), State);
    rotate(Regs.drop_front(2), State);
  } else {
    for (uint64_t Ends = I.CycleEnds; Ends != 0;) {
      unsigned Size = countr_zero(Ends) + 1;
      rotate(Regs.take_front(Size), State);
      Regs = Regs.drop_front(Size);
      Ends >>= Size;
    }
  }
}

static bool permutes(const Instruction &I) {
  return I.Op != Opcode::Mov && I.Op != Opcode::Xor;
}

static bool isWellFormed(const Instruction &I, unsigned Width) {
  size_t Size = I.Regs.size();
  if (std::set(I.Regs.begin(), I.Regs.end()).size() != Size || Size > Width)
    return false;
  if (I.Op == Opcode::Permute)
    return Size > 5 && I.CycleEnds >> (Size - 1) == 1;
  return Size >= (I.Op == Opcode::Permi23 ? 4 : 2) &&
         Size <= (permutes(I) ? 5 : 2);
}

static bool mayWrite(Reg R, ArrayRef<Edge> G) {
  return any_of(G, [&](Edge E) { return E.From == R || E.To == R; }) &&
         none_of(G, [&](Edge E) { return E.From == R && E.To == R; });
}

bool perm::implements(ArrayRef<Instruction> C, ArrayRef<Edge> G,
                      std::optional<Reg> Scratch, unsigned Width) {
  Registers State;
  for (Reg R = 0; R != State.size(); ++R)
    State[R] = uint64_t{1} << R;
  for (const Instruction &I : C) {
    if (!isWellFormed(I, Width))
      return false;
    for (Reg R : drop_begin(I.Regs, permutes(I) ? 0 : 1))
      if (R != Scratch && !mayWrite(R, G))
        return false;
    execute(I, State);
  }
  return all_of(G,
                [&](Edge E) { return State[E.To] == uint64_t{1} << E.From; });
}

static unsigned power(unsigned Base, unsigned Exponent) {
  return Exponent == 0 ? 1 : Base * power(Base, Exponent - 1);
}

void perm::forEachGraph(unsigned N, function_ref<void(const Graph &)> Visit) {
  for (unsigned Index = 0; Index != power(N + 1, N); ++Index) {
    Graph G;
    for (unsigned To = 0, Digits = Index; To != N; ++To, Digits /= N + 1)
      if (Digits % (N + 1) != N)
        G.push_back({Digits % (N + 1), To});
    Visit(G);
  }
}

Graph perm::randomGraph(std::mt19937 &Random, unsigned MaxRegs) {
  // Unlike the standard distributions, these give the same graphs everywhere.
  auto Below = [&](size_t Bound) {
    return static_cast<unsigned>(Random() % Bound);
  };
  auto Shuffle = [&](auto &Items) {
    for (size_t I = Items.size(); I > 1; --I)
      std::swap(Items[I - 1], Items[Below(I)]);
  };
  SmallVector<Reg, 31> Regs(std::max(MaxRegs, 31U));
  std::iota(Regs.begin(), Regs.end(), 1);
  Shuffle(Regs);

  unsigned N = 1 + std::max(Below(MaxRegs), Below(MaxRegs));
  unsigned OnCycles = Below(N + 1) * Below(3) / 2;
  Graph G;
  for (unsigned First = 0; First != OnCycles;) {
    unsigned Size = 1 + Below(std::min(OnCycles - First, 12U));
    for (unsigned I = 0; I != Size; ++I)
      G.push_back({Regs[First + I], Regs[First + (I + 1) % Size]});
    First += Size;
  }
  unsigned ForkOdds = 1 + Below(4);
  for (unsigned I = std::max(OnCycles, 1U); I != N; ++I)
    if (Below(10) != 0)
      G.push_back({Regs[Below(ForkOdds) == 0 ? Below(I) : I - 1], Regs[I]});
  Shuffle(G);
  return G;
}

namespace {

class CopySetEnumerator {
public:
  CopySetEnumerator(ArrayRef<Edge> G,
                    function_ref<unsigned(const CycleType &)> Cost)
      : G(G), Cost(Cost) {
    for (Edge E : G)
      Targets[E.From].push_back(E.To);
  }

  unsigned best(Reg From = 0) {
    if (From == NumRegs)
      return length();
    if (Targets[From].empty())
      return best(From + 1);
    unsigned Best = ~0U;
    for (Reg To : Targets[From]) {
      Next[From] = To;
      Best = std::min(Best, best(From + 1));
    }
    return Best;
  }

private:
  static constexpr Reg NumRegs = 32;

  unsigned length() {
    unsigned Length = G.size();
    std::array<bool, NumRegs> Entered{};
    for (std::optional<Reg> To : Next) {
      if (To) {
        Entered[*To] = true;
        --Length;
      }
    }

    std::array<bool, NumRegs> Seen{};
    Type.clear();
    for (bool Cycles : {false, true}) {
      for (Reg Head = 0; Head != NumRegs; ++Head) {
        if (Entered[Head] != Cycles)
          continue;
        unsigned Size = 0;
        for (std::optional<Reg> R = Head; R && !Seen[*R]; R = Next[*R], ++Size)
          Seen[*R] = true;
        if (Size > 1)
          Type.push_back(Size);
      }
    }
    std::sort(Type.rbegin(), Type.rend());
    return Length + Cost(Type);
  }

  ArrayRef<Edge> G;
  function_ref<unsigned(const CycleType &)> Cost;
  std::array<SmallVector<Reg, 4>, NumRegs> Targets;
  std::array<std::optional<Reg>, NumRegs> Next;
  CycleType Type;
};

} // namespace

unsigned
perm::enumerateCopySets(ArrayRef<Edge> G,
                        function_ref<unsigned(const CycleType &)> Cost) {
  return CopySetEnumerator(G, Cost).best();
}

unsigned perm::permiCost(const CycleType &Type) {
  unsigned X = 0;
  std::array<unsigned, 4> A{};
  for (unsigned Size : Type) {
    X += Size / 4;
    ++A[Size % 4];
  }
  return X + std::max((A[2] + A[3] + 1) / 2, (A[2] + 2 * A[3] + 2) / 3);
}

/// What each distinct instruction does: register R takes that of Step[R].
static std::vector<std::vector<Reg>> allSteps(unsigned N, unsigned Width) {
  std::vector<std::vector<Reg>> Steps;
  std::vector<Reg> Identity(N);
  std::iota(Identity.begin(), Identity.end(), 0);
  for (std::vector<Reg> Step = Identity;
       std::next_permutation(Step.begin(), Step.end());)
    if (count_if(Identity, [&](Reg R) { return Step[R] != R; }) <= Width)
      Steps.push_back(Step);
  for (Reg From : Identity)
    for (Reg To : Identity)
      if (From != To)
        Steps.emplace_back(Identity)[To] = From;
  return Steps;
}

static bool improve(ContentSearch::Distance &Old, ContentSearch::Distance New) {
  bool IsFirst = Old.Length == ~0U;
  if (std::tie(New.Length, New.Permis) < std::tie(Old.Length, Old.Permis))
    Old = New;
  return IsFirst;
}

ContentSearch::ContentSearch(unsigned N, unsigned Width)
    : N(N), Best(power(N + 1, N)) {
  std::vector<unsigned> Weight;
  unsigned Start = 0;
  for (Reg R = 0; R != N; ++R) {
    Weight.push_back(power(N + 1, R));
    Start += R * Weight[R];
  }
  std::vector<std::pair<std::vector<Reg>, bool>> Steps;
  for (const std::vector<Reg> &Step : allSteps(N, Width))
    Steps.emplace_back(Step, std::set(Step.begin(), Step.end()).size() == N);

  Best[Start] = {0, 0};
  std::vector<unsigned> Queue = {Start};
  std::vector<unsigned> Value(N);
  for (size_t Head = 0; Head != Queue.size(); ++Head) {
    Distance Here = Best[Queue[Head]];
    for (Reg R = 0; R != N; ++R)
      Value[R] = Queue[Head] / Weight[R] % (N + 1);
    for (const auto &[Step, IsPermi] : Steps) {
      unsigned Next = 0;
      for (Reg R = 0; R != N; ++R)
        Next += Value[Step[R]] * Weight[R];
      if (improve(Best[Next], {Here.Length + 1, Here.Permis + IsPermi}))
        Queue.push_back(Next);
    }
  }

  // A register that may hold any value takes the best of them.
  for (unsigned Index = 0; Index != Best.size(); ++Index)
    for (unsigned W : Weight)
      improve(Best[Index + (N - Index / W % (N + 1)) * W], Best[Index]);
}

ContentSearch::Distance ContentSearch::shortest(ArrayRef<Edge> G) const {
  size_t Index = Best.size() - 1;
  for (Edge E : G)
    Index -= size_t{N - E.From} * power(N + 1, E.To);
  return Best[Index];
}

static constexpr unsigned IdentityMatrix = 0x8421;
static unsigned row(unsigned Bits, Reg R) { return Bits << (4 * R); }

XorSearch::XorSearch() : Steps(1U << 16, ~0U) {
  Steps[IdentityMatrix] = 0;
  std::vector<unsigned> Queue = {IdentityMatrix};
  for (size_t Head = 0; Head != Queue.size(); ++Head) {
    unsigned Matrix = Queue[Head];
    auto Read = [&](Reg R) { return R == 4 ? 0 : (Matrix >> (4 * R)) & 15; };
    // To = A ^ B, where register 4 reads as zero and so gives the movs.
    for (unsigned Operands = 0; Operands != 4 * 4 * 5; ++Operands) {
      Reg To = Operands % 4;
      unsigned Next = (Matrix & ~row(15, To)) |
                      row(Read(Operands / 4 % 4) ^ Read(Operands / 16), To);
      if (Steps[Next] == ~0U) {
        Steps[Next] = Steps[Matrix] + 1;
        Queue.push_back(Next);
      }
    }
  }
}

unsigned XorSearch::shortest(ArrayRef<Edge> G, std::optional<Reg> Free) const {
  unsigned Fixed = Free ? 0xffff & ~row(15, *Free) : 0xffff;
  for (Edge E : G)
    Fixed &= ~row(15, E.From);
  unsigned Goal = IdentityMatrix;
  for (Edge E : G) {
    Fixed |= row(15, E.To);
    Goal = (Goal & ~row(15, E.To)) | row(1U << E.From, E.To);
  }
  unsigned Best = ~0U;
  for (unsigned Matrix = 0; Matrix != Steps.size(); ++Matrix)
    if (((Matrix ^ Goal) & Fixed) == 0)
      Best = std::min(Best, Steps[Matrix]);
  return Best;
}
