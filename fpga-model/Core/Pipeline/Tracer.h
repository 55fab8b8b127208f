//===- Tracer.h - What the pipeline shows of each cycle ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_TRACER_H
#define PERM_CORE_PIPELINE_TRACER_H

#include "Core/Pipeline/DecodeUnit.h"
#include "Core/Pipeline/PipelineObserver.h"

namespace perm::model {

/// Tells the PipelineObservers what the stages hold and what the permutation
/// unit does. It changes nothing.
class Tracer {
public:
  Tracer(DecodeUnit &Front, const State &Cpu) : Front(Front), Cpu(Cpu) {}

  void add(PipelineObserver &O) { Observers.push_back(&O); }
  bool isOn() const { return LLVM_UNLIKELY(!Observers.empty()); }

  void beginStep();
  void beforeDecode() { sample(TableCycle::Advance); }
  void afterDecode(bool HasFetched);
  /// In place of those two, in a step that has emptied the stages.
  void afterRedirection(bool EnteredTrap);
  /// After the clock has moved on.
  void endStep();
  /// For \p Cycles without a step, in which the stages are empty.
  void pass(uint64_t Cycles, Event Cause);

  /// Notes the inputs of the table's next edge, and its answers.
  void sample(TableCycle::Kind Action);
  void report();
  /// Notes where a write of register \p R from outside the stages has gone.
  void noteWrite(unsigned R, PhysReg Physical) { Written[R] = Physical; }

private:
  void reportHold(uint64_t End);

  DecodeUnit &Front;
  const State &Cpu;
  std::vector<PipelineObserver *> Observers;
  StageRing<StageView::Occupant> Occupants;
  StageView::Occupant Fetched;
  StageView View;
  TableCycle Edge;
  /// The cycle of the table's next edge.
  uint64_t NextEdge = 0;
  std::array<PhysReg, 32> Written = {};
};

} // namespace perm::model

#endif
