//===- Dot.cpp - Graphs for Graphviz --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Notation/Dot.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::notation;

static void printCluster(raw_ostream &OS, const TextGraph &G,
                         const SolverOptions &Options) {
  OS << "  subgraph cluster_" << G.Line << " {\n    label=\"";
  Solution S = solveAtWidth(G.Edges, Options);
  OS << "line " << G.Line << ": " << formatLength(S, Options.How) << "\\l";
  for (const Instruction &I : S.Instructions)
    OS << "  " << formatInstruction(I, G.Names) << "\\l";
  OS << "\";\n";

  std::set<Reg> Regs;
  for (Edge E : G.Edges)
    Regs.insert({E.From, E.To});
  for (Reg R : Regs)
    OS << formatv("    n{0}_{1} [label=\"{2}\"];\n", G.Line, R,
                  formatRegister(R, G.Names));

  std::set<Reg> Copied;
  for (Edge E : S.Split.CopySet)
    Copied.insert(E.To);
  for (Edge E : G.Edges)
    OS << formatv("    n{0}_{1} -> n{0}_{2}{3};\n", G.Line, E.From, E.To,
                  Copied.count(E.To) ? " [color=blue, style=dashed]" : "");
  OS << "  }\n";
}

DotPrinter::DotPrinter(raw_ostream &OS, const SolverOptions &Options)
    : OS(OS), Options(Options) {
  OS << "digraph shuffle {\n"
        "  graph [rankdir=LR, fontname=monospace, fontsize=11, labeljust=l,\n"
        "         color=gray, label=\"blue, dashed: the copy set\"];\n"
        "  node [shape=circle, fontname=monospace, fontsize=11, margin=0.03];\n"
        "  edge [penwidth=1.5];\n";
}

void DotPrinter::printWaiting() {
  for (const TextGraph &G : reverse(Waiting))
    printCluster(OS, G, Options);
  Waiting.clear();
  WaitingEdges = 0;
}

void DotPrinter::add(const TextGraph &G) {
  Waiting.push_back(G);
  WaitingEdges += G.Edges.size();
  if (WaitingEdges > MaxDrawnEdges)
    printWaiting();
}

void DotPrinter::finish() {
  printWaiting();
  OS << "}\n";
}
