//===- Leon3Instrs.td - Instructions as tuning sees them ---*- tablegen -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// All of these are stock SPARC instructions. They have records of their own so
// that they can carry properties that LLVM's records lack, without changing
// the code of a function that is not tuned.
//
//===----------------------------------------------------------------------===//

def SDTL3Carry : SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisVT<1, i32>,
                                      SDTCisVT<2, i32>]>;

// Nodes.h says what these nodes compute.
def L3addx : SDNode<"perm::sparc::L3ISD::ADDX", SDTL3Carry, [SDNPInGlue]>;
def L3subx : SDNode<"perm::sparc::L3ISD::SUBX", SDTL3Carry, [SDNPInGlue]>;
def L3cmpx : SDNode<"perm::sparc::L3ISD::CMPX", SDTSPcmpicc,
                    [SDNPInGlue, SDNPOutGlue]>;

// An address whose upper part serves no load or store directly.
def L3address : PatFrag<(ops node:$hi, node:$lo),
                        (add (SPhi node:$hi), (SPlo node:$lo)), [{
  return N->getOperand(0).hasOneUse();
}]>;

multiclass L3Compare<string Name, bits<6> Op3, SDNode Node, string Result> {
  let rd = 0 in {
    def rr : F3_1<2, Op3, (outs), (ins IntRegs:$rs1, IntRegs:$rs2),
                  Name # " $rs1, $rs2" # Result, [(Node i32:$rs1, i32:$rs2)]>;
    def ri : F3_2<2, Op3, (outs), (ins IntRegs:$rs1, simm13Op:$simm13),
                  Name # " $rs1, $simm13" # Result,
                  [(Node i32:$rs1, (i32 simm13:$simm13))]>;
  }
}

let Predicates = [IsTunedForLeon3], isCodeGenOnly = 1, hasSideEffects = 0,
    AddedComplexity = 10 in {
  let Defs = [ICC] in {
    let isCompare = 1 in
    defm L3_CMP : L3Compare<"cmp", 0b010100, SPcmpicc, "">;
    let Uses = [ICC] in
    defm L3_CMPX : L3Compare<"subxcc", 0b011100, L3cmpx, ", %g0">;

    defm L3_ANDCC : F3_12np<"andcc", 0b010001>;
    defm L3_ANDNCC : F3_12np<"andncc", 0b010101>;
    defm L3_ORCC : F3_12np<"orcc", 0b010010>;
    defm L3_XORCC : F3_12np<"xorcc", 0b010011>;
  }

  let Uses = [ICC] in {
    defm L3_ADDX : F3_12<"addx", 0b001000, L3addx, IntRegs, i32, simm13Op>;
    defm L3_SUBX : F3_12<"subx", 0b001100, L3subx, IntRegs, i32, simm13Op>;
  }

  // LLVM gives these two side effects, so that nothing could move past them.
  def L3_FMOVS : F3_3u<2, 0b110100, 0b000000001, (outs FPRegs:$rd),
                       (ins FPRegs:$rs2), "fmovs $rs2, $rd", []>;
  let rs2 = 0 in
  def L3_RDY : F3_1<2, 0b101000, (outs IntRegs:$rd), (ins ASRRegs:$rs1),
                    "rd $rs1, $rd", []>;

  // Values that the register allocator can compute again in place of spilling
  // them. They become LLVM's own instructions after it.
  let isReMaterializable = 1 in {
    let isAsCheapAsAMove = 1 in {
      def L3_SETLO : Pseudo<(outs IntRegs:$rd), (ins i32imm:$lo), "",
                            [(set i32:$rd, simm13:$lo)]>;
      def L3_SETHI : Pseudo<(outs IntRegs:$rd), (ins i32imm:$hi), "", []>;
      def L3_FRAME : Pseudo<(outs IntRegs:$rd),
                            (ins IntRegs:$base, i32imm:$offset), "", []>;
    }
    let Size = 8 in
    def L3_SET : Pseudo<(outs IntRegs:$rd), (ins i32imm:$hi, i32imm:$lo), "",
                        []>;
  }
}

// A jump that annuls its delay slot, and so needs none.
let isCodeGenOnly = 1, isBranch = 1, isTerminator = 1, isBarrier = 1,
    cond = 8 in
def L3_BAA : F2_2<0b010, 1, (outs), (ins brtarget:$imm22), "ba,a $imm22", []>;

let Predicates = [IsTunedForLeon3] in {
  let AddedComplexity = 20 in
  def : Pat<(i32 0), (COPY (i32 G0))>;

  let AddedComplexity = 9 in
  def : Pat<(i32 SETHIimm:$value), (L3_SETHI SETHIimm:$value)>;

  let AddedComplexity = 8 in {
    def : Pat<(i32 imm:$value), (L3_SET (HI22 imm:$value), (LO10 imm:$value))>;
    def : Pat<(i32 (frameindex:$index)),
              (L3_FRAME (i32 (to_tframeindex $index)), (i32 0))>;

    foreach Symbol = [tglobaladdr, tconstpool, tjumptable] in {
      def : Pat<(i32 (SPhi Symbol:$hi)), (L3_SETHI Symbol:$hi)>;
      def : Pat<(i32 (L3address Symbol:$hi, Symbol:$lo)),
                (L3_SET Symbol:$hi, Symbol:$lo)>;
    }
  }

  // A shift looks only at the low five bits of its count.
  def : Pat<(shl i32:$value, (and i32:$count, 31)), (SLLrr $value, $count)>;
  def : Pat<(srl i32:$value, (and i32:$count, 31)), (SRLrr $value, $count)>;
  def : Pat<(sra i32:$value, (and i32:$count, 31)), (SRArr $value, $count)>;

  def : Pat<(i32 (SPlo tjumptable:$lo)), (ORri (i32 G0), tjumptable:$lo)>;
}
