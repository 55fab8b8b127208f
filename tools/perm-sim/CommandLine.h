//===- CommandLine.h - The options of perm-sim ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_PERM_SIM_COMMANDLINE_H
#define PERM_PERM_SIM_COMMANDLINE_H

#include "System/Simulator.h"
#include "Trace/CycleRange.h"

namespace perm::model {

struct CommandLine {
  std::string ProgramPath;
  SimulatorOptions Machine;
  uint64_t MaxInstructions = UINT64_MAX;
  /// The core that the traces follow, counted tile by tile.
  unsigned TracedCore = 0;
  bool ShowStats = false, ShowProfile = false;
  /// Each is empty if that file is not wanted.
  std::string StatsJson, ProfileJson, Callgrind, CommitLog, Kanata;
  CycleRange KanataCycles;
  std::optional<CycleRange> DiagramCycles;
  std::optional<uint16_t> GdbPort;
  bool Rtl = false;
  std::string RtlWaveform;
  CycleRange RtlWaveformCycles;

  /// Returns nothing if it has already printed what is wrong.
  static llvm::Expected<std::optional<CommandLine>> parse(int Argc,
                                                          char **Argv);
};

} // namespace perm::model

#endif
