//===- SlowPermi.cpp - A plug-in that adds a machine pass -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//                             nop
//   permi5 %o0, %o1    =>     permi5 %o0, %o1
//
// What would be left of the gain if a permi took two cycles? A nop for each
// permi gives an estimate, with no change to the model.
//
//===----------------------------------------------------------------------===//

#include "Plugins/Pass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace perm::sparc;

namespace {

cl::opt<unsigned> Nops("slow-permi-nops", cl::init(1),
                       cl::desc("The nops to add for each permi"));

struct SlowPermi : PluginPass<SlowPermi> {
  bool isPermi(const MachineInstr &MI) const {
    std::optional<perm::Instruction> I = Target.decode(MI);
    return I && I->Op != perm::Opcode::Mov;
  }

  bool run(MachineFunction &MF) override {
    const MCInstrDesc &Nop = MF.getSubtarget().getInstrInfo()->get(SP::NOP);
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.instrs()) {
        if (!isPermi(MI))
          continue;
        // A branch and its delay slot are one bundle, and must stay together.
        MachineBasicBlock::iterator At = getBundleStart(MI.getIterator());
        for (unsigned N = 0; N != Nops; ++N)
          BuildMI(MBB, At, MI.getDebugLoc(), Nop);
        Changed = true;
      }
    return Changed;
  }
};

const RegisterPassAt<SlowPermi> Registration(Point::FinalCode, "slow-permi",
                                             "Add nops for each permi");

} // namespace
