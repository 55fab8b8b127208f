//===- PermInstrInfo.td - permi5 and permi23 ---------------*- tablegen -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// There is one instruction for each number of operands. Each has its registers
// as defs in flow order, then the same registers as tied uses.
//
//===----------------------------------------------------------------------===//

def FeaturePerm
    : SubtargetFeature<"perm", "HasPerm", "true",
                       "Enable the permi5 and permi23 instructions">;

// The narrower instruction sets. MC/PermiWidth.h reads these.
foreach width = 2...4 in
  def FeaturePermWidth#width
      : SubtargetFeature<"perm-width-"#width, "HasPermWidth"#width, "true",
                         "No permi names more than "#width#" registers">;

def HasPerm : Predicate<"Subtarget->hasPerm()">,
              AssemblerPredicate<(all_of FeaturePerm)>;

class InstPermi<string mnemonic, list<string> regs>
    : InstSP<!dag(outs, !listsplat(IntRegs, !size(regs)), regs),
             !dag(ins, !listsplat(IntRegs, !size(regs)),
                  !foreach(r, regs, r # "_in")),
             mnemonic # " " # !interleave(!foreach(r, regs, "$" # r), ", "),
             [], IIC_iu_instr> {
  let Constraints =
      !interleave(!foreach(r, regs, "$" # r # " = $" # r # "_in"), ", ");
  let Predicates = [HasPerm];
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;

  // The operand fields depend on each other, so lib/Encoding fills and reads
  // them.
  let op = 0b00;
  let Inst{29-28} = 0b01;
  let Inst{24-22} = 0b000;
  let PostEncoderMethod = "perm::sparc::encodePermiInst";
  let DecoderMethod = "perm::sparc::decodePermiInst";
}

def PERMI5_2 : InstPermi<"permi5", ["a", "b"]>;

// All six share their fixed bits. The decoder's table holds the one above, and
// its DecoderMethod sets the real opcode.
let isAsmParserOnly = true in {
  def PERMI5_3 : InstPermi<"permi5", ["a", "b", "c"]>;
  def PERMI5_4 : InstPermi<"permi5", ["a", "b", "c", "d"]>;
  def PERMI5_5 : InstPermi<"permi5", ["a", "b", "c", "d", "e"]>;
  def PERMI23_4 : InstPermi<"permi23", ["a", "b", "c", "d"]>;
  def PERMI23_5 : InstPermi<"permi23", ["a", "b", "c", "d", "e"]>;
}
