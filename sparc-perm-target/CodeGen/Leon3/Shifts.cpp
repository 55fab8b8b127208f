//===- Shifts.cpp - Shifts of 64 bits without a call ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Bits leave one word, the source, for the other, the sink. Both are shifted by
// the count modulo 32. If the count is 32 or more, the shifted source then
// takes the place of the sink.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Leon3/Shifts.h"

using namespace llvm;

SDValue perm::sparc::lowerWideShift(SDValue Shift, SelectionDAG &DAG) {
  SDLoc DL(Shift);
  auto Word = [&](uint32_t Value) {
    return DAG.getConstant(Value, DL, MVT::i32);
  };
  auto Node = [&](unsigned Opcode, SDValue A, SDValue B) {
    return DAG.getNode(Opcode, DL, MVT::i32, A, B);
  };
  bool IsLeft = Shift.getOpcode() == ISD::SHL_PARTS;
  bool IsSigned = Shift.getOpcode() == ISD::SRA_PARTS;
  unsigned Forward = IsLeft ? ISD::SHL : ISD::SRL;
  unsigned Backward = IsLeft ? ISD::SRL : ISD::SHL;
  SDValue Source = Shift.getOperand(IsLeft ? 0 : 1);
  SDValue Sink = Shift.getOperand(IsLeft ? 1 : 0);
  SDValue Count = Shift.getOperand(2);

  SDValue Within = Node(ISD::AND, Count, Word(31));
  // In two steps, since one of 32 bits would shift nothing.
  SDValue Crossing =
      Node(Backward, Node(Backward, Source, Word(1)),
           Node(ISD::AND, DAG.getNOT(DL, Count, MVT::i32), Word(31)));
  Sink = Node(ISD::OR, Node(Forward, Sink, Within), Crossing);
  Source = Node(IsSigned ? ISD::SRA : Forward, Source, Within);

  SDValue IfFar = Node(ISD::SRA, Node(ISD::SHL, Count, Word(26)), Word(31));
  SDValue IfNear = DAG.getNOT(DL, IfFar, MVT::i32);
  Sink = Node(ISD::OR, Node(ISD::AND, Sink, IfNear),
              Node(ISD::AND, Source, IfFar));
  Source = IsSigned ? Node(ISD::SRA, Source, Node(ISD::AND, IfFar, Word(31)))
                    : Node(ISD::AND, Source, IfNear);
  return IsLeft ? DAG.getMergeValues({Source, Sink}, DL)
                : DAG.getMergeValues({Sink, Source}, DL);
}
