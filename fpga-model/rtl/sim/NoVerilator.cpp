//===- NoVerilator.cpp - Unit::create in a build without Verilator --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unit.h"

using namespace llvm;
using namespace perm::model::rtl;

Expected<std::unique_ptr<Unit>> Unit::create(unsigned /*Windows*/) {
  return createStringError(
      "this build cannot simulate the RTL because Verilator was not found; "
      "install it (Debian: verilator), then run cmake and build again");
}
