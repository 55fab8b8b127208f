//===- Solver.cpp - From a graph to shuffle code --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A copy set leaves paths and cycles. The permis rotate each of them, a path as
// if it were closed; that clobbers its head, which no kept edge enters. Then a
// mov for each copy reads its value where the kept edge has put it:
//
//   1->2 2->3 2->4      permi5 1, 2, 3
//                       mov    3, 4

#include "Shuffle/Solver.h"
#include "Shuffle/Chains.h"
#include "Shuffle/CopySet.h"
#include "Shuffle/Greedy.h"
#include "Shuffle/Moves.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace perm;

static Signature signatureOf(const Forest &F) {
  Signature Sig;
  forEachChain(F, [&](NodeId, unsigned Size, bool) { Sig.addCycle(Size); });
  return Sig;
}

static void chooseCopySet(Forest &F, Lowering How) {
  assert(How != Lowering::Moves && "the control has no copy set");
  if (!F.HasFork)
    return;
  chooseHeuristicCopySet(F);
  // A fork keeps an edge, so no copy set costs less than one permi.
  if (How == Lowering::Optimal && signatureOf(F).cost() > 1)
    chooseOptimalCopySet(F);
}

/// Looks for an edge of a path of \p Size registers that a mov can take over
/// while saving a permi. Returns the number of registers before it, or 0.
static unsigned findCut(Signature Sig, unsigned Size) {
  // Only sizes modulo 4 matter, and cutting off four registers saves nothing.
  for (unsigned Front = 1; Front < std::min(Size, Signature::Stride); ++Front) {
    Signature Cut = Sig;
    Cut.removeCycle(Size);
    Cut.addCycle(Front);
    Cut.addCycle(Size - Front);
    if (Cut.cost() < Sig.cost())
      return Front;
  }
  return 0;
}

static Code emitPermutation(const Forest &F) {
  Signature Sig = signatureOf(F);
  SmallVector<Reg, InlineNodes> Regs;
  Regs.reserve(F.Nodes.size()); // Cycles points into it.
  SmallVector<ArrayRef<Reg>, InlineNodes / 2> Cycles;
  // A cut is worth at most half a permi, so only one can round the cost down.
  std::optional<Edge> Cut;

  forEachChain(F, [&](NodeId Head, unsigned Size, bool IsCycle) {
    appendChain(F, Head, Size, Regs);
    ArrayRef<Reg> Rest = ArrayRef(Regs).take_back(Size);
    if (unsigned Front = IsCycle || Cut ? 0 : findCut(Sig, Size)) {
      // Rotating the front part leaves its last value in its first register.
      Cut = Edge{Rest.front(), Rest[Front]};
      Cycles.push_back(Rest.take_front(Front));
      Rest = Rest.drop_front(Front);
    }
    Cycles.push_back(Rest);
  });

  Code Out;
  emitGreedy(Cycles, Out);
  if (Cut)
    Out.push_back({Opcode::Mov, {Cut->From, Cut->To}});
  return Out;
}

Code perm::solve(ArrayRef<Edge> G, Lowering How, std::optional<Reg> Scratch) {
  Forest F(G);
  if (How == Lowering::Moves)
    return emitMoves(F, Scratch);

  chooseCopySet(F, How);
  Code Out = emitPermutation(F);
  emitCopies(F, Out);
  return Out;
}

/// The length, for most graphs of a compiler, without building a forest.
static std::optional<unsigned> plainLength(ArrayRef<Edge> G, Lowering How) {
  unsigned NumEdges = 0;
  uint64_t Sources = 0, Targets = 0, Stays = 0;
  for (Edge E : G) {
    if (std::max(E.From, E.To) >= 64)
      return std::nullopt;
    uint64_t From = uint64_t{1} << E.From;
    if (E.From == E.To) {
      Stays |= From;
    } else {
      ++NumEdges;
      Sources |= From;
      Targets |= uint64_t{1} << E.To;
    }
  }
  // Only a cycle takes more than a mov for each edge.
  if (How == Lowering::Moves)
    return Sources & Targets ? std::nullopt : std::optional(NumEdges);
  // One permi does any two kept edges, whichever they are.
  unsigned NumKept = popcount(Sources & ~Stays);
  if (NumKept > 2)
    return std::nullopt;
  return NumEdges - NumKept + (NumKept != 0);
}

unsigned perm::length(ArrayRef<Edge> G, Lowering How, bool HasScratch) {
  if (std::optional<unsigned> Length = plainLength(G, How))
    return *Length;
  Forest F(G);
  if (How == Lowering::Moves)
    return countMoves(F, HasScratch);
  chooseCopySet(F, How);
  return F.NumCopies + signatureOf(F).cost();
}

Decomposition perm::decompose(ArrayRef<Edge> G, Lowering How) {
  Forest F(G);
  chooseCopySet(F, How);
  return split(F);
}
