//===- Rewrite.cpp - From a colouring to machine code ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Assign/Rewrite.h"
#include "CodeGen/Shuffle/Emit.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace perm::codegen::assign {

/// The register \p C or, if \p MO is a pair, the pair that \p C starts.
static Register resize(const RegisterFile &File, const MachineOperand &MO,
                       Color C) {
  if (has_single_bit(File.set(MO.getReg())))
    return File.reg(C);
  PERM_ASSERT(!isOddHalf(C), "a pair must start at an even register");
  const MachineFunction &MF = *MO.getParent()->getMF();
  return *MF.getSubtarget().getRegisterInfo()->superregs(File.reg(C)).begin();
}

/// Whether the register of \p N still holds its value at \p Time, even if no
/// instruction needs it any more.
static bool isIntact(const Problem &P, const Coloring &Colors, NodeId N,
                     uint8_t Time) {
  if (N == NoNode)
    return false;
  const Segment &Seg = P.segmentOf(N);
  uint8_t Start = P.Nodes[N].Start;
  if (Start == 0 && Time != 0 && contains(Seg.Clobbers, Colors[N]))
    return false;
  return none_of(Seg.nodes(), [&](NodeId M) {
    return Colors[M] == Colors[N] && P.Nodes[M].Start > Start &&
           P.Nodes[M].Start <= Time;
  });
}

static void renameLocation(const RegisterFile &File, const Problem &P,
                           const Coloring &Colors, const DebugBinding &B) {
  bool IsKnown =
      all_of(B.Nodes, [&](NodeId N) { return isIntact(P, Colors, N, B.Time); });
  if (IsKnown && B.Nodes.size() == 2)
    IsKnown = !isOddHalf(Colors[B.Nodes[0]]) &&
              Colors[B.Nodes[1]] == otherHalf(Colors[B.Nodes[0]]);
  B.MO->setReg(IsKnown ? resize(File, *B.MO, Colors[B.Nodes[0]]) : Register());
}

/// Drops what the operands say about the liveness of the old registers.
static void clearLiveness(const RegisterFile &File, MachineInstr &MI) {
  for (unsigned I : reverse(seq(MI.getNumOperands()))) {
    MachineOperand &MO = MI.getOperand(I);
    Role R = roleOf(File, MO);
    if (R == Role::Bookkeeping)
      MI.removeOperand(I);
    else if (R != Role::None)
      MO.isDef() ? MO.setIsDead(false) : MO.setIsKill(false);
  }
}

static void emitShuffle(const RegisterFile &File, const Transfer &T, Method How,
                        Site Where, Pass &Owner) {
  Code Shuffle = How.solve(T.G, T.Unused ? std::optional<Reg>(first(T.Unused))
                                         : std::nullopt);
  for (Instruction &I : Shuffle)
    for (Reg &R : I.Regs)
      R = File.reg(R);
  RegSet LiveAfter = 0;
  for (Edge E : T.G)
    LiveAfter |= regBit(E.To);

  MachineBasicBlock *MBB = Where.MBB;
  DebugLoc DL =
      Where.Before ? Where.Before->getDebugLoc() : MBB->findBranchDebugLoc();
  if (Where.Split)
    MBB = MBB->SplitCriticalEdge(Where.Split, Owner);
  PERM_ASSERT(MBB, "findObstacle() must refuse an edge that cannot be split");
  emitCode(File, *MBB, Where.Before ? Where.Before : MBB->getFirstTerminator(),
           DL, Shuffle, LiveAfter);
}

/// An undefined value has no source, so its register may be read after a call
/// has destroyed it. Such reads must say that they are undefined.
static void flagUndefinedReads(const RegisterFile &File,
                               MachineBasicBlock &MBB) {
  RegSet Defined = File.definedOnEntry(MBB);
  for (MachineInstr &MI : MBB) {
    Effects E = File.effects(MI);
    if (E.Uses & File.writable() & ~Defined)
      for (MachineOperand &MO : MI.all_uses())
        if (RegSet Named = File.set(MO.getReg()) & File.writable();
            Named && !(Named & Defined))
          MO.setIsUndef();
    Defined = E.definedAfter(Defined);
  }
}

void rewrite(const RegisterFile &File, const Steps &Code, const Extraction &X,
             const Coloring &Colors, Method How, MachineFunction &MF,
             Pass &Owner) {
  const Problem &P = X.Prob;
  for (const Binding &B : X.Bindings)
    B.MO->setReg(resize(File, *B.MO, Colors[B.Node]));
  for (const DebugBinding &B : X.DebugBindings)
    renameLocation(File, P, Colors, B);
  for (const Step &S : Code.all()) {
    if (S.Kind == Step::Copy || S.Kind == Step::Pseudo)
      S.MI->eraseFromParent();
    else if (S.Kind == Step::Operation)
      clearLiveness(File, *S.MI);
  }

  for (auto [S, Where] : zip(P.Shuffles, X.Sites))
    if (Transfer T = P.transfer(S, Colors); T.Moves != 0)
      emitShuffle(File, T, How, Where, Owner);

  Liveness(MF, File, Liveness::AsAllocated()).updateLiveInLists(MF);
  for (MachineBasicBlock &MBB : MF)
    flagUndefinedReads(File, MBB);
}

} // namespace perm::codegen::assign
