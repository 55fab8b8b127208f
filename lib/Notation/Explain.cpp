//===- Explain.cpp - A solution, step by step -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/Explain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace perm;
using namespace perm::notation;

namespace {

/// Follows the values through the code. A value is the xor of a sorted set of
/// the registers' first values.
class Contents {
public:
  using Value = SmallVector<Reg, 2>;

  Value &operator[](Reg R) {
    return Values.try_emplace(R, Value{R}).first->second;
  }

  /// Returns the registers that \p I writes.
  ArrayRef<Reg> execute(const Instruction &I) {
    ArrayRef<Reg> Regs = I.Regs;
    switch (I.Op) {
    case Opcode::Permi5:
    case Opcode::Permi23:
    case Opcode::Permute:
      for (ArrayRef<Reg> Cycle : I.cycles())
        rotate(Cycle);
      return Regs;
    case Opcode::Mov:
      (*this)[Regs[1]] = (*this)[Regs[0]];
      return Regs.take_back();
    case Opcode::Xor:
      Value &A = (*this)[Regs[0]];
      Value &B = (*this)[Regs[1]];
      Value Sum;
      std::set_symmetric_difference(A.begin(), A.end(), B.begin(), B.end(),
                                    std::back_inserter(Sum));
      B = Sum;
      return Regs.take_back();
    }
    llvm_unreachable("unknown opcode");
  }

private:
  void rotate(ArrayRef<Reg> Cycle) {
    for (Reg R : Cycle.drop_front())
      std::swap((*this)[Cycle.front()], (*this)[R]);
  }

  std::map<Reg, Value> Values;
};

} // namespace

static void explainCopySet(raw_ostream &OS, const TextGraph &G, Lowering How,
                           const Decomposition &D) {
  OS << "\nCopy set (" << (How == Lowering::Optimal ? "optimal" : "heuristic")
     << "): each register keeps one outgoing edge, the others become movs.\n  "
     << (D.CopySet.empty() ? "empty: no value is duplicated"
                           : formatGraph(D.CopySet, G.Names))
     << '\n';

  OS << "\nWhat remains is a permutation, once each path is closed.\n";
  if (D.Chains.empty())
    OS << "  the identity\n";
  for (const Chain &C : D.Chains) {
    OS << (C.IsCycle ? "  cycle of " : "  path of ") << C.Regs.size() << ':';
    for (Reg R : C.Regs)
      OS << ' ' << formatRegister(R, G.Names);
    OS << '\n';
  }
}

static void explainSignature(raw_ostream &OS, const Decomposition &D) {
  OS << formatv("\nSignature: X = {0}, a2 = {1}, a3 = {2}.\n"
                "  X + max(ceil((a2 + a3) / 2), ceil((a2 + 2 a3) / 3)) = {3}, "
                "and {4} for the copy set\n",
                D.Sig.X, D.Sig.A2, D.Sig.A3, formatCount(D.Sig.cost(), "permi"),
                formatCount(D.CopySet.size(), "mov"));
}

static void explainGroups(raw_ostream &OS, const Solution &S,
                          InstructionSet Set) {
  OS << formatv("\nGroups at width {0}: t instructions can name {1} t + 1 "
                "registers, a full group.\n",
                Set.width(), Set.stride());
  unsigned Registers = 0;
  unsigned Full = 0;
  for (const ChainGroup &Group : S.Groups) {
    OS << (Group.IsFull ? "  full: " : "  left over: ");
    ListSeparator Plus(" + ");
    unsigned Size = 0;
    for (unsigned Index : Group.Chains) {
      OS << Plus << S.Split.Chains[Index].Regs.size();
      Size += S.Split.Chains[Index].Regs.size();
    }
    OS << " registers in "
       << formatCount(Set.cost(Size, Group.IsFull), "instruction") << '\n';
    Registers += Size;
    Full += Group.IsFull;
  }
  OS << formatv("  ceil(({0} registers - {1} full) / {2}) = {3}, and {4} for "
                "the copy set\n",
                Registers, Full, Set.stride(),
                formatCount(Set.cost(Registers, Full), "instruction"),
                formatCount(S.Split.CopySet.size(), "mov"));
}

static void explainCost(raw_ostream &OS, const Solution &S,
                        InstructionSet Set) {
  if (Set.isPermi())
    explainSignature(OS, S.Split);
  else
    explainGroups(OS, S, Set);
  size_t Movs = count_if(
      S.Instructions, [](const Instruction &I) { return I.Op == Opcode::Mov; });
  if (Movs > S.Split.CopySet.size())
    OS << "  a mov on an edge of a path does as well as "
       << (Set.isPermi() ? "one of the permis\n" : "a swap\n");
}

static void explainSteps(raw_ostream &OS, const TextGraph &G,
                         ArrayRef<Instruction> C) {
  std::map<Reg, Reg> Wanted;
  for (Edge E : G.Edges)
    Wanted[E.To] = E.From;

  OS << "\nCode, with the old value that each register gets (* = its goal):\n";
  if (C.empty())
    OS << "  none\n";
  Contents State;
  for (const Instruction &I : C) {
    OS << formatv("  {0,-32}", formatInstruction(I, G.Names));
    for (Reg R : State.execute(I)) {
      OS << ' ' << formatRegister(R, G.Names) << '=';
      ListSeparator Xor("^");
      for (Reg Old : State[R])
        OS << Xor << formatRegister(Old, G.Names);
      auto Goal = Wanted.find(R);
      if (Goal != Wanted.end() && State[R] == Contents::Value{Goal->second})
        OS << '*';
    }
    OS << '\n';
  }
}

void notation::explain(raw_ostream &OS, const TextGraph &G,
                       const SolverOptions &Options, const Solution &S) {
  OS << "Graph: " << formatGraph(G.Edges, G.Names) << '\n';
  if (Options.How == Lowering::Moves) {
    OS << "\nEach edge takes a mov, leaves first. A cycle that carries no tree "
          "takes one\nmore through a free register or, if none is free, three "
          "xors a swap.\n";
  } else {
    explainCopySet(OS, G, Options.How, S.Split);
    explainCost(OS, S, Options.Set);
  }
  explainSteps(OS, G, S.Instructions);

  auto LengthUnder = [&](Lowering How) {
    SolverOptions Other = Options;
    Other.How = How;
    return lengthAtWidth(G.Edges, Other);
  };
  OS << formatv("\nLength: {0} (optimal {1}, heuristic {2}, moves with a "
                "scratch register {3})\n",
                S.Instructions.size(), LengthUnder(Lowering::Optimal),
                LengthUnder(Lowering::Heuristic),
                length(G.Edges, Lowering::Moves, /*HasScratch=*/true));
  if (Options.How == Lowering::Optimal && !S.isProvedShortest())
    OS << "The search went past its budget: " << formatLength(S, Options.How)
       << '\n';
}
