//===- Progress.cpp - The progress line of a long run ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Report/Progress.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace perm::model;

static constexpr char EraseLine[] = "\r\033[K";

void ProgressLine::Passage::write_impl(const char *Data, size_t Size) {
  if (Size == 0)
    return;
  Line.clear();
  To.write(Data, Size).flush();
  Line.IsLineTaken = Data[Size - 1] != '\n';
}

void ProgressLine::update(uint64_t Instructions, uint64_t Cycles,
                          Clock::time_point Now) {
  if (Now < Due || IsLineTaken)
    return;
  Due = Now + Period;
  double Seconds = std::chrono::duration<double>(Now - Start).count();
  Terminal << EraseLine
           << format("perm-sim: %.0f s, %.0f M instructions, %.0f M cycles, "
                     "%.0f MHz",
                     Seconds, double(Instructions) / 1e6, double(Cycles) / 1e6,
                     double(Cycles) / 1e6 / Seconds);
  IsShown = true;
}

void ProgressLine::clear() {
  if (std::exchange(IsShown, false))
    Terminal << EraseLine;
}
