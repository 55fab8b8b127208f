//===- Board.h - A small board for the fuzz targets -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The guest gets no folder and no stream of the host.

#ifndef PERM_TEST_FUZZ_BOARD_H
#define PERM_TEST_FUZZ_BOARD_H

#include "Fuzz.h"
#include "System/Simulator.h"
#include "llvm/Support/MemoryBuffer.h"

namespace perm {

using namespace model;

/// How long a guest may run on one input.
constexpr uint64_t MaxInstructions = 400;

inline SimulatorOptions smallBoard(EngineKind Kind) {
  SimulatorOptions Options;
  Options.Kind = Kind;
  Options.RamMiB = 1;
  Options.Host.Arguments = {"guest", "argument"};
  return Options;
}

/// The ELF file made from guest.s.
inline llvm::MemoryBufferRef guestImage() {
  static const std::unique_ptr<llvm::MemoryBuffer> Image =
      llvm::ExitOnError(PERM_FUZZ_GUEST ": ")(llvm::errorOrToExpected(
          llvm::MemoryBuffer::getFile(PERM_FUZZ_GUEST)));
  return *Image;
}

inline void runAndReport(Simulator &Sim) {
  Stop Why = Sim.run(MaxInstructions);
  if (Why == Stop::Mismatch)
    llvm::report_fatal_error(llvm::Twine(Sim.diagnosis()));
  if (Why == Stop::Fault)
    expect(!Sim.diagnosis().empty(), "a fault is explained");
}

} // namespace perm

#endif
