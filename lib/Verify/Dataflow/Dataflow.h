//===- Dataflow.h - Checks a new register assignment ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a function in its old and its new registers side by side. The state
// says, for each new register, which old registers hold the same value on every
// path here. Each operand must then read, in its new register, what it read in
// its old one. The check knows nothing of SSA values, phis or colourings.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_VERIFY_DATAFLOW_DATAFLOW_H
#define PERM_VERIFY_DATAFLOW_DATAFLOW_H

#include <cstdint>
#include <optional>
#include <vector>

namespace perm::verify::dataflow {

constexpr unsigned NumRegs = 32;

/// Something that happens to the registers A and B, given by number.
struct Event {
  enum KindTy : uint8_t {
    Read,       ///< An operand reads old A and new B.
    Write,      ///< An operand writes old A and new B.
    OldCopy,    ///< Old B = old A.
    OldDestroy, ///< Old A is undefined from here on, so any value serves.
    NewCopy,    ///< New B = new A.
    NewSwap,    ///< Exchanges new A and new B.
    NewXor,     ///< New B ^= new A.
    NewDestroy, ///< New A holds nothing known.
  };
  KindTy Kind;
  uint8_t A;
  uint8_t B = 0;
};

/// An edge from the midst of a block, as from a call to its landing pad.
struct SideExit {
  unsigned EventsBefore;
  unsigned Target;
};

struct Block {
  std::vector<Event> Events;
  std::vector<unsigned> Successors;
  std::vector<SideExit> SideExits = {};
};

struct Fault {
  unsigned Block;
  unsigned Event; ///< A Read that may see another value.
};

/// Block 0 is the entry, where each new register equals the old one.
std::optional<Fault> findWrongRead(const std::vector<Block> &Function);

} // namespace perm::verify::dataflow

#endif
