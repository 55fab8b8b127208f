// A machine pass that knows only upstream's headers, and a faulty coalescer.
#include "Plugins/Coalescer.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/raw_os_ostream.h"
#include <iostream>

using namespace llvm;
using namespace perm::coalesce;

namespace {

struct Look : MachineFunctionPass {
  static inline char ID = 0;
  Look() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    // Neither tool has a use of its own for this class.
    raw_os_ostream Out(std::cerr);
    Out << MF.getName() << " has "
        << (MF.getRegInfo().getNumVirtRegs() ? "virtual" : "physical")
        << " registers\n";
    return false;
  }
};

const RegisterPass<Look> Registration("look", "Look at the registers");

const RegisterCoalescer Zero("zero", "Everything in %g0",
                             [](const Problem &P, perm::Method) {
                               return Solution{Coloring(P.Nodes.size())};
                             });

} // namespace
