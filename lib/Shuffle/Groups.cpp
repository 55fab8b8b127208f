//===- Groups.cpp - The most full groups among chains ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A full group of two chains is always safe. If a best grouping has its chains
// in two different groups, the rest of those two is a full group as well.
//
// Larger groups compete for chains, and that is the NP-complete part. Let
// most(S) be the most disjoint full groups in the multiset S. Take away one
// chain c: the chains that the groups of S - c leave over either make a full
// group with c, or they do not.
//
//   most(S) = max over c in S of
//             most(S - c) + (1 if size(S) - most(S - c) is full, else 0)
//
// The table has an entry for each sub-multiset, a few hundred for 32 registers.
// If it would pass the budget, the smallest groups are taken until it fits.

#include "Shuffle/Groups.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <optional>
#include <vector>

using namespace llvm;
using namespace perm;

unsigned perm::takeSmallGroups(ChainCounts &Chains, InstructionSet Set,
                               SmallVectorImpl<FullGroup> *Out) {
  unsigned Taken = 0;
  auto Take = [&](unsigned Times, std::initializer_list<uint8_t> Group) {
    for (uint8_t Remainder : Group)
      Chains[Remainder] -= Times;
    Taken += Times;
    if (Out && Times != 0)
      Out->append(Times, Group);
  };

  uint8_t Alone = 1 % Set.stride();
  Take(Chains[Alone], {Alone});
  // The sizes of a full pair add up to the width.
  for (uint8_t A = 2, B = Set.width() - A; A <= B; ++A, --B)
    Take(A == B ? Chains[A] / 2 : std::min(Chains[A], Chains[B]), {A, B});
  Chains[0] = 0;
  return Taken;
}

namespace {

/// most(S) for each sub-multiset S of some chains. An index has one digit for
/// each remainder: the number of such chains in S.
class GroupTable {
public:
  static uint64_t sizeFor(const ChainCounts &Chains) {
    uint64_t Size = 1;
    for (unsigned Count : Chains)
      Size = SaturatingMultiply(Size, uint64_t{Count} + 1);
    return Size;
  }

  GroupTable(const ChainCounts &Chains, InstructionSet Set);
  unsigned most() const { return Entries.back().Most; }
  void appendGroups(SmallVectorImpl<FullGroup> &Out) const;

private:
  struct Digit {
    uint8_t Remainder;
    size_t Weight;
    unsigned Max;
    unsigned Value = 0;
  };
  struct Entry {
    unsigned Most = 0;
    /// The digit of the chain c that gives the maximum.
    uint8_t Last = 0;
  };

  InstructionSet Set;
  SmallVector<Digit, 8> Digits;
  std::vector<Entry> Entries;
};

} // namespace

GroupTable::GroupTable(const ChainCounts &Chains, InstructionSet Set)
    : Set(Set) {
  size_t Weight = 1;
  for (uint8_t Remainder = 0; Remainder != Set.stride(); ++Remainder) {
    if (Chains[Remainder] != 0)
      Digits.push_back({Remainder, Weight, Chains[Remainder]});
    Weight *= Chains[Remainder] + 1;
  }
  Entries.resize(Weight);

  unsigned Size = 0;
  for (size_t S = 1; S != Entries.size(); ++S) {
    Digit *Carry = Digits.begin();
    for (; Carry->Value == Carry->Max; ++Carry)
      Size -= std::exchange(Carry->Value, 0) * Carry->Remainder;
    ++Carry->Value;
    Size += Carry->Remainder;

    for (auto [Index, D] : enumerate(Digits)) {
      if (D.Value == 0)
        continue;
      unsigned Most = Entries[S - D.Weight].Most;
      Most += Set.isFull(Size - Most);
      if (Most >= Entries[S].Most)
        Entries[S] = {Most, static_cast<uint8_t>(Index)};
    }
  }
}

void GroupTable::appendGroups(SmallVectorImpl<FullGroup> &Out) const {
  // A group starts, on the way back, at each chain that completed one.
  FullGroup *Current = nullptr;
  for (size_t S = Entries.size() - 1; S != 0;) {
    const Digit &Last = Digits[Entries[S].Last];
    if (Entries[S].Most != Entries[S - Last.Weight].Most)
      Current = &Out.emplace_back();
    if (Current)
      Current->push_back(Last.Remainder);
    S -= Last.Weight;
  }
}

