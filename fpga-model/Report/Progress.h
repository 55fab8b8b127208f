//===- Progress.h - The progress line of a long run -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_REPORT_PROGRESS_H
#define PERM_REPORT_PROGRESS_H

#include "Core/Engine.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

namespace perm::model {

/// Shows counts and speed on a terminal's last line once a run has taken a few
/// seconds. The guest writes through a Passage, which takes the line away
/// first.
class ProgressLine {
public:
  using Clock = std::chrono::steady_clock;

  class Passage final : public llvm::raw_ostream {
  public:
    Passage(ProgressLine &Line, llvm::raw_ostream &To)
        : raw_ostream(/*unbuffered=*/true), Line(Line), To(To) {}

  private:
    void write_impl(const char *Data, size_t Size) override;
    uint64_t current_pos() const override { return To.tell(); }

    ProgressLine &Line;
    llvm::raw_ostream &To;
  };

  ProgressLine(llvm::raw_ostream &Terminal, Clock::time_point Start)
      : Terminal(Terminal), Start(Start), Due(Start + FirstDelay) {}

  void update(uint64_t Instructions, uint64_t Cycles, Clock::time_point Now);
  void clear();

private:
  static constexpr std::chrono::milliseconds FirstDelay{2000}, Period{250};

  llvm::raw_ostream &Terminal;
  Clock::time_point Start, Due;
  bool IsShown = false;
  /// The guest has begun a line, such as a prompt, which must stay.
  bool IsLineTaken = false;
};

} // namespace perm::model

#endif
