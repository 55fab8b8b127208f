//===- Unit.cpp - The SystemVerilog unit, simulated -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unit.h"

using namespace llvm;

Error perm::model::rtl::Unit::reset() {
  // Filling takes a cycle for each of at most 32 windows.
  constexpr unsigned Patience = 64;

  Inputs In;
  In.Reset = true;
  cycle(In);
  In.Reset = false;
  for (unsigned I = 0; I < Patience; ++I)
    if (cycle(In).Ready)
      return Error::success();
  return createStringError("the RTL is not ready " + Twine(Patience) +
                           " cycles after a reset");
}
