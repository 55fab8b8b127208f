//===- CommitLog.h - One line for each completed instruction ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TRACE_COMMITLOG_H
#define PERM_TRACE_COMMITLOG_H

#include "Core/Retirement.h"
#include "Trace/Disassembler.h"
#include "llvm/Support/raw_ostream.h"

namespace perm::model {

/// Holds no times, so both engines write the same log for the same run.
class CommitLog final : public Observer {
public:
  explicit CommitLog(llvm::raw_ostream &OS) : OS(OS) {}

  void retired(const Retirement &R) override;
  void trapped(Trap T, uint32_t PC) override;

private:
  llvm::raw_ostream &OS;
  Disassembler Dis;
};

} // namespace perm::model

#endif
