//===- Report.cpp - One graph's code and verdicts -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Report.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace perm;
using namespace perm::notation;
using namespace perm::tool;
using verify::Verdict;

StringRef tool::verdictName(Verdict V) {
  switch (V) {
  case Verdict::Proved:
    return "proved";
  case Verdict::Refuted:
    return "refuted";
  case Verdict::TimedOut:
    return "timed out";
  }
  llvm_unreachable("unknown verdict");
}

void Report::printCode(raw_ostream &OS) const {
  OS << "! " << formatGraph(G.Edges, G.Names) << ": "
     << formatLength(Solved, Options.How) << '\n';
  for (const Instruction &I : Solved.Instructions)
    OS << formatInstruction(I, G.Names) << '\n';
}

void Report::printVerdicts(raw_ostream &OS) const {
  if (!Proven)
    return;
  OS << "! correct: " << verdictName(Proven->Correct.Result);
  if (Proven->Correct.Result == Verdict::Refuted)
    OS << " on " << formatGraph(Proven->Correct.Violated, G.Names);
  OS << "\n! shortest: " << verdictName(Proven->Shortest.Result);
  if (Proven->Shortest.Result == Verdict::Refuted)
    OS << " by " << formatCount(Proven->Shortest.Shorter.size(), "instruction");
  OS << '\n';
  for (const Instruction &I : Proven->Shortest.Shorter)
    OS << "!   " << formatInstruction(I, G.Names) << '\n';
}

static json::Value toJSON(const Instruction &I) {
  if (I.Op != Opcode::Permute)
    return json::Object{{"op", mnemonic(I.Op)}, {"regs", json::Array(I.Regs)}};
  json::Array Cycles;
  for (ArrayRef<Reg> Cycle : I.cycles())
    Cycles.push_back(json::Array(Cycle));
  return json::Object{{"op", mnemonic(I.Op)}, {"cycles", std::move(Cycles)}};
}

static void writeCode(json::OStream &J, StringRef Key,
                      ArrayRef<Instruction> C) {
  J.attributeArray(Key, [&] {
    for (const Instruction &I : C)
      J.value(toJSON(I));
  });
}

static void writeSplit(json::OStream &J, const Solution &S,
                       const SolverOptions &Options) {
  J.attributeArray("copy_set", [&] {
    for (Edge E : S.Split.CopySet)
      J.value(json::Array{E.From, E.To});
  });
  if (Options.Set.isPermi()) {
    const Signature &Sig = S.Split.Sig;
    J.attribute("signature",
                json::Object{{"x", Sig.X}, {"a2", Sig.A2}, {"a3", Sig.A3}});
    return;
  }
  J.attribute("width", Options.Set.width());
  J.attribute("lower_bound", S.LowerBound);
  J.attribute("proved_shortest", S.isProvedShortest());
}

static void writeProofs(json::OStream &J, const Proofs &P) {
  J.attribute("correct", verdictName(P.Correct.Result));
  J.attribute("shortest", verdictName(P.Shortest.Result));
  if (P.Shortest.Result == Verdict::Refuted)
    writeCode(J, "shorter", P.Shortest.Shorter);
}

void Report::printJSON(raw_ostream &OS) const {
  json::OStream J(OS);
  J.object([&] {
    J.attribute("version", 1);
    J.attribute("line", G.Line);
    J.attribute("length", Solved.Instructions.size());
    writeCode(J, "code", Solved.Instructions);
    if (Options.How != Lowering::Moves)
      writeSplit(J, Solved, Options);
    if (Proven)
      J.attributeObject("proof", [&] { writeProofs(J, *Proven); });
  });
  OS << '\n';
}
