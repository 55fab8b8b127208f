//===- Options.h - The configuration of a tiled machine ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_OPTIONS_H
#define PERM_TILES_OPTIONS_H

#include "Memory/Options.h"
#include "llvm/Support/Error.h"

namespace perm::model {

/// The slides give only the numbers of tiles and cores and the size of DRAM.
/// All other defaults are our choice.
struct TileOptions {
  unsigned Tiles = 1, Cores = 1;
  CacheShape L2 = {4, 32, 32};
  unsigned OnChipKiB = 128;
  unsigned RangeBuffers = 4;
  /// Cycles before the first word: of the L2, of DRAM, and across the network.
  unsigned L2Latency = 3, DramLatency = 20, NetworkLatency = 10;
  unsigned DramWordCycles = 2;
  /// The cycles for which one core runs before the next has its turn.
  unsigned Quantum = 128;
  bool CheckCoherence = false;

  /// Otherwise the machine is a board with one core, and no more.
  bool isTiled() const { return Tiles != 1 || Cores != 1; }
  unsigned defaultRamMiB() const;
  llvm::Error validate(const MemoryOptions &L1, unsigned RamMiB) const;
};

} // namespace perm::model

#endif
