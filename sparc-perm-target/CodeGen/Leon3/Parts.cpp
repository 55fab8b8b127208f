//===- Parts.cpp - The parts of the tuning --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Leon3/Parts.h"
#include "SparcSubtarget.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace perm::sparc;

static cl::bits<Part> Without(
    "leon3-without", cl::CommaSeparated,
    cl::desc("Parts of the LEON3 tuning to leave out"),
    cl::values(
        clEnumValN(Part::Order, "order", "the order of functions"),
        clEnumValN(Part::Slide, "slide", "windows that slide through arrays"),
        clEnumValN(Part::Strides, "strides",
                   "pointers that step through arrays"),
        clEnumValN(Part::Arguments, "arguments",
                   "cheaper copies of struct arguments"),
        clEnumValN(Part::Selects, "selects", "shared branches for selects"),
        clEnumValN(Part::StateMachines, "state-machines",
                   "jumps from state to state"),
        clEnumValN(Part::Carry, "carry", "comparisons through the carry flag"),
        clEnumValN(Part::JumpTables, "jump-tables", "tables for switches"),
        clEnumValN(Part::Compares, "compares", "flags from arithmetic"),
        clEnumValN(Part::Extensions, "extensions", "removal of extensions"),
        clEnumValN(Part::Addresses, "addresses", "folding of offsets and sums"),
        clEnumValN(Part::Window, "window", "returns without a window"),
        clEnumValN(Part::Layout, "layout", "the order of blocks"),
        clEnumValN(Part::Schedule, "schedule",
                   "the final order of instructions"),
        clEnumValN(Part::Invert, "invert", "turning of unlikely branches")));

bool perm::sparc::isWanted(Part P) { return !Without.isSet(P); }

bool perm::sparc::isWanted(Part P, const MachineFunction &MF) {
  return isWanted(P) && MF.getSubtarget<SparcSubtarget>().isTunedForLeon3() &&
         MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getFunction().hasOptNone();
}
