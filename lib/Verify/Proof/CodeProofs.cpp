//===- CodeProofs.cpp - Code is right, and shortest -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Proof/Prover.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <vector>

using namespace llvm;
using namespace perm;
using namespace perm::verify;

namespace {

/// Registers that hold bit-vector terms over their first values.
class SymbolicRegisters {
public:
  explicit SymbolicRegisters(Prover &P) : P(P) {}

  const z3::expr &first(Reg R) {
    return First.try_emplace(R, P.freshBits(32)).first->second;
  }
  z3::expr now(Reg R) { return Now.try_emplace(R, first(R)).first->second; }

  void execute(const Instruction &I) {
    ArrayRef<Reg> Regs = I.Regs;
    switch (I.Op) {
    case Opcode::Permi5:
    case Opcode::Permi23:
    case Opcode::Permute:
      for (ArrayRef<Reg> Cycle : I.cycles())
        rotate(Cycle);
      break;
    case Opcode::Mov:
      set(Regs[1], now(Regs[0]));
      break;
    case Opcode::Xor:
      set(Regs[1], (now(Regs[0]) ^ now(Regs[1])).simplify());
      break;
    }
  }

private:
  void set(Reg R, const z3::expr &Value) { Now.insert_or_assign(R, Value); }

  void rotate(ArrayRef<Reg> Cycle) {
    z3::expr Last = now(Cycle.back());
    for (size_t I = Cycle.size() - 1; I != 0; --I)
      set(Cycle[I], now(Cycle[I - 1]));
    set(Cycle.front(), Last);
  }

  Prover &P;
  std::map<Reg, z3::expr> First;
  std::map<Reg, z3::expr> Now;
};

/// Asks for a program of a fixed number of unknown steps.
///
/// In a step each register takes the value of one register, mostly itself. A
/// permutation moves no more registers than the width, and a mov changes one. A
/// step may change nothing, so shorter programs are covered.
///
/// Such a program never looks at a value. It is therefore right for all values
/// if it is right for distinct ones, which are all that the formula tracks.
class ProgramSearch {
public:
  ProgramSearch(ArrayRef<Edge> G, unsigned NumSteps, TimeLimit Limit,
                unsigned Width);
  ShortnessProof run();

private:
  using Matrix = std::vector<std::vector<z3::expr>>;

  Matrix freshMatrix();
  z3::expr constrainStep(const Matrix &Takes);
  void orderSteps(const Matrix &First, const Matrix &Second,
                  const z3::expr &OneIsMov);
  void requireValue(ArrayRef<Edge> G, unsigned Source);
  void decodeStep(const Matrix &Takes, Code &Out) const;

  Prover P;
  unsigned Width;
  SmallVector<Reg> Regs;
  /// Steps[T][To][From]: in step T, Regs[To] takes the value of Regs[From].
  std::vector<Matrix> Steps;
};

} // namespace

CorrectnessProof verify::proveCorrect(ArrayRef<Edge> G, ArrayRef<Instruction> C,
                                      TimeLimit Limit) {
  Prover P("QF_BV", Limit);
  SymbolicRegisters State(P);
  for (const Instruction &I : C)
    State.execute(I);

  auto IsWrong = [&](Edge E) { return State.now(E.To) != State.first(E.From); };
  z3::expr_vector Faults(P.Context);
  for (Edge E : G)
    Faults.push_back(IsWrong(E));
  P.Solver.add(z3::mk_or(Faults));

  Verdict Result = P.decide();
  if (Result != Verdict::Refuted)
    return {Result};
  return {Result,
          *find_if(G, [&](Edge E) { return P.valueOf(IsWrong(E)).is_true(); })};
}

SmallVector<Reg> verify::registersOf(ArrayRef<Edge> G) {
  SmallVector<Reg> Regs;
  for (Edge E : G)
    Regs.append({E.From, E.To});
  sort(Regs);
  Regs.erase(llvm::unique(Regs), Regs.end());
  return Regs;
}

ProgramSearch::ProgramSearch(ArrayRef<Edge> G, unsigned NumSteps,
                             TimeLimit Limit, unsigned Width)
    : P("QF_FD", Limit), Width(Width), Regs(registersOf(G)) {
  assert(Regs.size() <= MaxProofRegisters);
  z3::expr_vector IsMov(P.Context);
  for (unsigned T = 0; T != NumSteps; ++T) {
    Steps.push_back(freshMatrix());
    IsMov.push_back(constrainStep(Steps.back()));
    // Narrow instructions make long programs, which have very many orders.
    if (T != 0 && Width < InstructionSet::PermiWidth)
      orderSteps(Steps[T - 1], Steps[T], IsMov[T - 1] || IsMov[T]);
  }
  unsigned NumCopies = G.size();
  for (unsigned Source = 0; Source != Regs.size(); ++Source) {
    if (any_of(G, [&](Edge E) { return E.From == Regs[Source]; })) {
      requireValue(G, Source);
      --NumCopies;
    }
  }
  // This follows from the rest, but a SAT solver is poor at counting: only a
  // mov adds a copy of a value, and it adds one.
  if (NumSteps != 0)
    P.Solver.add(z3::atleast(IsMov, NumCopies));
}

