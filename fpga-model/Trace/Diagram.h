//===- Diagram.h - A pipeline diagram for the terminal ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TRACE_DIAGRAM_H
#define PERM_TRACE_DIAGRAM_H

#include "Core/Pipeline/PipelineObserver.h"
#include "Trace/CycleRange.h"
#include "Trace/Disassembler.h"
#include "llvm/Support/raw_ostream.h"

namespace perm::model {

/// Prints a row for each step, and under it each change of the table.
class Diagram final : public PipelineObserver {
public:
  Diagram(llvm::raw_ostream &OS, CycleRange Range, const State &Cpu);
  bool isEmpty() const { return !HasBegun; }

  void stages(const StageView &View) override;
  void tableCycle(const TableCycle &C, const PermutationUnit &Unit) override;
  void trapped(Trap T, uint32_t PC) override;

private:
  llvm::raw_ostream &OS;
  CycleRange Range;
  const State &Cpu;
  Disassembler Dis;
  /// The table as of the latest edge.
  std::vector<PhysReg> Table;
  /// The lines that go under the next row.
  std::vector<std::string> Notes;
  bool HasBegun = false;
};

} // namespace perm::model

#endif