namespace {

struct WeighedGroup {
  unsigned Weight = 0;
  FullGroup Members;
};

} // namespace

/// The full group of least weight, where \p WeightOf weighs a remainder.
static std::optional<WeighedGroup>
findLightestGroup(const ChainCounts &Chains, InstructionSet Set,
                  function_ref<unsigned(unsigned)> WeightOf) {
  // A knapsack, by the remainder of the members' total size.
  using Knapsack = SmallVector<std::optional<WeighedGroup>, 0>;
  unsigned Stride = Set.stride();
  Knapsack Lightest(Stride);
  Lightest[0].emplace();
  for (uint8_t Remainder = 0; Remainder != Stride; ++Remainder) {
    for (unsigned I = 0; I != std::min(Chains[Remainder], Stride); ++I) {
      Knapsack Before = Lightest;
      for (auto [Size, Group] : enumerate(Before)) {
        if (!Group)
          continue;
        Group->Weight += WeightOf(Remainder);
        Group->Members.push_back(Remainder);
        auto &Rival = Lightest[(Size + Remainder) % Stride];
        if (!Rival || Group->Weight < Rival->Weight)
          Rival = std::move(Group);
      }
    }
  }
  return Lightest[1 % Stride];
}

/// However the chains are weighed, there are no more groups than their total
/// weight over that of the lightest group. Multiples of the remainders are good
/// weights, because all full groups then weigh the same modulo the stride.
static unsigned boundFullGroups(const ChainCounts &Chains, InstructionSet Set) {
  uint64_t Bound = ~0U;
  for (unsigned Factor = 0; Factor != Set.stride(); ++Factor) {
    auto WeightOf = [&](unsigned Remainder) {
      return Factor == 0 ? 1 : Factor * Remainder % Set.stride();
    };
    std::optional<WeighedGroup> Lightest =
        findLightestGroup(Chains, Set, WeightOf);
    if (!Lightest)
      return 0;
    uint64_t Total = 0;
    for (auto [Remainder, Count] : enumerate(Chains))
      Total += uint64_t{Count} * WeightOf(Remainder);
    Bound = std::min(Bound, Total / Lightest->Weight);
  }
  return Bound;
}

/// Takes the groups with the fewest chains until the table of the others has at
/// most \p MaxEntries entries.
static void shrink(ChainCounts &Chains, InstructionSet Set, uint64_t MaxEntries,
                   SmallVectorImpl<FullGroup> &Out) {
  auto Fits = [&] { return GroupTable::sizeFor(Chains) <= MaxEntries; };
  while (!Fits()) {
    std::optional<WeighedGroup> Smallest =
        findLightestGroup(Chains, Set, [](unsigned) { return 1; });
    if (!Smallest) {
      Chains = {};
      return;
    }
    const FullGroup &Group = Smallest->Members;
    auto IsLeft = [&](uint8_t R) { return Chains[R] >= count(Group, R); };
    while (!Fits() && all_of(Group, IsLeft)) {
      for (uint8_t Remainder : Group)
        --Chains[Remainder];
      Out.push_back(Group);
    }
  }
}

Grouping perm::findFullGroups(ChainCounts Chains, InstructionSet Set,
                              Budget Steps) {
  Grouping Result;
  unsigned Small = takeSmallGroups(Chains, Set, &Result.Groups);
  std::optional<unsigned> Bound;
  uint64_t MaxEntries = std::max<uint64_t>(Steps.left(), 1);
  if (GroupTable::sizeFor(Chains) > MaxEntries) {
    Bound = Small + boundFullGroups(Chains, Set);
    shrink(Chains, Set, MaxEntries, Result.Groups);
  }
  GroupTable(Chains, Set).appendGroups(Result.Groups);
  Result.UpperBound = Bound.value_or(Result.Groups.size());
  return Result;
}

unsigned perm::countFullGroups(const ChainCounts &Chains, InstructionSet Set,
                               Budget &Steps) {
  return Steps.spend(GroupTable::sizeFor(Chains))
             ? GroupTable(Chains, Set).most()
             : 0;
}
