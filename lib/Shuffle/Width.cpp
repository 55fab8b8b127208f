//===- Width.cpp - Shuffle code at any width ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The steps are those of Solver.cpp. In place of the signature and the greedy
// decomposition, the chains are put into groups, which fill their instructions
// from left to right. At width seven:
//
//   (a b c) (d e f g h) (i j k l m)     13 registers, a full group
//
//   permute (a, b, c), (e, f, g, h)     e now holds the value due in d
//   permute (d, e), (i, j, k, l, m)

#include "Shuffle/Width.h"
#include "Shuffle/Chains.h"
#include "Shuffle/CopySet.h"
#include "Shuffle/Groups.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm;

namespace {

/// A copy set, which is in the forest, and the groups of the chains it leaves.
struct Plan {
  SmallVector<FullGroup> Groups;
  /// The instructions for the chains, and a number that no code can beat.
  unsigned Cost = 0;
  unsigned LowerBound = 0;
};

/// Fills instructions with chains.
class Packer {
public:
  Packer(InstructionSet Set, Code &Out) : Set(Set), Out(Out) {}

  void add(const Chain &C);
  void endInstruction();
  /// Appends the movs that stand for swaps.
  void finish() { Out.append(Movs); }

private:
  InstructionSet Set;
  Code &Out;
  Code Movs;
  SmallVector<ArrayRef<Reg>> Cycles;
  unsigned Operands = 0;
  bool LastIsPath = false;
};

} // namespace

void Packer::add(const Chain &C) {
  for (ArrayRef<Reg> Rest = C.Regs; Rest.size() > 1;) {
    // As in Greedy.cpp, the first register of the part stays in the rest.
    Cycles.push_back(Rest.take_back(Set.width() - Operands));
    Rest = Rest.drop_back(Cycles.back().size() - 1);
    Operands += Cycles.back().size();
    LastIsPath = !C.IsCycle;
    if (Set.width() - Operands < 2)
      endInstruction();
  }
}

void Packer::endInstruction() {
  // What a swap within a path moves backwards is a value that nobody needs.
  if (Operands == 2 && LastIsPath)
    Movs.push_back({Opcode::Mov, RegList(Cycles.front())});
  else if (Operands != 0)
    Out.push_back(Instruction::rotating(Cycles));
  Cycles.clear();
  Operands = 0;
}

/// A bound that holds for every copy set, as all keep the same number of edges.
static unsigned boundByEdges(const Forest &F, InstructionSet Set) {
  unsigned Kept = F.NumEdges - F.NumCopies;
  // An instruction completes one edge for each operand at most. And at best
  // each chain is a full group, and each cycle is a chain.
  return std::max<unsigned>(divideCeil(Kept, Set.width()),
                            Set.cost(Kept, F.Cycles.size()));
}

static Budget budgetFor(const Forest &F, const SolverOptions &Options) {
  bool IsSmall = F.Nodes.size() <= MaxExactRegisters;
  return Options.Steps.value_or(IsSmall ? Budget(UINT64_MAX) : Budget());
}

/// The bound is one for the copy set of \p F only.
static Plan groupChains(const Forest &F, const SolverOptions &Options) {
  InstructionSet Set = Options.Set;
  ChainCounts Chains{};
  unsigned Registers = 0;
  forEachChain(F, [&](NodeId, unsigned Size, bool) {
    ++Chains[Size % Set.stride()];
    Registers += Size;
  });
  Grouping Found = findFullGroups(Chains, Set, budgetFor(F, Options));
  unsigned Cost = Set.cost(Registers, Found.Groups.size());
  return {std::move(Found.Groups), Cost, Set.cost(Registers, Found.UpperBound)};
}

static Plan makePlan(Forest &F, const SolverOptions &Options) {
  if (!F.HasFork)
    return groupChains(F, Options);

  chooseHeuristicCopySet(F);
  Plan Heuristic = groupChains(F, Options);
  Heuristic.LowerBound = boundByEdges(F, Options.Set);
  if (Options.How == Lowering::Heuristic ||
      Heuristic.Cost == Heuristic.LowerBound ||
      !searchOptimalCopySet(F, Options.Set, budgetFor(F, Options)))
    return Heuristic;
  return groupChains(F, Options);
}

/// Gives each of \p Groups chains with its remainders, and a last group the
/// rest.
static SmallVector<ChainGroup, 2> assignChains(ArrayRef<Chain> Chains,
                                               ArrayRef<FullGroup> Groups,
                                               InstructionSet Set) {
  SmallVector<SmallVector<unsigned, 4>, 4> ByRemainder(Set.stride());
  for (unsigned Index = Chains.size(); Index-- != 0;)
    ByRemainder[Chains[Index].Regs.size() % Set.stride()].push_back(Index);

  SmallVector<ChainGroup, 2> Result;
  for (const FullGroup &Group : Groups) {
    Result.push_back({{}, /*IsFull=*/true});
    for (uint8_t Remainder : Group)
      Result.back().Chains.push_back(ByRemainder[Remainder].pop_back_val());
  }
  ChainGroup Rest;
  for (ArrayRef<unsigned> Left : ByRemainder)
    append_range(Rest.Chains, Left);
  if (!Rest.Chains.empty())
    Result.push_back(std::move(Rest));

  // Paths come last, where a swap that is left over can become a mov.
  for (ChainGroup &Group : Result)
    sort(Group.Chains, [&](unsigned A, unsigned B) {
      return std::pair(!Chains[A].IsCycle, A) <
             std::pair(!Chains[B].IsCycle, B);
    });
  return Result;
}

static bool needsNoSearch(const SolverOptions &Options) {
  return Options.How == Lowering::Moves ||
         (Options.UseFastCase && Options.Set.isPermi());
}

Solution perm::solveAtWidth(ArrayRef<Edge> G, const SolverOptions &Options) {
  Forest F(G);
  Solution S;
  if (needsNoSearch(Options)) {
    S.Instructions = solve(G, Options.How, Options.Scratch);
    if (Options.How != Lowering::Moves)
      S.Split = decompose(G, Options.How);
    S.LowerBound = Options.How == Lowering::Optimal
                       ? S.Instructions.size()
                       : F.NumCopies + boundByEdges(F, Options.Set);
    return S;
  }

  Plan P = makePlan(F, Options);
  S.Split = split(F);
  S.Groups = assignChains(S.Split.Chains, P.Groups, Options.Set);
  S.LowerBound = F.NumCopies + P.LowerBound;

  Packer Pack(Options.Set, S.Instructions);
  for (const ChainGroup &Group : S.Groups) {
    for (unsigned Index : Group.Chains)
      Pack.add(S.Split.Chains[Index]);
    Pack.endInstruction();
  }
  Pack.finish();
  emitCopies(F, S.Instructions);
  assert(S.Instructions.size() == F.NumCopies + P.Cost &&
         "the code does not have the length of its plan");
  return S;
}

unsigned perm::lengthAtWidth(ArrayRef<Edge> G, const SolverOptions &Options) {
  if (needsNoSearch(Options))
    return length(G, Options.How, Options.Scratch.has_value());
  Forest F(G);
  return F.NumCopies + makePlan(F, Options).Cost;
}
