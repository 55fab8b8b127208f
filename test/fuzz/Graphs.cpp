//===- Graphs.cpp - Fuzz the graph text and the solver --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fuzz.h"
#include "Notation/Dot.h"
#include "Notation/Explain.h"

using namespace llvm;
using namespace perm;
using namespace perm::notation;

void perm::fuzzOne(StringRef Input) {
  auto Graphs = expectedToOptional(parseGraphs(Input, "input"));
  if (!Graphs)
    return;
  unsigned Width = InstructionSet::MinWidth + Input.size() % 11;
  InstructionSet Set = cantFail(InstructionSet::ofWidth(Width));
  DotPrinter Dot(nulls(), {Set});
  for (const TextGraph &G : *Graphs) {
    std::string Text = formatGraph(G.Edges, G.Names);
    TextGraph Again = cantFail(parseGraphs(Text, "output")).front();
    expect(formatGraph(Again.Edges, G.Names) == Text, "text reads back");

    Dot.add(G);
    unsigned LowerBound = solveAtWidth(G.Edges, {Set}).LowerBound;
    for (Lowering How :
         {Lowering::Optimal, Lowering::Heuristic, Lowering::Moves}) {
      expect(solve(G.Edges, How).size() == length(G.Edges, How),
             "length() is the code's size");
      Solution S = solveAtWidth(G.Edges, {Set, How});
      explain(nulls(), G, {Set, How}, S);
      expect(S.Instructions.size() == lengthAtWidth(G.Edges, {Set, How}),
             "lengthAtWidth() is the code's size");
      expect(S.Instructions.size() >= LowerBound, "nothing beats the bound");
    }
  }
  Dot.finish();
}