ProgramSearch::Matrix ProgramSearch::freshMatrix() {
  Matrix M(Regs.size());
  for (std::vector<z3::expr> &Row : M)
    while (Row.size() != Regs.size())
      Row.push_back(P.freshBool());
  return M;
}

/// Returns whether the step is a mov.
z3::expr ProgramSearch::constrainStep(const Matrix &Takes) {
  z3::expr IsMov = P.freshBool();
  z3::expr_vector Changed(P.Context);
  for (unsigned R = 0; R != Regs.size(); ++R) {
    z3::expr_vector Sources(P.Context);
    z3::expr_vector Targets(P.Context);
    for (unsigned Other = 0; Other != Regs.size(); ++Other) {
      Sources.push_back(Takes[R][Other]);
      Targets.push_back(Takes[Other][R]);
    }
    P.Solver.add(z3::mk_or(Sources) && z3::atmost(Sources, 1));
    P.Solver.add(IsMov || (z3::mk_or(Targets) && z3::atmost(Targets, 1)));
    Changed.push_back(!Takes[R][R]);
  }
  P.Solver.add(z3::atmost(Changed, Width));
  P.Solver.add(!IsMov || z3::atmost(Changed, 1));
  return IsMov;
}

/// Two permutations in a row can trade places, if the first has its registers
/// renamed by the second. That leaves its highest register alone if the second
/// names only lower ones. So their highest registers may be taken to ascend.
void ProgramSearch::orderSteps(const Matrix &First, const Matrix &Second,
                               const z3::expr &OneIsMov) {
  z3::expr SecondReaches = P.Context.bool_val(false);
  for (unsigned R = Regs.size(); R-- != 0;) {
    SecondReaches = SecondReaches || !Second[R][R];
    P.Solver.add(OneIsMov || First[R][R] || SecondReaches);
  }
}

/// Follows the value of Regs[Source] to the targets of its edges.
void ProgramSearch::requireValue(ArrayRef<Edge> G, unsigned Source) {
  std::vector<z3::expr> Holds;
  for (unsigned R = 0; R != Regs.size(); ++R)
    Holds.push_back(P.Context.bool_val(R == Source));

  for (const Matrix &Takes : Steps) {
    std::vector<z3::expr> Next;
    for (unsigned To = 0; To != Regs.size(); ++To) {
      Next.push_back(P.freshBool());
      for (unsigned From = 0; From != Regs.size(); ++From)
        P.Solver.add(z3::implies(Takes[To][From], Next[To] == Holds[From]));
    }
    Holds = std::move(Next);
  }

  for (Edge E : G)
    if (E.From == Regs[Source])
      P.Solver.add(Holds[find(Regs, E.To) - Regs.begin()]);
}

void ProgramSearch::decodeStep(const Matrix &Takes, Code &Out) const {
  std::map<Reg, Reg> Next;
  for (unsigned To = 0; To != Regs.size(); ++To)
    for (unsigned From = 0; From != Regs.size(); ++From)
      if (From != To && P.valueOf(Takes[To][From]).is_true())
        Next[Regs[From]] = Regs[To];
  if (Next.size() == 1) {
    Out.push_back({Opcode::Mov, {Next.begin()->first, Next.begin()->second}});
    return;
  }

  SmallVector<RegList, 2> Cycles;
  while (!Next.empty()) {
    RegList &Cycle = Cycles.emplace_back();
    for (Reg R = Next.begin()->first; Next.count(R);
         R = Next.extract(R).mapped())
      Cycle.push_back(R);
  }
  if (!Cycles.empty())
    Out.push_back(Instruction::rotating(
        SmallVector<ArrayRef<Reg>>(Cycles.begin(), Cycles.end())));
}

ShortnessProof ProgramSearch::run() {
  ShortnessProof Proof{P.decide(), {}};
  if (Proof.Result == Verdict::Refuted)
    for (const Matrix &Takes : Steps)
      decodeStep(Takes, Proof.Shorter);
  return Proof;
}

ShortnessProof verify::proveShortest(ArrayRef<Edge> G, unsigned Length,
                                     TimeLimit Limit, InstructionSet Set) {
  if (Length == 0)
    return {Verdict::Proved, {}};
  return ProgramSearch(G, Length - 1, Limit, Set.width()).run();
}
